// What a chunk gave, as Markdown: its code, its printed text, and its figures and tables with their labels.
import { posix } from "node:path";
import { codeFence, encodePath } from "../../core/text.ts";
import { html } from "../../formats/html.ts";
import type { ChunkResult, Output } from "../../runner/pages/result.ts";
import { isExternal } from "../addresses.ts";
import { asFloats, type Family, familyByLabel, laidOut, type Numbering, pictureAttributes } from "./floats.ts";
import { type Attributes, attributeList, block, nth, type Options } from "./syntax.ts";

const IN_PRINT = "This interactive display is only in the web version.";

export interface Surroundings extends Numbering {
  /** The folder of the page that ran it, from the one that shows it. */
  folder: string;
  /** Is told of what cannot be shown. */
  warn(cause: string): void;
}

export function chunkMarkdown({ options, outputs }: ChunkResult, around: Surroundings): string {
  const show = (output: Output, attributes?: Attributes): string => outputMarkdown(output, options, around, attributes);
  const { family, contents } = floatedAmong(outputs, options, around);
  const items = contents.map((output, at) =>
    show(output, isPicture(output) ? pictureAttributes("width" in output ? output.width : undefined, options, at) : {}),
  );
  const placed =
    family && items.length > 0
      ? asFloats(items, family, contents.some(isPicture), options, around)
      : laidOut(items, options);

  // Outputs that were gathered into one float come last, and all folded code goes into one fold at the start.
  const isGathered = placed.length !== contents.length;
  const ordered = outputs.flatMap((output) => {
    if (contents.includes(output)) return isGathered ? [] : placed[contents.indexOf(output)];
    return output.type === "code" && isFolded(options) ? [] : show(output);
  });
  const code = outputs.flatMap(({ type, text }) => (type === "code" ? text : []));
  const folded = code.length > 0 && isFolded(options) ? [foldedCode(code.join("\n"), options)] : [];
  const whole = [...folded, ...ordered, ...(isGathered ? placed : [])].join("\n\n");
  return whole && options.column === "margin" ? block({ class: "column-margin" }, whole) : whole;
}

function isPicture({ type }: Output): boolean {
  return type === "image" || type === "widget";
}

/** The outputs that the chunk's caption and layout are for, and whether they make a figure or a table. */
function floatedAmong(
  outputs: Output[],
  options: Options,
  numbering: Numbering,
): { family?: Family; contents: Output[] } {
  const labelled = familyByLabel(options, numbering);
  const pictures = outputs.filter(isPicture);
  if (pictures.length > 0 && labelled !== "tbl") return { family: "fig", contents: pictures };
  const family = options["tbl-cap"] === undefined ? labelled : "tbl";
  const written = outputs.filter(({ type }) => type !== "code" && type !== "text");
  // A labelled table may be no more than printed text.
  return {
    family,
    contents: written.length === 0 && labelled ? outputs.filter(({ type }) => type === "text") : written,
  };
}

function outputMarkdown(
  output: Output,
  options: Options,
  { folder, warn }: Surroundings,
  more: Attributes = {},
): string {
  const { type, text } = output;
  const path = (): string => (isExternal(text) ? text : encodePath(posix.join(folder, text)));
  switch (type) {
    case "code":
      return listing(text, options);
    case "text":
      return text.trim() ? block({ class: "cell-output" }, codeFence(text.trimEnd(), "")) : "";
    case "markdown":
      return text.replace(/^\n+|\s+$/g, "").replace(/^(`{3,})\{=html\}/gm, "$1{=output}");
    case "html":
      return codeFence(text, "{=output}");
    case "latex":
      return /^\s*\$/.test(text) ? text.replace(/^\s*\$\\displaystyle (.*)\$\s*$/s, "$$$$$1$$$$") : text;
    case "image":
      return `![](<${path()}>)${attributeList(more)}`;
    case "widget": {
      const title = more["fig-alt"] ?? "An interactive display";
      const frame = html`<iframe class="widget" src="${path()}" title="${String(title)}" loading="lazy"></iframe>`;
      const onTheWeb = block({ class: "content-visible", "when-format": "html" }, codeFence(frame.text, "{=html}"));
      return `${onTheWeb}\n\n${block({ class: "content-hidden", "when-format": "html" }, `*${IN_PRINT}*`)}`;
    }
    case "live":
      warn(`This output (${text}) needs a running notebook, so a note stands in its place.`);
      return "*This display needs a running notebook.*";
  }
}

function listing(code: string, options: Options): string {
  const language = `.${String(options.engine ?? "r").toLowerCase()}`;
  const classes = [language, ...(options["code-line-numbers"] === true ? [".numberLines"] : [])];
  const attributes = attributeList({ id: options["lst-label"], "lst-cap": options["lst-cap"] }).slice(1, -1);
  return codeFence(code.replace(/^\n+|\s+$/g, ""), `{${[...classes, attributes].join(" ").trim()}}`);
}

function isFolded(options: Options): boolean {
  return [true, "show", "hide"].includes(options["code-fold"] as string);
}

function foldedCode(code: string, options: Options): string {
  const start = html`<details class="code-fold"${options["code-fold"] === "show" ? " open" : ""}>`;
  const summary = html`<summary>${nth(options["code-summary"], 0) ?? "Code"}</summary>`;
  return [
    codeFence(start.text + summary.text, "{=html}"),
    listing(code, options),
    codeFence("</details>", "{=html}"),
  ].join("\n\n");
}
