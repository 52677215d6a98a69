// An adopted package's verdicts in the terminal.
import type { Review, ReviewedOutput } from "../audit/review.ts";
import { describePlace } from "../core/errors.ts";
import { listed, oneLine } from "../core/text.ts";
import { gistOf } from "../document/review/findings.ts";
import { verdictWordsOf } from "../document/review/outputs.ts";
import { textTable } from "./output.ts";

/** With more outputs than this, the reproduced ones are only counted. */
const MOST_LISTED = 40;

/** Each part starts with an empty line. */
export function reviewLines({ runs, outputs }: Pick<Review, "runs" | "outputs">): string[] {
  const failures = runs.flatMap(({ step, failures }) =>
    failures.map(({ place, cause }) => `  ${place ? describePlace(place) : step.id}: ${oneLine(gistOf(cause))}`),
  );
  const unseeded = runs.flatMap(({ step, unseeded }) =>
    unseeded.length > 0 ? `  ${step.id}: ${listed(unseeded, 4)}` : [],
  );
  const unshown = [...new Set(outputs.flatMap(({ path, hidesPictures }) => (hidesPictures ? path : [])))];
  return [
    ...titled("Failed:", failures),
    ...titled("Shipped outputs, beside ours:", outputTable(outputs)),
    ...titled("Taken on trust:", [
      ...new Set(outputs.flatMap(({ step, assumes }) => (assumes ? `  ${step.id}: ${assumes}` : []))),
    ]),
    ...titled("Unseeded, as two runs differ:", unseeded),
    ...titled(
      "Pictures that may show private data, and are not published. To see them, run recount checkout:",
      unshown.length > 0 ? [`  ${listed(unshown)}`] : [],
    ),
  ];
}

export function titled(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ["", title, ...lines] : [];
}

function outputTable(outputs: ReviewedOutput[]): string[] {
  const judged = outputs.filter(({ verdict }) => verdict);
  const shown =
    judged.length > MOST_LISTED ? judged.filter((output) => verdictWordsOf(output) !== "reproduced") : judged;
  const rows = shown.flatMap((output) => {
    const { name, found, isUnseeded, differences } = output;
    const gravest = differences
      .slice(0, 1)
      .map(
        ({ where, theirs, ours }) =>
          `At ${where.replace(/:$/, "") || "its start"}: shipped ${theirs || "nothing"}, ours ${ours || "nothing"}.`,
      );
    const remarks = [...gravest, ...(isUnseeded ? ["It is unseeded."] : [])];
    return [[`  ${name}`, verdictWordsOf(output), found], ...remarks.map((remark) => ["", "", remark])];
  });
  const rest = judged.length - shown.length;
  return [
    ...(rows.length > 0 ? [textTable(rows.map((row) => row.map(oneLine)))] : []),
    ...(rest > 0 ? [`  ${rest} more are reproduced.`] : []),
  ];
}
