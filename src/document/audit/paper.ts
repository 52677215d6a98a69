// The paper's numbers: a row for each of its tables, those that are not reproduced, and on the web all the rest.
import type { PaperReport, ReportedNumber, ReportedPart } from "../../audit/paper/report.ts";
import type { Step } from "../../config/step.ts";
import { counted } from "../../core/text.ts";
import { provenancePage } from "../addresses.ts";
import type { PageContext } from "../context.ts";
import { type Blocks, code, details, heading, type Inlines, inlines, paragraph, separated, table } from "../nodes.ts";
import { webLink, webOnly } from "../parts.ts";
import { badge } from "../passes/claims.ts";
import type { Inline } from "../tree.ts";

export const PAPER_ID = "the-paper";

const MOST_WRONG = 50;
const MOST_SCRIPTS = 3;

export function paperSection(context: PageContext): Blocks {
  const { paper } = context.materials;
  if (!paper) return [];
  return [
    heading(2, PAPER_ID, "The paper’s numbers"),
    partsTable(context, paper),
    wrongTable(paper),
    paper.remarks.map((remark) => paragraph(remark, { classes: ["small-print"] })),
    webOnly(
      paper.parts.map(({ name, numbers }) =>
        details(`${name}: ${counted(numbers.length, "number")}`, {}, numbersTable(numbers, true)),
      ),
    ),
  ];
}

export function paperBadge(verdict: ReportedPart["verdict"] | ReportedNumber["verdict"]): Inline {
  return verdict === "not-found"
    ? { type: "verdict", verdict: "not-checkable", content: inlines("not found") }
    : badge(verdict);
}

function partsTable({ materials: { pipeline } }: PageContext, { parts }: PaperReport): Blocks {
  const scriptsOf = ({ steps }: ReportedPart): Inlines => {
    const shown = steps
      .slice(0, MOST_SCRIPTS)
      .map(({ id, script }) => webLink(provenancePage(pipeline, pipeline.steps.get(id) as Step), code(script ?? id)));
    return [separated(shown, ", "), steps.length > MOST_SCRIPTS && ` and ${steps.length - MOST_SCRIPTS} more`];
  };
  const rows = parts.map((part) => {
    const { counts } = part;
    return [
      part.name,
      scriptsOf(part),
      paperBadge(part.verdict),
      ...[counts.reproduced, counts.plausible, counts["not-found"], counts["not-reproduced"]].map(String),
    ];
  });
  const heads = ["Part", "Script", "Verdict", "Reproduced", "Plausible", "Not found", "Not reproduced"];
  return { ...table(heads, rows), columns: heads.map((_, at) => (at < 3 ? {} : { align: "right" as const })) };
}

function wrongTable({ parts }: PaperReport): Blocks {
  const wrong = parts
    .flatMap(({ numbers }) => numbers.filter(({ rank }) => rank !== undefined))
    .sort((a, b) => Number(a.rank) - Number(b.rank));
  if (wrong.length === 0) return [];
  const cut = wrong.length > MOST_WRONG ? ` These are the ${MOST_WRONG} gravest.` : "";
  return [
    paragraph(`${counted(wrong.length, "number")} ${wrong.length === 1 ? "is" : "are"} not reproduced.${cut}`),
    numbersTable(wrong.slice(0, MOST_WRONG), false),
  ];
}

function numbersTable(numbers: ReportedNumber[], hasVerdicts: boolean): Blocks {
  const rows = numbers.map(({ text, ours = "", verdict, where, source, note }) => [
    text,
    ours,
    ...(hasVerdicts ? [paperBadge(verdict)] : []),
    where,
    [source, note].filter(Boolean).join(". "),
  ]);
  return table(["Printed", "Ours", ...(hasVerdicts ? ["Verdict"] : []), "Where", "Source"], rows);
}
