// A chunk's figures and tables, with the labels and captions that its options give them.
import type { Settings } from "../../config/pages/settings.ts";
import { withShareInPercent } from "../latex/lengths.ts";
import { type Attributes, attributesAmong, block, nth, type Options } from "./syntax.ts";

const LAYOUT = ["layout", "layout-ncol", "layout-nrow", "layout-align", "layout-valign"];
const CAPTION_PLACES = ["fig-cap-location", "tbl-cap-location", "cap-location"];

export type Family = "fig" | "tbl";
export type Numbering = Pick<Settings, "dialect" | "numbersCaptions">;

/** Quarto tells a figure or a table by its label. */
export function familyByLabel({ label }: Options, { dialect }: Numbering): Family | undefined {
  return dialect === "quarto" ? (/^(fig|tbl)-/.exec(String(label))?.[1] as Family | undefined) : undefined;
}

/** Gives a block for each item, or one that holds them all. */
export function asFloats(
  items: string[],
  family: Family,
  arePictures: boolean,
  options: Options,
  numbering: Numbering,
): string[] {
  const [caption, subcaptions] = [options[`${family}-cap`], options[`${family}-subcap`]];
  const id = idOf(family, options, numbering);
  const float = (name: string | undefined, text: string | undefined, body: string, more?: Attributes): string =>
    floatMarkdown(family, name, text, body, { ...attributesAmong(options, CAPTION_PLACES), ...more });
  const each = (captions: unknown): string[] =>
    items.map((item, at) => float(id && `${id}-${at + 1}`, nth(captions, at), item));
  const whole = (parts: string[]): string[] => {
    const columns = isHeld && parts.length > 1 ? columnsFor(options) : {};
    return [float(id, nth(caption, 0), parts.join("\n\n"), { ...columns, ...attributesAmong(options, LAYOUT) })];
  };

  const isHeld = numbering.dialect === "rmarkdown" && options["fig-show"] === "hold";
  if (subcaptions !== undefined && subcaptions !== false) return whole(each(subcaptions));
  // Several pictures are several figures, even under one caption.
  const areSeparate = items.length > 1 && !isHeld && (Array.isArray(caption) || (arePictures && family === "fig"));
  return areSeparate ? laidOut(each(caption), options) : whole(items);
}

export function laidOut(items: string[], options: Options): string[] {
  const layout = attributesAmong(options, LAYOUT);
  return items.length > 1 && Object.keys(layout).length > 0 ? [block(layout, items.join("\n\n"))] : items;
}

/** Of the picture at that position in its chunk. `width` is that at which it was drawn. */
export function pictureAttributes(width: number | undefined, options: Options, at: number): Attributes {
  return { "fig-alt": nth(options["fig-alt"], at), "fig-align": alignment(options), ...size(width, options, at) };
}

function idOf(family: Family, options: Options, numbering: Numbering): string | undefined {
  const label = String(options.label ?? "").replace(/[\s{}]+/g, "-");
  const caption = nth(options[`${family}-cap`], 0);
  const inCaption = /\\label\{([^{}]+)\}/.exec(caption ?? "")?.[1];
  if (inCaption || familyByLabel(options, numbering)) return inCaption ?? label;
  return numbering.numbersCaptions && family === "fig" && caption ? `fig:${label}` : undefined;
}

function floatMarkdown(
  family: Family,
  id: string | undefined,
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
  const written = nth(options["out-width"], at);
  const given = written && withShareInPercent(written);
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
