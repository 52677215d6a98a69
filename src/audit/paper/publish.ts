// Leaves out of a check all that may not be published.
import { posix } from "node:path";
import type { Pipeline } from "../../config/pipeline.ts";
import { describeAction, type Step } from "../../config/step.ts";
import { describePlace } from "../../core/errors.ts";
import { PRIVATE, privateFiles } from "../../core/private-files.ts";
import { counted } from "../../core/text.ts";
import type { PaperNumber } from "../../formats/paper/numbers.ts";
import type { Results } from "../../runner/results.ts";
import { type CheckedNumber, ON_SHIPPED, type PaperCheck } from "./check.ts";
import { oursText, placeInPaper, surroundings } from "./describe.ts";
import type { PaperReport, ReportedNumber, ReportedPart } from "./report.ts";
import {
  errorRateText,
  isTraced,
  type PaperPart,
  partsOf,
  skippedText,
  widelyDiffering,
  wrongNumbers,
} from "./summary.ts";

const WORDS_IN_NAME = 4;
const WORDS_IN_LABEL = 8;

export function toReport(check: PaperCheck, pipeline: Pipeline, results: Results): PaperReport {
  const stepOf = new Map(check.searched.map(({ file, step }) => [file, step as string]));
  function scriptOf(id: string): string | undefined {
    const command = describeAction(pipeline.steps.get(id) as Step);
    const paths = results.provenance(id).sources.map(({ path }) => path);
    return paths.find((path) => command.includes(posix.basename(path))) ?? paths[0];
  }
  const named = [
    ...check.papers.flatMap(({ files }) => files),
    ...check.numbers.flatMap(({ typedAt }) => typedAt?.file ?? []),
    ...[...new Set(stepOf.values())].flatMap((id) => scriptOf(id) ?? []),
  ];
  const hidden = privateFiles(pipeline.root, named);
  const nameOfPaper = (file: string): string =>
    hidden.has(file) ? `file ${check.papers.findIndex((paper) => paper.file === file) + 1}` : posix.basename(file);
  // The files in an output folder may be called after the data, as with one for each patient.
  const nameOfOutput = (file: string): string => {
    const declared = pipeline.outputs.at(file)?.path ?? file;
    return declared === file ? file : `a file in ${declared}`;
  };
  const ranks = new Map(wrongNumbers(check.numbers).map((checked, rank) => [checked, rank]));

  function toNumber(checked: CheckedNumber, id: string): ReportedNumber {
    const { paper, verdict = "not-found", source, typedAt, isCorrected } = checked;
    const place = placeInPaper(hidden.has(paper.file) ? { ...paper, file: paper.block.file } : paper);
    const number = {
      id,
      text: paper.number.text,
      where: `${place}: ${surroundings(paper)}`,
      verdict,
      rank: ranks.get(checked),
    };
    const typed = typedAt && `It is typed at ${hidden.has(typedAt.file) ? PRIVATE : describePlace(typedAt)}.`;
    // What agrees by chance may be any datum.
    if (!source || !isTraced(checked)) return { ...number, note: typed };
    const name = nameOfOutput(source.file);
    const at = describePlace({ file: name, line: source.position.line });
    const note = isCorrected
      ? "A correction names its source."
      : source.caveat === ON_SHIPPED
        ? `Ours ${ON_SHIPPED}.`
        : typed;
    return {
      ...number,
      ours: oursText(paper, source),
      source: [at, wordsOnly(source.label)].filter(Boolean).join(": "),
      note,
    };
  }

  function toPart({ name, verdict, counts, files, numbers }: PaperPart): ReportedPart {
    const id = `paper:${name}`;
    const steps = [...new Set(files.map((file) => stepOf.get(file) as string))].map((step) => {
      const script = scriptOf(step);
      return { id: step, script: script && !hidden.has(script) ? script : undefined };
    });
    const seen = new Map<string, number>();
    const idOf = ({ paper }: CheckedNumber): string => {
      const own = nameOf(paper);
      seen.set(own, (seen.get(own) ?? 0) + 1);
      return `${id}[${own}${seen.get(own) === 1 ? "" : ` #${seen.get(own)}`}]`;
    };
    return { id, name, verdict, counts, steps, numbers: numbers.map((checked) => toNumber(checked, idOf(checked))) };
  }

  const parts = partsOf(check, nameOfPaper);
  const unread = check.papers.reduce((sum, { unreadPages }) => sum + unreadPages.length, 0);
  const remarks = [
    ...widelyDiffering(parts, nameOfOutput),
    errorRateText(check),
    skippedText(check.numbers),
    unread > 0 && `${counted(unread, "page")} could not be read, being pictures.`,
    check.leftOut.length > 0 &&
      `${counted(check.leftOut.length, "output")} of the pipeline could not serve as a source.`,
  ];
  return {
    parts: parts.map(toPart),
    warnings: check.warnings,
    remarks: remarks.filter((remark) => typeof remark === "string" && remark !== "") as string[],
  };
}

/** By its row and column, or by the words before it. No digits are used, since those may be revised. */
function nameOf({ cell, before }: PaperNumber): string {
  return cell
    ? [cell.rowLabel, cell.heading].filter(Boolean).join(", ")
    : (before.match(/\p{L}+/gu) ?? []).slice(-WORDS_IN_NAME).join(" ");
}

/** A line of a log may hold paths and other results beside its label. */
function wordsOnly(label: string): string {
  return label
    .split(/\s+/)
    .filter((word) => !/[/\\]|\d\.\d\d|\d{3}/.test(word))
    .slice(-WORDS_IN_LABEL)
    .join(" ");
}
