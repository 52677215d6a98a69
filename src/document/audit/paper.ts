// The paper's numbers: a row for each of its tables, those that are not reproduced, and on the web all the rest.
import { type PaperReport, type ReportedNumber, type ReportedPart, wrongIn } from "../../audit/paper/report.ts";
import type { Step } from "../../config/step.ts";
import { counted, listed } from "../../core/text.ts";
import { provenancePage } from "../addresses.ts";
import type { PageContext } from "../context.ts";
import { type Blocks, code, details, heading, type Inlines, inlines, link, paragraph, table } from "../nodes.ts";
import { firstFew, webLink, webOnly } from "../parts.ts";
import { badge } from "../passes/claims.ts";
import type { Inline } from "../tree.ts";

const PAPER_ID = "the-paper";
const ORDER = ["reproduced", "plausible", "not-found", "not-reproduced"] as const;

const MOST_WRONG = 50;
const MOST_SCRIPTS = 3;

/** For the editor's report. The audit has the numbers themselves. */
export function paperOverview(context: PageContext): Blocks {
  const { paper } = context.materials;
  if (!paper) return [];
  return [
    heading(2, "the-papers-tables", "The paper’s tables"),
    partsTable(context, paper),
    paragraph([
      "The audit has ",
      link({ path: "audit.html", fragment: PAPER_ID }, "the paper’s numbers"),
      ", with their sources.",
    ]),
  ];
}

export function paperTally({ parts }: PaperReport): { total: number; counts: Inlines[] } {
  const numbers = parts.flatMap((part) => part.numbers);
  const counts = ORDER.map((verdict): Inlines => {
    const { length } = numbers.filter((number) => number.verdict === verdict);
    return length > 0 && [`${length} `, paperBadge(verdict)];
  });
  return { total: numbers.length, counts };
}

/** A line for each part with a number that is not reproduced, and one for the tables of which nothing was traced. */
export function paperFindings({ materials: { paper } }: PageContext): Inlines[] {
  const { parts = [] } = paper ?? {};
  const toAudit = (words: string): Inlines => link({ path: "audit.html", fragment: PAPER_ID }, words);
  const wrong = parts
    .filter(({ verdict }) => verdict === "not-reproduced")
    .sort((a, b) => b.counts["not-reproduced"] - a.counts["not-reproduced"])
    .map((part): Inlines => {
      const [{ text, ours }, ...others] = wrongIn([part]);
      const more = others.length > 0 && ` So ${others.length > 1 ? "do" : "does"} ${others.length} more.`;
      return [badge("not-reproduced"), " ", toAudit(part.name), `. Its ${text} differs from our ${ours}.`, more];
    });
  const missing = parts.flatMap(({ name, verdict }) => (verdict === "not-found" ? name : []));
  const none: Inlines = [
    paperBadge("not-found"),
    " ",
    toAudit(listed(missing)),
    ". No number was traced to an output.",
  ];
  return [...wrong, ...(missing.length > 0 ? [none] : [])];
}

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

function paperBadge(verdict: ReportedPart["verdict"] | ReportedNumber["verdict"]): Inline {
  return verdict === "not-found"
    ? { type: "verdict", verdict: "not-checkable", content: inlines("not found") }
    : badge(verdict);
}

function partsTable({ materials: { pipeline } }: PageContext, { parts }: PaperReport): Blocks {
  const scriptsOf = ({ steps }: ReportedPart): Inlines => {
    const links = steps.map(({ id, script }) =>
      webLink(provenancePage(pipeline, pipeline.steps.get(id) as Step), code(script ?? id)),
    );
    return firstFew(links, MOST_SCRIPTS);
  };
  const rows = parts.map((part) => {
    const { counts } = part;
    return [part.name, scriptsOf(part), paperBadge(part.verdict), ...ORDER.map((verdict) => String(counts[verdict]))];
  });
  const heads = ["Part", "Script", "Verdict", "Reproduced", "Plausible", "Not found", "Not reproduced"];
  return { ...table(heads, rows), columns: heads.map((_, at) => (at < 3 ? {} : { align: "right" as const })) };
}

function wrongTable({ parts }: PaperReport): Blocks {
  const wrong = wrongIn(parts);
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
