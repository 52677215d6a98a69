// Pandoc's `{#id .class name=value}`. Other braces, as in "the set {1, 2}", are prose.
import type { Attributed } from "../tree.ts";
import { looksLikeCondition } from "./conditions.ts";

const ITEM = String.raw`#[^\s{}]+|\.[\p{L}_][^\s{}]*|[\w-]+=(?:"(?:\\.|[^"\\])*"|'[^']*'|[^\s{}"']+)|-`;
const BRACED = String.raw`\{\s*(?:${ITEM})(?:,?\s+(?:${ITEM}))*\s*\}`;
const ITEMS = new RegExp(ITEM, "gu");
const TRAILING = new RegExp(String.raw`(?<!\\)${BRACED}\s*$`, "u");

export const ATTRIBUTES = new RegExp(BRACED, "uy");

export function parseAttributes(braced: string): Attributed {
  const parsed: Attributed = {};
  for (const item of braced.match(ITEMS) ?? []) {
    const [name, value] = nameAndValue(item);
    if (name === "id") parsed.id = value;
    else if (name === "class") parsed.classes = [...(parsed.classes ?? []), ...value.split(/\s+/)];
    else {
      // A condition that is given twice holds if either does.
      const earlier = looksLikeCondition(name) && parsed.attributes?.[name];
      parsed.attributes = { ...parsed.attributes, [name]: earlier ? `${earlier} ${value}` : value };
    }
  }
  return parsed;
}

function nameAndValue(item: string): [name: string, value: string] {
  if (item === "-") return ["class", "unnumbered"];
  if (item.startsWith("#")) return ["id", item.slice(1)];
  if (item.startsWith(".")) return ["class", item.slice(1)];
  const [name] = item.split("=");
  const written = item.slice(name.length + 1);
  // As in knitr's options, a comma may follow a value.
  return [name, /^["']/.test(written) ? written.slice(1, -1).replaceAll('\\"', '"') : written.replace(/,$/, "")];
}

/** Splits off the attributes that end a heading or a caption, unless they are those of a span or link within it. */
export function splitAttributes(written: string): [string, Attributed] {
  const [text, label] = splitLabel(written);
  const match = TRAILING.exec(text);
  const before = text.slice(0, match?.index);
  return match && !/(\]|\]\([^()]*\)|`)$/.test(before)
    ? [before.trimEnd(), { ...label, ...parseAttributes(match[0]) }]
    : [text, label];
}

/** Splits off LaTeX's `\label{name}`, or bookdown's `(\#tab:name)`, from a heading or a caption. */
export function splitLabel(text: string): [string, Attributed] {
  const [label, id, bookdownId] = /\s*(?<![`\\])\\label\{([^{}]+)\}|^\s*\(\\#([a-z]+:[^()\s]+)\)\s*/.exec(text) ?? [];
  return label ? [text.replace(label, ""), { id: id ?? bookdownId }] : [text, {}];
}

/** Takes the named attributes out, for a node that shows them in a way of its own. */
export function takeAttributes(from: Attributed, ...names: string[]): [Attributed, string | undefined] {
  const entries = Object.entries(from.attributes ?? {});
  const kept = entries.filter(([name]) => !names.includes(name));
  const rest = { ...from, attributes: kept.length > 0 ? Object.fromEntries(kept) : undefined };
  return [rest, entries.find(([name]) => names.includes(name))?.[1]];
}
