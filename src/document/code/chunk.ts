// What a chunk gave, as Markdown: its code, its printed text, and its figures and tables with their labels.
import { posix } from "node:path";
import type { Settings } from "../../config/pages/settings.ts";
import { encodePath } from "../../core/text.ts";
import { html } from "../../formats/html.ts";
import type { ChunkResult, Output } from "../../runner/pages/result.ts";
import { isExternal } from "../addresses.ts";

type Options = ChunkResult["options"];
type Attributes = Record<string, unknown>;

const LAYOUT = ["layout", "layout-ncol", "layout-nrow", "layout-align", "layout-valign"];
const CAPTION_PLACES = ["fig-cap-location", "tbl-cap-location", "cap-location"];
const LATEX_WIDTH = /^([\d.]*)\s*\\(?:text|line|column)width$/;
const IN_PRINT = "This interactive display is only in the web version.";

export interface Surroundings {
  dialect: Settings["dialect"];
  numbersCaptions: boolean;
  /** The folder of the page that ran it, from the one that shows it. */
  folder: string;
  /** Is told of what cannot be shown. */
  warn(cause: string): void;
}

export function chunkMarkdown({ options, outputs }: ChunkResult, around: Surroundings): string {
  const label = String(options.label ?? "").replace(/[\s{}]+/g, "-");
  const kind = around.dialect === "quarto" ? /^(fig|tbl)-/.exec(label)?.[1] : undefined;
  const layout = attributesAmong(options, LAYOUT);
  const pictures = outputs.filter(({ type }) => type === "image" || type === "widget");
  const show = (output: Output, attributes?: Attributes): string => outputMarkdown(output, options, around, attributes);
  const pictured = (output: Output, at: number): string =>
    show(output, {
      "fig-alt": nth(options["fig-alt"], at),
      "fig-align": alignment(options),
      ...size("width" in output ? output.width : undefined, options, at),
    });

  const isTable = kind === "tbl" || (pictures.length === 0 && options["tbl-cap"] !== undefined);
  const isContent = (output: Output): boolean =>
    pictures.length > 0 && !isTable ? pictures.includes(output) : !["code", "text"].includes(output.type);
  const own = outputs.filter(isContent);
  // A labelled table may be no more than printed text.
  const contents = own.length === 0 && kind ? outputs.filter(({ type }) => type === "text") : own;
  const family = isTable ? "tbl" : "fig";
  const [caption, subcaptions] = [options[`${family}-cap`], options[`${family}-subcap`]];
  const items = contents.map((output, at) => (pictures.includes(output) ? pictured(output, at) : show(output)));
  const captionOf = (at: number): string | undefined => nth(caption, at);
  const numbered = around.numbersCaptions && !isTable && captionOf(0) && `fig:${label}`;
  const id = /\\label\{([^{}]+)\}/.exec(captionOf(0) ?? "")?.[1] ?? (kind ? label : numbered);
  const float = (name: string | false | undefined, text: string | undefined, body: string, more?: Attributes): string =>
    floatMarkdown(family, name, text, body, { ...attributesAmong(options, CAPTION_PLACES), ...more });

  const isHeld = around.dialect === "rmarkdown" && options["fig-show"] === "hold";
  const hasParts = subcaptions !== undefined && subcaptions !== false;
  const isOne = hasParts || isHeld || (!Array.isArray(caption) && (isTable || pictures.length === 0));
  let placed: string[];
  if (contents.length === 0 || (pictures.length === 0 && !kind && !isTable)) placed = items;
  else if (isOne || items.length === 1) {
    const parts = hasParts
      ? items.map((item, at) => float(id && `${id}-${at + 1}`, nth(subcaptions, at), item))
      : items;
    const columns = isHeld && items.length > 1 ? columnsFor(options) : {};
    placed = [float(id, captionOf(0), parts.join("\n\n"), { ...columns, ...layout })];
  } else placed = items.map((item, at) => float(id && `${id}-${at + 1}`, captionOf(at), item));
  if (placed.length > 1 && Object.keys(layout).length > 0) placed = [block(layout, placed.join("\n\n"))];

  // What is gathered into one comes last, and folded code is folded once.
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
      return text.trim() ? block({ class: "cell-output" }, fenced(text.trimEnd(), "")) : "";
    case "markdown":
      return text.replace(/^\n+|\s+$/g, "").replace(/^(`{3,})\{=html\}/gm, "$1{=output}");
    case "html":
      return fenced(text, "{=output}");
    case "latex":
      return /^\s*\$/.test(text) ? text.replace(/^\s*\$\\displaystyle (.*)\$\s*$/s, "$$$$$1$$$$") : text;
    case "image":
      return `![](<${path()}>)${braced(more)}`;
    case "widget": {
      const title = more["fig-alt"] ?? "An interactive display";
      const frame = html`<iframe class="widget" src="${path()}" title="${String(title)}" loading="lazy"></iframe>`;
      const onTheWeb = block({ class: "content-visible", "when-format": "html" }, fenced(frame.text, "{=html}"));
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
  const attributes = braced({ id: options["lst-label"], "lst-cap": options["lst-cap"] }).slice(1, -1);
  return fenced(code.replace(/^\n+|\s+$/g, ""), `{${[...classes, attributes].join(" ").trim()}}`);
}

function isFolded(options: Options): boolean {
  return [true, "show", "hide"].includes(options["code-fold"] as string);
}

function foldedCode(code: string, options: Options): string {
  const start = html`<details class="code-fold"${options["code-fold"] === "show" ? " open" : ""}>`;
  const summary = html`<summary>${nth(options["code-summary"], 0) ?? "Code"}</summary>`;
  return [fenced(start.text + summary.text, "{=html}"), listing(code, options), fenced("</details>", "{=html}")].join(
    "\n\n",
  );
}

function floatMarkdown(
  family: string,
  id: string | false | undefined,
  written: string | undefined,
  body: string,
  attributes: Attributes,
): string {
  const caption = written?.replace(/\\label\{[^{}]+\}/, "").trim();
  if (!id && !caption)
    return Object.keys(attributes).some((key) => LAYOUT.includes(key)) ? block(attributes, body) : body;
  return block(
    { id, class: family === "tbl" ? "float-table" : "float-figure", [`${family}-cap`]: caption ?? "", ...attributes },
    body,
  );
}

function size(width: number | undefined, options: Options, at: number): Attributes {
  const given = nth(options["out-width"], at)?.replace(LATEX_WIDTH, (_, share) => `${100 * Number(share || 1)}%`);
  const height = nth(options["out-height"], at);
  const fillsItsCell = LAYOUT.some((key) => key in options) || (options["fig-show"] === "hold" && given?.endsWith("%"));
  if (fillsItsCell && (!given || Number.parseFloat(given) <= 50)) return { width: given && "100%" };
  return given || height ? { width: given, height: given || height?.includes("\\") ? undefined : height } : { width };
}

/** R Markdown sets pictures side by side by making them narrow. */
function columnsFor(options: Options): Attributes {
  const { width } = size(undefined, { "out-width": options["out-width"] }, 0);
  const columns =
    options["fig-ncol"] ?? (String(width).endsWith("%") && Math.floor(100 / Number.parseFloat(String(width))));
  return Number(columns) > 1 ? { "layout-ncol": columns } : {};
}

function alignment(options: Options): unknown {
  return options["fig-align"] === "default" ? undefined : options["fig-align"];
}

/** An option may be one text for all outputs, or a list with one for each. */
function nth(option: unknown, at: number): string | undefined {
  const all = [option].flat();
  const value = all[at % all.length];
  return typeof value === "string" || typeof value === "number" ? String(value).replace(/\s+/g, " ") : undefined;
}

function attributesAmong(options: Options, keys: string[]): Attributes {
  const spelled = (value: unknown): unknown => (Array.isArray(value) ? JSON.stringify(value) : value);
  return Object.fromEntries(keys.flatMap((key) => (key in options ? [[key, spelled(options[key])]] : [])));
}

function braced(attributes: Attributes): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== false);
  const items = given.map(([name, value]) => `${name}="${String(value).replace(/(?<!\\)"/g, '\\"')}"`);
  return items.length > 0 ? `{${items.join(" ")}}` : "";
}

function block(attributes: Attributes, body: string): string {
  return `::: ${braced(attributes)}\n${body}\n\n:::`;
}

function fenced(text: string, info: string): string {
  const fence = "`".repeat((text.match(/`{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), 3));
  return `${fence}${info}\n${text}\n${fence}`;
}
