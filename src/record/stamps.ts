// What a program writes into a file that says when and where it ran, and nothing of the results.
import { tmpdir } from "node:os";

/** The dates and random names in the metadata of a PDF, a PostScript file or an SVG. */
const METADATA =
  /\/(?:Creation|Mod)Date\s*\([^)]*\)|\/ID\s*\[[^\]]*\]|^%%CreationDate:.*|<dc:date>[^<]*|(?<=id="|#)(?:image|[a-z])[0-9a-f]{10}\b/gm;

const MONTH = String.raw`(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]{0,6}\.?`;
const WEEKDAY = "(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]{0,6},? +)?";
const YEAR = String.raw`(?:19|20)\d\d`;
const CLOCK = String.raw`\d\d?:\d\d:\d\d(?:[.,]\d+)?`;
const DATES = [
  String.raw`${YEAR}([-/:])\d\d\1\d\d`,
  String.raw`\d\d?([./])\d\d?\2${YEAR}`,
  String.raw`${WEEKDAY}${MONTH} +\d\d?,?(?: ${CLOCK}(?: [A-Z]{3,4})?| -)? ${YEAR}`,
  String.raw`${WEEKDAY}\d\d?[ -]?${MONTH},?[ -]?${YEAR}`,
  // SPSS runs the year and the time together.
  String.raw`\d\d ${MONTH} \d\d${CLOCK}`,
];
const TIME_OF_DATE = String.raw`(?:(?:,? +|T| - )\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?)?`;
const TEMPORARY_FOLDER = tmpdir().replace(/\W/g, "\\$&");

const CIRCUMSTANCES = new RegExp(
  [
    String.raw`(?<![\d.])(?:(?:${DATES.join("|")})${TIME_OF_DATE}|${CLOCK})(?: ?[AP]M\b)?`,
    // What R prints at the end of a batch, and for system.time().
    String.raw`\buser +system +elapsed\s+[\d.]+ +[\d.]+ +[\d.]+`,
    // An address in memory, a UUID, and a random name.
    String.raw`\b0x[0-9a-f]{6,}\b|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`,
    String.raw`\b(?=\d*[a-f]\d*[a-f])(?=[a-f]*\d)[0-9a-f]{8,}\b`,
    String.raw`${TEMPORARY_FOLDER}[\\/][^\s"'<>]+`,
  ].join("|"),
  "gi",
);

export function withoutMetadata(bytes: Buffer): string {
  return bytes.toString("latin1").replace(METADATA, "");
}

/** Without dates, times, temporary paths and random names. A date may be data, so this alone never shows two files alike. */
export function withoutCircumstances(text: string): string {
  return text.replace(CIRCUMSTANCES, "");
}
