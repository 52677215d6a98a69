// The value of inline code is Markdown, and may stand anywhere. So it is parsed with the prose, between two marks of
// Unicode's private use, and found again in the tree. One in a comment or a hidden block is never found, or recorded.
import { type CodePage, cellsOf, type NamedCell } from "../../config/pages/read-page.ts";
import type { Place } from "../../core/errors.ts";
import { shortened } from "../../core/text.ts";
import type { Inline, Raw } from "../tree.ts";

const FIRST_MARK = 0x100000;
const END = "\u{10fffd}";
const MARKS = /[\u{100000}-\u{10fffd}]/gu;
const MARKED = /([\u{100000}-\u{10fffd}])/u;
const LONGEST_NAME = 80;

/** Text that would mean something else after a mark. */
const STARTS_BLOCK = /\n|^\s*($|#+ |[-*+>|] |:::|<|!\[|\\(begin|end|newpage|clearpage)|\$\$|```|---|-->)|\s$/;
/** Where a mark would become part of a name or an address. */
const WITHIN_SYNTAX =
  /(\]\([^)]*|<[a-z][^<>]*|\{[#.][^{}]*|\{[\w-]+=[^{}]*|@[\w:-]*|https?:\S*|\\\w*(ref|cite\w*|label|includegraphics)\S*[{(][^})]*|^[\w-]+: *)$/;
/** knitr writes a large number so, whether or not it stands in a formula. */
const BARE_POWER = /(?<![\w$\\{.])-?(?:[\d.]+\\times )?10\^\{-?\d+\}(?![$}])/g;

export interface InlineValue {
  /** The id of its page's step. */
  step: string;
  /** Its name in the record. */
  path: string;
  text: string;
  place: Place;
}

/** A value is named by its code, since its position changes with every edit. File names are left out, as they may be private. */
export function valueNames(page: CodePage): Map<NamedCell, string> {
  const counts = new Map<string, number>();
  const inline = cellsOf(page).filter(({ type }) => type === "inline");
  return new Map(
    inline.map((cell) => {
      const code = cell.code.replace(/"[^"]*"|'[^']*'/g, (text) => (/[/\\]|\w\.[a-z]\w*.$/i.test(text) ? '"…"' : text));
      const name = `${page.file}: ${shortened(code.trim().replace(/\s+/g, " "), LONGEST_NAME)}`;
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return [cell, counts.get(name) === 1 ? name : `${name} #${counts.get(name)}`];
    }),
  );
}

/** Undefined if the value cannot be marked. `before` is its line up to there. */
export function marked(text: string, index: number, before: string): string | undefined {
  if (STARTS_BLOCK.test(text) || WITHIN_SYNTAX.test(before)) return undefined;
  const isInFormula = (before.match(/(?<!\\)\$/g)?.length ?? 0) % 2 === 1;
  const shown = isInFormula || text.includes("$") ? text : text.replace(BARE_POWER, "\\ensuremath{$&}");
  return String.fromCodePoint(FIRST_MARK + index) + shown + END;
}

/**
 * Gives what was parsed from woven text with no marks, and with the places where its lines were written. `found` has the
 * values that it shows, each with the place of the node that holds it.
 */
export function unmarked<Parsed>(
  parsed: Parsed,
  values: InlineValue[],
  placeOf: (place: Place) => Place,
): { parsed: Parsed; found: InlineValue[] } {
  const found = new Map<InlineValue, Place>();
  const valueAt = (mark: string): InlineValue | undefined => values[(mark.codePointAt(0) as number) - FIRST_MARK];

  function visit(item: unknown, holder?: Place): unknown {
    if (typeof item === "string") {
      return item.replace(MARKS, (mark) => {
        const value = valueAt(mark);
        if (value && !found.has(value)) found.set(value, holder ?? value.place);
        return "";
      });
    }
    if (Array.isArray(item)) return withValueNodes(item).map((each) => visit(each, holder));
    if (typeof item !== "object" || item === null) return item;
    const { place: woven, ...fields } = item as Partial<Raw>;
    const place = woven && (found.has(made.get(item) as InlineValue) ? woven : placeOf(woven));
    const rest = Object.entries(fields).map(([key, value]) => [key, visit(value, place ?? holder)]);
    const addresses = fields.addresses?.map(({ start, end, line, ...address }) => {
      const [from, to] = [start, end].map((at) => (fields.text ?? "").slice(0, at).replace(MARKS, "").length);
      return { ...address, start: from, end: to, line: line && woven && placeOf({ ...woven, line }).line };
    });
    return { ...Object.fromEntries(rest), ...(place && { place }), ...(addresses && { addresses }) };
  }

  const made = new Map<object, InlineValue>();
  /** What lies between two marks of one list of nodes becomes a value. */
  function withValueNodes(items: Inline[]): Inline[] {
    if (!items.some((item) => item?.type === "text" && MARKED.test(item.text))) return items;
    const pieces = items.flatMap((item): Inline[] =>
      item.type === "text" ? item.text.split(MARKED).flatMap((text) => (text ? { ...item, text } : [])) : [item],
    );
    const textOf = (item: Inline): string => (item.type === "text" ? item.text : "");
    const nodes: Inline[] = [];
    for (let at = 0; at < pieces.length; at++) {
      const value = MARKED.test(textOf(pieces[at])) && valueAt(textOf(pieces[at]));
      const length = value ? pieces.slice(at).findIndex((piece) => textOf(piece) === END) : -1;
      if (!value || length < 0) nodes.push(pieces[at]);
      else {
        const { step, path, place } = value;
        const node: Inline = { type: "value", path, page: step, place, content: pieces.slice(at + 1, at + length) };
        made.set(node, value);
        found.set(value, place);
        nodes.push(node);
        at += length;
      }
    }
    return nodes;
  }

  const result = visit(parsed) as Parsed;
  return {
    parsed: result,
    found: values.flatMap((value) => (found.has(value) ? { ...value, place: found.get(value) as Place } : [])),
  };
}
