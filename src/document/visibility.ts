// Quarto's conditional content: https://quarto.org/docs/authoring/conditional.html
import type { Attributed } from "./tree.ts";

/** Each output, with the names by which `when-format` and `unless-format` may call it. */
const FORMAT_NAMES = {
  html: ["html", "html4", "html5", "html:js", "web"],
  pdf: ["pdf", "typst", "print"],
  latex: ["latex", "pdf", "print"],
  docx: ["docx", "print"],
  markdown: ["markdown", "gfm", "commonmark", "md", "print"],
};

export type OutputFormat = keyof typeof FORMAT_NAMES;

export const CONDITIONS = ["hidden", "content-hidden", "content-visible"];

export function isConditional({ classes = [] }: Attributed): boolean {
  return classes.some((name) => CONDITIONS.includes(name));
}

export function isShownIn(format: OutputFormat, { classes, attributes = {} }: Attributed): boolean {
  if (!classes) return true;
  if (classes.includes("hidden")) return false;
  const isNamed = (names: string): boolean => names.split(/[\s,]+/).some((name) => FORMAT_NAMES[format].includes(name));
  const { "when-format": when, "unless-format": unless } = attributes;
  // recount has no profiles and no metadata to test, so such a condition never holds.
  const holds =
    (!when || isNamed(when)) && !(unless && isNamed(unless)) && !attributes["when-profile"] && !attributes["when-meta"];
  if (classes.includes("content-hidden")) return !holds;
  return holds || !classes.includes("content-visible");
}

export function isEverShown(node: Attributed): boolean {
  return Object.keys(FORMAT_NAMES).some((format) => isShownIn(format as OutputFormat, node));
}
