// The YAML of Quarto and R Markdown, most of which is for other tools and so has no schema here.
import { isRecord } from "../../core/result.ts";
import { readYaml } from "../yaml-source.ts";

export type Metadata = Record<string, unknown>;

// A rule at the top of a page is followed by a blank line or by prose, and a header by a key or a comment.
export const HEADER =
  /^\s*?---[ \t]*\n(?=(?:\s*#.*\n)*\s*(?:["']?[\w-]+["']? *:|---))([\s\S]*?\n)??(?:---|\.\.\.)[ \t]*(?=\n|$)/;

const R_TAG = /(?<=[:-] +)!(r|expr)(?= )/g;

/** `!r` and `!expr` mark R code, which only knitr reads. */
export function withoutRTags(yaml: string): string {
  return yaml.replace(R_TAG, "");
}

/** `firstLine` is the line of the file on which the text starts. */
export function readMetadata(yaml: string, file: string, firstLine: number = 1): Metadata {
  return mappingAt(readYaml("\n".repeat(firstLine - 1) + withoutRTags(yaml), file).value);
}

/** What lies at that path, if it is a mapping. */
export function mappingAt(data: unknown, ...path: string[]): Metadata {
  const found = path.reduce((holder, key) => (isRecord(holder) ? holder[key] : undefined), data);
  return isRecord(found) ? found : {};
}

/** A later layer wins, key by key. */
export function merged(...layers: Metadata[]): Metadata {
  const all: Metadata = {};
  for (const [key, value] of layers.flatMap(Object.entries)) {
    const earlier = all[key];
    all[key] = isRecord(earlier) && isRecord(value) ? merged(earlier, value) : value;
  }
  return all;
}

export function picked(data: Metadata, keys: string[]): Metadata {
  return Object.fromEntries(Object.entries(data).filter(([key]) => keys.includes(key)));
}

/** R's YAML takes `yes` and `no` for true and false. */
export function asFlag(value: unknown): unknown {
  if (typeof value !== "string") return value;
  return /^(yes|on)$/i.test(value) ? true : /^(no|off)$/i.test(value) ? false : value;
}

export function textsIn(value: unknown): string[] {
  return [value].flat().filter((item) => typeof item === "string");
}
