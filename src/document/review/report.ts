// {{< editors-report >}}: what an editor needs to know of an adopted package, with the worst first.
import { tallies } from "../../audit/audit.ts";
import type { Review, Run } from "../../audit/review.ts";
import { describePlace, UserError } from "../../core/errors.ts";
import { groupBy } from "../../core/group.ts";
import { counted } from "../../core/text.ts";
import { provenancePage } from "../addresses.ts";
import { paperOverview, paperTally } from "../audit/paper.ts";
import type { PageContext } from "../context.ts";
import {
  type Blocks,
  blocks,
  code,
  heading,
  type Inlines,
  inStyle,
  paragraph,
  plain,
  separated,
  table,
} from "../nodes.ts";
import { webLink } from "../parts.ts";
import { badge } from "../passes/claims.ts";
import type { Block } from "../tree.ts";
import { inOrderOfGravity, whatDidNotHold } from "./findings.ts";
import { markOfOutput, outputSections, verdictWordsOf } from "./outputs.ts";

const INTERPRETERS = ["R", "Python"];

export function editorsReport(context: PageContext): Block[] {
  const { review } = context.materials;
  if (!review) {
    throw new UserError({
      cause: "There is no adopted package to report on.",
      remedy: "Run recount adopt, or remove this line.",
    });
  }
  return blocks(
    summary(context, review),
    whatDidNotHold(context, review),
    paperOverview(context),
    whatRan(context, review),
    whatFailed(review),
    whatWeChanged(review),
    outputSections(context, review),
  );
}

function summary({ materials: { audited, paper } }: PageContext, { runs, outputs, notRun }: Review): Blocks {
  const failed = runs.filter(({ failures }) => failures.length > 0).length;
  const judged = outputs.filter(({ verdict }) => verdict);
  const kinds = [...groupBy(inOrderOfGravity(judged).reverse(), verdictWordsOf).values()];
  const line = (lead: string, counts: Inlines[]): { content: Block[] } => ({
    content: [plain(inStyle("strong", lead), ": ", separated(counts, ", "))],
  });
  const ofClaims = tallies(audited).flatMap(({ verdict, outright, assuming }) => [
    outright > 0 && [`${outright} `, badge(verdict)],
    assuming > 0 && [`${assuming} `, badge(verdict, "see each claim")],
  ]);
  const ofPaper = paper && paperTally(paper);
  const items = [
    line(counted(runs.length, "step"), [`${runs.length - failed} ran to the end`, failed > 0 && `${failed} failed`]),
    ...(notRun.length > 0 ? [line(counted(notRun.length, "other script"), ["not run"])] : []),
    judged.length > 0
      ? line(
          counted(judged.length, "comparison"),
          kinds.map((alike) => [`${alike.length} `, markOfOutput(alike[0])]),
        )
      : { content: [plain("No step writes a file that the package ships, so nothing was compared.")] },
    ...(audited.length > 0 ? [line(counted(audited.length, "claim"), ofClaims)] : []),
    ...(ofPaper ? [line(`${counted(ofPaper.total, "number")} in the paper`, ofPaper.counts)] : []),
  ];
  return [heading(2, "verdicts", "Verdicts"), { type: "list", classes: ["verdicts"], items }];
}

function whatRan({ materials: { pipeline } }: PageContext, { runs, notRun }: Review): Blocks {
  const rows = runs.map((run) => [
    webLink(provenancePage(pipeline, run.step), run.step.id),
    [code(run.command), run.step.folder && [" in ", code(run.step.folder)]],
    durationOf(run.seconds),
    outcomeOf(run),
  ]);
  const software = [...new Map(runs.flatMap((run) => run.software).map((item) => [item.name, item])).values()];
  const named = (isInterpreter: boolean): string =>
    software
      .filter(({ name }) => INTERPRETERS.includes(name) === isInterpreter)
      .map(({ name, version }) => [name, version].join(" ").trim())
      .sort(new Intl.Collator("en").compare)
      .join(", ");
  const total = durationOf(runs.reduce((sum, { seconds }) => sum + seconds, 0));
  return [
    heading(2, "what-ran", "What ran"),
    {
      ...table(["Step", "Command", "Time", "Outcome"], rows),
      columns: [{ width: 0.22 }, { width: 0.5 }, { width: 0.12, align: "right" }, { width: 0.16 }],
    },
    paragraph(`That took ${total} in all${named(true) && `, with ${named(true)}`}.`),
    named(false) !== "" && paragraph(`Packages: ${named(false)}.`, { classes: ["small-print"] }),
    notRun.length > 0 && paragraph(["No step ran these scripts: ", separated(notRun.map(code), ", "), "."]),
  ];
}

function outcomeOf({ failures, unseeded }: Run): string {
  return [failures.length > 0 ? "failed" : "ran", ...(unseeded.length > 0 ? ["unseeded"] : [])].join(", ");
}

function durationOf(seconds: number): string {
  if (seconds < 100) return `${seconds.toFixed(1)}\u00a0s`;
  return seconds < 6000 ? `${(seconds / 60).toFixed(0)}\u00a0min` : `${(seconds / 3600).toFixed(1)}\u00a0h`;
}

function whatFailed({ runs }: Review): Blocks {
  const failed = runs.filter(({ failures }) => failures.length > 0);
  const sections = failed.map(({ step, failures, isQuotable }) => [
    heading(3, `failure-${step.id}`, step.id),
    failures.map(
      ({ place, cause }): Blocks => [
        place && paragraph(["In ", code(describePlace(place)), ":"]),
        isQuotable
          ? { type: "codeBlock", classes: ["text", "error"], text: cause }
          : paragraph("The error may hold private data, so only recount audit shows it."),
      ],
    ),
  ]);
  return failed.length > 0 && [heading(2, "what-failed", "What failed"), sections];
}

function whatWeChanged({ changes }: Review): Blocks {
  const diffs = [...groupBy(changes, ({ file }) => file)].map(([file, inFile]): Blocks => {
    const lines = inFile.flatMap(({ line, before, after }) => [`@@ line ${line}`, `- ${before}`, `+ ${after}`]);
    return { type: "codeBlock", classes: ["diff"], attributes: { filename: file }, text: lines.join("\n") };
  });
  const opening = [
    "The scripts ran in a copy of the package, with these lines changed. ",
    code("@PROJECT@"),
    " stands for the package’s folder.",
  ];
  return [
    heading(2, "what-we-changed", "What we changed"),
    paragraph(changes.length > 0 ? opening : "No line of the package."),
    diffs,
  ];
}
