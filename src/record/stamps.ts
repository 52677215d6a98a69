// What a program writes into a file that says when and where it ran, and nothing of the results.
import { tmpdir } from "node:os";
import { type RObject, readRObjects } from "../formats/r-objects.ts";
import type { Period } from "../runner/cache/manifest.ts";

/** The dates and random names in the metadata of a PDF, a PostScript file or an SVG. */
const METADATA =
  /\/(?:Creation|Mod)Date\s*\([^)]*\)|\/ID\s*\[[^\]]*\]|^%%CreationDate:.*|<dc:date>[^<]*|(?<=id="|#)(?:image|[a-z])[0-9a-f]{10}\b/gm;

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH = String.raw`(?:${MONTHS.join("|")})[a-z]{0,6}\.?`;
const WEEKDAY = "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? +)?";
const YEAR = String.raw`(?:20)?\d\d(?!\d)`;
const DATES = [
  String.raw`\d{4}([-/:])\d\d\1\d\d`,
  String.raw`\d\d?([./])\d\d?\2${YEAR}`,
  // As in "Fri May 3 09:12:44 UTC 2024", once its time has gone.
  String.raw`${WEEKDAY}${MONTH} +\d\d?,? +(?:(?:UTC|GMT|-) +)?${YEAR}`,
  String.raw`${WEEKDAY}\d\d?[ -]?${MONTH},?[ -]?${YEAR}`,
];
const DATE = new RegExp(String.raw`(?<![\d.])(?:${DATES.join("|")})`, "gi");
// No boundary comes first, as SPSS runs the year and the time together.
const TIME = /(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)?(?: ?([AP])M\b)?/g;
/** What R prints at the end of a batch, and for system.time(). */
const DURATION = /\buser +system +elapsed\s+[\d.]+ +[\d.]+ +[\d.]+/g;

/** What a saved R object calls the time that it took. */
const DURATION_NAME = /^(?:elapsed|timings?|(?:run|cpu|elapsed)[._]?time|time[._]?(?:elapsed|taken))$/i;
const DOUBLE_BYTES = 8;

const RANDOM_NAMES = new RegExp(
  [
    String.raw`\b0x[0-9a-f]{6,}\b`,
    String.raw`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`,
    String.raw`\b(?=\d*[a-f]\d*[a-f])(?=[a-f]*\d)[0-9a-f]{8,}\b`,
    String.raw`${tmpdir().replace(/\W/g, "\\$&")}[\\/][^\s"'<>]+`,
  ].join("|"),
  "gi",
);

const MINUTE_MS = 60_000;
const MINUTES_IN_A_DAY = 24 * 60;

/** When the tasks behind a file ran. Of a file that came with a package it is not known. */
export type RunTimes = { minutes: Set<number>; days: Set<string> } | "unknown";

export function runTimesIn(periods: Period[]): RunTimes {
  const moments = [...new Set(periods.flatMap(minutesIn))];
  return {
    minutes: new Set(moments.map((moment) => moment % MINUTES_IN_A_DAY)),
    days: new Set(moments.map((moment) => dayKey(new Date(moment * MINUTE_MS).toISOString().slice(0, 10)))),
  };
}

export function withoutMetadata(bytes: Buffer): string {
  return bytes.toString("latin1").replace(METADATA, "");
}

/** Without the dates and times at which it was being made. Any other is data. Tasks run in UTC. */
export function withoutRunTimes(text: string, times: RunTimes): string {
  if (times === "unknown") return text.replace(TIME, "").replace(DATE, "").replace(DURATION, "");
  const { minutes, days } = times;
  if (days.size === 0) return text;
  const isRunTime = (hour: number, minute: number, half?: string): boolean =>
    minutes.has(60 * (half ? (hour % 12) + (half === "P" ? 12 : 0) : hour) + minute);
  return text
    .replace(TIME, (time, hour, minute, half) => (isRunTime(Number(hour), Number(minute), half) ? "" : time))
    .replace(DATE, (date) => (days.has(dayKey(date)) ? "" : date))
    .replace(DURATION, "");
}

/** A saved R object without R's version, and with zero for the time that it took. Any other file is left as it is. */
export function withoutRStamps(bytes: Buffer): Buffer {
  const copy = Buffer.from(bytes);
  const read = readRObjects(copy);
  if (!read) return bytes;
  for (const object of read.objects) for (const { doubles } of durationsIn(object)) doubles?.fill(0);
  return copy.subarray(read.start);
}

/** Just "time" is most often data, unless it is a single number in a fitted model, as in metafor's. */
function durationsIn(object: RObject): RObject[] {
  const { classes, items } = object;
  if (classes.includes("proc_time")) return [object];
  if (classes.includes("data.frame")) return [];
  const isNamedSo = (name = ""): boolean => DURATION_NAME.test(name) || (name === "time" && classes.length > 0);
  return items.filter(({ name, doubles }) => doubles?.length === DOUBLE_BYTES && isNamedSo(name));
}

/** Addresses in memory, UUIDs, hexadecimal ids and temporary paths. */
export function withoutRandomNames(text: string): string {
  return text.replace(RANDOM_NAMES, "");
}

/** Counted from 1970. */
function minutesIn(period: Period): number[] {
  const [first, last] = period.map((time) => Math.floor(time / MINUTE_MS));
  return Array.from({ length: last - first + 1 }, (_, after) => first + after);
}

/** The same for a day in whatever order its parts are written. */
function dayKey(date: string): string {
  const month = MONTHS.findIndex((name) => date.toLowerCase().includes(name)) + 1;
  const numbers = (date.match(/\d+/g) ?? []).map((digits) => Number(digits) % 100);
  return [...numbers, ...(month > 0 ? [month] : [])].sort((a, b) => a - b).join();
}
