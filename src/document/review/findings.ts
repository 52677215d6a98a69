// What did not hold, in a line each. Outputs of one step of which the same is said share a line.
import type { Review, ReviewedOutput } from "../../audit/review.ts";
import { groupBy } from "../../core/group.ts";
import { counted } from "../../core/text.ts";
import { paperFindings } from "../audit/paper.ts";
import type { PageContext } from "../context.ts";
import { type Blocks, code, div, heading, type Inlines, link, paragraph, plain } from "../nodes.ts";
import { firstFew, webLink } from "../parts.ts";
import { cardOf, finding, markOf } from "../passes/claims.ts";
import { anchorOf, markOfOutput, needsAnEye } from "./outputs.ts";

/** Beyond this the lines are only counted, as they all stand further down. */
const MOST_LINES = 30;
const MOST_IN_A_LINE = 6;
const GRAVEST_FIRST = ["not-reproduced", "partly", "not-checkable", "reproduced"];

export function whatDidNotHold(context: PageContext, { runs, outputs }: Review): Blocks {
  const here = (fragment: string, words: Inlines): Inlines => link({ path: context.path, fragment }, words);
  const failures = runs.flatMap(({ step, failures, isQuotable }) =>
    failures.map(({ place, cause }) => [
      here(`failure-${step.id}`, code(place?.file ?? step.id)),
      isQuotable ? ` failed: ${gistOf(cause)}` : " failed.",
    ]),
  );
  const claims = context.materials.audited
    .filter(({ verdict }) => verdict !== "reproduced")
    .map((item) => [
      markOf(context, item),
      " ",
      webLink(cardOf(item.claim), code(item.claim.name)),
      ": ",
      finding(context, item),
    ]);
  const unseeded = runs
    .filter((run) => run.unseeded.length > 0)
    .map((run) => [
      code(run.step.id),
      ` is unseeded: ${counted(run.unseeded.length, "result")} changed between two runs.`,
    ]);
  const doubtful = inOrderOfGravity(
    outputs.filter(({ verdict, assumes }) => verdict && (verdict !== "reproduced" || assumes)),
  );
  const ofOutputs = [
    ...groupBy(doubtful, (output) => `${output.step.id} ${output.verdict} ${remarkOn(output)}`).values(),
  ].map((alike) => {
    const names = alike.map((output) => here(anchorOf(output), output.name));
    return [markOfOutput(alike[0]), " ", firstFew(names, MOST_IN_A_LINE), ". ", remarkOn(alike[0])];
  });
  const lines: Inlines[] = [...failures, ...paperFindings(context), ...claims, ...unseeded, ...ofOutputs];
  const items = lines.slice(0, MOST_LINES).map((line) => ({ content: [plain(line)] }));
  return [
    heading(2, "what-did-not-hold", "What did not hold"),
    lines.length > 0
      ? div({ classes: ["findings"] }, { type: "list", items })
      : paragraph("Nothing that was examined failed."),
    lines.length > MOST_LINES && paragraph(`There are ${lines.length - MOST_LINES} more, each of which stands below.`),
  ];
}

function remarkOn(output: ReviewedOutput): string {
  if (output.verdict === "reproduced") return `Assumes: ${output.assumes}`;
  return needsAnEye(output) ? "Some pixels differ." : output.found;
}

export function inOrderOfGravity(outputs: ReviewedOutput[]): ReviewedOutput[] {
  const rank = ({ verdict = "reproduced", assumes }: ReviewedOutput): number =>
    2 * GRAVEST_FIRST.indexOf(verdict) + (assumes ? 0 : 1);
  return outputs.toSorted((a, b) => rank(a) - rank(b));
}

/** The line of an error that says most. */
export function gistOf(cause: string): string {
  const lines = cause.split("\n");
  return lines.findLast((line) => /error\b(?!: called from)/i.test(line)) ?? (lines.at(-1) as string);
}
