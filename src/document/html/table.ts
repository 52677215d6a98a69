// A <table>, as written by hand or by kable, kableExtra, gt, tinytable, stargazer, texreg, xtable and pandas.
import type { DefaultTreeAdapterTypes as Dom } from "parse5";
import type { Place } from "../../core/errors.ts";
import { asCell, asLine, trimmed } from "../flow.ts";
import { labelKind } from "../labels.ts";
import { inlines, plain } from "../nodes.ts";
import { assembleTable, type DraftCell, type DraftRow } from "../tables/assemble.ts";
import type { Align, Block, Inline, Node } from "../tree.ts";
import { attributesOf, styleOf, textOf, withFontOf, within } from "./elements.ts";

/** bookdown's label, at the start of a caption. */
const CAPTION_LABEL = /^\s*\(\\?#([a-z]+:[^()\s]+)\)\s*/;
/** As far as browsers let a cell reach. */
const MOST_SPANNED = 1000;

type ReadChildren = (parent: Dom.Element) => Node[];

export function readTable(element: Dom.Element, read: ReadChildren, place: Place | undefined): Block[] {
  const table = assembleTable({ rows: draftRows(element, read), place });
  if (table.head.length + table.rows.length === 0) return [];
  const { label, caption } = labelled(asLine(within(element, /^caption$/).flatMap(read)));
  const { id: own } = attributesOf(element);
  const id = label ?? (labelKind(own) && own);
  if (!id && caption.length === 0) return [{ ...table, id: own }];
  return [
    { type: "float", kind: "table", id, place, caption, content: [{ ...table, id: own === id ? undefined : own }] },
  ];
}

export function labelled([first, ...rest]: Inline[]): { label?: string; caption: Inline[] } {
  const [whole, label] = (first?.type === "text" && CAPTION_LABEL.exec(first.text)) || [];
  if (!whole || first.type !== "text") return { caption: inlines(first, rest) };
  return { label, caption: trimmed(inlines(first.text.slice(whole.length), rest)) };
}

function draftRows(table: Dom.Element, read: ReadChildren): DraftRow[] {
  // A foot may be written before the body.
  const groups = [/^thead$/, /^tbody$/, /^tfoot$/].flatMap((tag) => within(table, tag));
  const lines = groups.flatMap((group) => within(group, /^tr$/));
  /** For each column, the last row that a cell from above reaches. */
  const reached: number[] = [];
  let isHead = true;
  return lines.map((line, top): DraftRow => {
    const elements = within(line, /^t[dh]$/);
    const group = line.parentNode?.nodeName;
    isHead &&= group === "thead" || (groups[0].nodeName !== "thead" && within(line, /^td$/).length === 0);
    let column = 0;
    const cells = elements.map((element) => {
      while (reached[column] >= top) column++;
      const cell = { ...draftCell(element, table, read, isHead), column };
      for (const end = column + cell.columns; column < end; column++) reached[column] = top + cell.rows - 1;
      return cell;
    });
    const isGroup = /\bgt_group_heading_row\b/.test(attributesOf(line).class ?? "");
    const isRuled =
      isGroup || hasRule(line, "top") || (top > 0 && hasRule(lines[top - 1], "bottom") && isBlank(lines[top - 1]));
    // tinytable repeats a group's name across its row, and leaves a script to join the cells.
    const isRepeated =
      !isHead &&
      "data-row" in attributesOf(elements[0] ?? line) &&
      new Set(elements.map(textOf)).size === 1 &&
      /\p{L}/u.test(textOf(line));
    return {
      cells: isRepeated ? [{ ...cells[0], columns: column }] : cells,
      isRuled,
      part: isHead ? "head" : group === "tfoot" ? "foot" : undefined,
    };
  });
}

function isBlank(line: Dom.Element): boolean {
  return textOf(line).trim() === "";
}

function hasRule(line: Dom.Element, side: "top" | "bottom"): boolean {
  const has = (element: Dom.Element): boolean => /solid|double/.test(styleOf(element)[`border-${side}`] ?? "");
  const cells = within(line, /^t[dh]$/);
  return has(line) || (cells.length > 0 && cells.every(has));
}

function draftCell(
  element: Dom.Element,
  table: Dom.Element,
  read: ReadChildren,
  isHead: boolean,
): Omit<DraftCell, "column"> {
  const { colspan, rowspan, indentlevel } = attributesOf(element);
  const [columns, rows] = [colspan, rowspan].map((count) =>
    Math.min(Math.max(Math.floor(Number(count)) || 1, 1), MOST_SPANNED),
  );
  const { color, "background-color": background, "padding-left": padding = "" } = styleOf(element);
  const depth = Number(
    indentlevel ?? /\bgt_indent_(\d)/.exec(attributesOf(element).class ?? "")?.[1] ?? /^[1-9][\d.]*em/.test(padding),
  );
  const indent = "\u2003".repeat(Math.min(depth || 0, 8));
  const content = asCell(read(element)).map((block) =>
    block.type === "plain" ? plain(indent, isHead ? block.content : withFontOf(element, block.content)) : block,
  );
  const colours = [color && `color:${color}`, background && `background-color:${background}`].filter(Boolean);
  return {
    content,
    columns,
    rows,
    align: [element, element.parentNode as Dom.Element, table].map(alignOf).find(Boolean),
    isHeader: (!isHead && element.tagName === "th") || undefined,
    attributes: background ? { style: colours.join(";") } : undefined,
  };
}

function alignOf(element: Dom.Element): Align | undefined {
  const { align, class: classes = "" } = attributesOf(element);
  const asked = styleOf(element)["text-align"] ?? align ?? /\bgt_(left|center|right)\b/.exec(classes)?.[1];
  return (["left", "center", "right"] as const).find((name) => name === asked?.toLowerCase());
}
