// A check, as the terminal shows it: the wrong numbers first.
import type { CheckedNumber, PaperCheck } from "../../audit/paper/check.ts";
import { oursText, placeInPaper, placeOfSource, surroundings } from "../../audit/paper/describe.ts";
import {
  countsOf,
  errorRateText,
  NUMBER_VERDICTS,
  partsOf,
  skippedText,
  verdictName,
  widelyDiffering,
  wrongNumbers,
} from "../../audit/paper/summary.ts";
import { describePlace } from "../../core/errors.ts";
import { groupBy } from "../../core/group.ts";
import { counted, listed, oneLine, wrapLines } from "../../core/text.ts";
import { textTable } from "../output.ts";

const MOST_WRONG = 25;
const MOST_MISSING = 5;
const MOST_NAMED = 3;
const WIDTH = 100;

export function checkSummary(check: PaperCheck, wasRun: boolean): string {
  const { numbers } = check;
  const missing = numbers.filter(({ verdict }) => verdict === "not-found");
  return [
    numberList("Not reproduced", wrongNumbers(numbers), MOST_WRONG),
    numberList(
      "Typed, and not computed",
      missing.filter(({ typedAt }) => typedAt),
      MOST_WRONG,
    ),
    numberList(
      "Not found",
      missing.filter(({ typedAt }) => !typedAt),
      MOST_MISSING,
    ),
    numberList(
      "Plausible, but in doubt",
      numbers.filter(({ verdict, source }) => verdict === "plausible" && source?.caveat),
      MOST_MISSING,
    ),
    partsTable(check),
    closing(check, wasRun)
      .filter(Boolean)
      .flatMap((line) => wrapLines(oneLine(line), WIDTH))
      .join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function numberList(title: string, numbers: CheckedNumber[], most: number): string {
  if (numbers.length === 0) return "";
  const rows = numbers.slice(0, most).map(({ paper, verdict, source, typedAt }) => {
    const typed = typedAt ? [describePlace(typedAt)] : [];
    const said = source && (verdict === "plausible" ? source.caveat : `is ${oursText(paper, source)}`);
    const ours = source && verdict !== "not-found" ? [`ours ${said}`, placeOfSource(source)] : typed;
    return ["", paper.number.text, ...ours, `${placeInPaper(paper)}: ${surroundings(paper)}`].map(oneLine);
  });
  const rest = numbers.length > most ? `\n  and ${numbers.length - most} more` : "";
  return `${title}:\n${textTable(rows, { right: [1] })}${rest}`;
}

function partsTable(check: PaperCheck): string {
  const order = NUMBER_VERDICTS.toReversed();
  const rows = partsOf(check).map(({ name, counts, files }) =>
    [name, ...order.map((verdict) => String(counts[verdict] || "·")), listed(files, 2)].map(oneLine),
  );
  return rows.length === 0
    ? ""
    : textTable([["", ...order.map(verdictName), "traced to"], ...rows], { right: [1, 2, 3, 4] });
}

function closing(check: PaperCheck, wasRun: boolean): string[] {
  const { numbers, searched, leftOut } = check;
  const counts = countsOf(numbers);
  const tally = NUMBER_VERDICTS.map((verdict) => `${counts[verdict]} ${verdictName(verdict)}`).join(", ");
  return [
    ...widelyDiffering(partsOf(check)),
    `${counted(numbers.filter(({ verdict }) => verdict).length, "number")}: ${tally}.`,
    errorRateText(check),
    skippedText(numbers),
    `Searched ${counted(searched.length, "output")}${wasRun ? " that the pipeline computed" : ". Nothing was rerun"}.`,
    ...[...groupBy(leftOut, ({ reason }) => reason)].map(
      ([reason, files]) =>
        `Not searched, as ${reason}: ${listed(
          files.map(({ file }) => file),
          MOST_NAMED,
        )}.`,
    ),
  ];
}
