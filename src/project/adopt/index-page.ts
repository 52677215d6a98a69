// The first page that `adopt` writes.
import { codeSpan } from "../../core/text.ts";
import type { NamedOutput, ShownStep } from "./named-outputs.ts";

/** ASCII punctuation, apart from what is never markup in a heading. */
const MARKUP = /(?![-.,:()])[!-/:-@[-`{-~]/g;
const LABEL_PREFIXES: Partial<Record<NamedOutput["kind"], string>> = { figure: "fig", table: "tbl" };

/** An output that the page does not show, with the Markdown that would publish it. */
export interface Withheld {
  path: string;
  line: string;
}

export function indexPage(title: string, steps: ShownStep[]): string {
  const blocks = steps.flatMap(blocksOf);
  const opening =
    blocks.length > 0
      ? "What the package's scripts made."
      : "The scripts made no picture, and no small table that the package ships.";
  return `${[`# ${title.replace(MARKUP, "\\$&")}`, opening, ...blocks].join("\n\n")}\n`;
}

export function withheldFrom(steps: ShownStep[]): Withheld[] {
  return steps.flatMap(({ written, entry, namedOutputs }) => {
    const shown = new Set(namedOutputs.flatMap(({ path, kind, isShown }) => (isShown && kind !== "value" ? path : [])));
    const others = [...written, ...(entry.stdout ? [entry.stdout] : [])].filter((path) => !shown.has(path));
    return others.map((path) => ({ path, line: downloadLink(path) }));
  });
}

function blocksOf({ name, scripts, namedOutputs: all }: ShownStep): string[] {
  const namedOutputs = all.filter(({ isShown }) => isShown);
  const downloads = namedOutputs.filter(({ kind }) => kind === "download").map(({ path }) => `- ${downloadLink(path)}`);
  const shown = namedOutputs.flatMap(float);
  if (downloads.length > 0) shown.push(downloads.join("\n"));
  if (shown.length === 0) return [];
  return [`## ${name}`, `From ${scripts.map(({ line }) => code(line)).join(" and ")}.`, ...shown];
}

function float({ kind, name, path }: NamedOutput): string[] {
  const prefix = LABEL_PREFIXES[kind];
  return prefix ? [`::: {#${prefix}-${name}}\n${code(path)}\n:::`] : [];
}

function downloadLink(path: string): string {
  // encodeURI leaves these, which would end the link or its path.
  const address = encodeURI(path).replace(/[()#?]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `[${code(path)}](../${address})`;
}

function code(text: string): string {
  return codeSpan(text.replace(/\s+/g, " "));
}
