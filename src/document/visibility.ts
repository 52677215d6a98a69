// Content for some formats only. Every other condition is decided as the page is read, in markdown/conditions.ts.
import type { Attributed, Node } from "./tree.ts";
import type { Rewrite } from "./walk.ts";
import { rewrite } from "./walk.ts";

/** Each output, with the names by which `when-format` and `unless-format` may call it. */
const FORMAT_NAMES = {
  html: ["html", "html4", "html5", "html:js", "web"],
  pdf: ["pdf", "typst", "print"],
  latex: ["latex", "pdf", "print"],
  docx: ["docx", "print"],
  markdown: ["markdown", "gfm", "commonmark", "md", "print"],
};

export type OutputFormat = keyof typeof FORMAT_NAMES;

/** With those of Quarto that recount does not write, and that therefore never match. */
export const KNOWN_FORMATS = [
  ...new Set(Object.values(FORMAT_NAMES).flat()),
  ..."epub revealjs beamer pptx odt rtf jats ipynb asciidoc dashboard confluence docusaurus hugo email".split(" "),
];

export const CONDITIONAL_CLASSES = ["hidden", "content-hidden", "content-visible"];

export function isConditional({ classes = [] }: Attributed): boolean {
  return classes.some((name) => CONDITIONAL_CLASSES.includes(name));
}

export function isShownIn(format: OutputFormat, { classes, attributes = {} }: Attributed): boolean {
  if (!classes) return true;
  if (classes.includes("hidden")) return false;
  const isNamed = (names?: string): boolean => namesListed(names).some((name) => FORMAT_NAMES[format].includes(name));
  const { "when-format": when, "unless-format": unless } = attributes;
  const holds = (!when || isNamed(when)) && !isNamed(unless);
  if (classes.includes("content-hidden")) return !holds;
  return holds || !classes.includes("content-visible");
}

/** Removes what is only for other formats. */
export function onlyFor(format: OutputFormat): Rewrite {
  return (node) => ("classes" in node && !isShownIn(format, node) ? [] : undefined);
}

export function shownIn<Item extends Node>(format: OutputFormat, nodes: Item[]): Item[] {
  return rewrite(nodes, onlyFor(format));
}

/** The one format that shows it, if there is just one. */
export function onlyFormatOf(node: Attributed): OutputFormat | undefined {
  const shown = (Object.keys(FORMAT_NAMES) as OutputFormat[]).filter((format) => isShownIn(format, node));
  return shown.length === 1 ? shown[0] : undefined;
}

export function isEverShown(node: Attributed): boolean {
  return Object.keys(FORMAT_NAMES).some((format) => isShownIn(format as OutputFormat, node));
}

/** The formats or keys that a condition lists. It holds if any of them does. */
export function namesListed(list: string = ""): string[] {
  return list.match(/[^\s,]+/g) ?? [];
}
