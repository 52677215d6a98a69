// tabularray, which tinytable and modelsummary write, takes a table's caption, notes, rules and spans as options.
import { printTex, splitTex, type Tex, type TexGroup } from "../../formats/tex/parse.ts";
import { inStyle, paragraph, plain } from "../nodes.ts";
import type { DraftCell, DraftRow } from "../tables/assemble.ts";
import type { Block } from "../tree.ts";
import type { LatexReader } from "./reader.ts";

/** Such as `cell{1}{2}={c=2}{halign=c}`. */
interface Setting {
  name: string;
  /** The groups before the equals sign, and those after it. */
  selectors: string[];
  values: Tex[];
}

export function readSettings(tex: Tex): Setting[] {
  const groups = (some: Tex): Tex[] =>
    some.filter((node): node is TexGroup => typeof node !== "string").map(({ content }) => content);
  return splitTex(tex, (node) => node === ",").map((setting) => {
    const at = setting.includes("=") ? setting.indexOf("=") : setting.length;
    const [key, value] = [setting.slice(0, at), setting.slice(at + 1)];
    const isBraced = printTex(value).trim().startsWith("{");
    return {
      name: /^\s*([a-z]*)/.exec(printTex(key))?.[1] ?? "",
      selectors: groups(key).map(printTex),
      values: isBraced ? groups(value) : [value],
    };
  });
}

export function settingNamed(settings: Setting[], name: string): Tex | undefined {
  const value = settings.find((setting) => setting.name === name)?.values[0];
  return value && printTex(value).trim() !== "none" ? value : undefined;
}

export function notesIn(settings: Setting[], reader: LatexReader): Block[] {
  return settings
    .filter(({ name }) => name === "note" || name === "remark")
    .map(({ name, selectors: [mark], values }) => {
      const lead = mark && [name === "note" ? inStyle("superscript", mark) : inStyle("emph", `${mark}:`), " "];
      return paragraph([lead, reader.line(values[0])]);
    });
}

/** Whether a list such as "1,3-5" has this position, from 0. */
function selects(list: string = "-", at: number, count: number): boolean {
  return list.split(",").some((range) => {
    const [from, to = from] = range.trim().replace("Z", String(count)).split("-");
    return at + 1 >= Number(from || 1) && at + 1 <= Number(to || count);
  });
}

export function applySettings(rows: DraftRow[], settings: Setting[]): void {
  const width = Math.max(...rows.map(({ cells }) => cells.length));
  for (const { name, selectors, values } of settings) {
    const texts = values.map(printTex);
    for (const [down, row] of rows.entries()) {
      const isAcross = texts.length < 2 || (selects(texts[0], 0, width) && selects(texts[0], width - 1, width));
      if (name === "hline" && selects(selectors[0], down, rows.length)) row.isRuled ||= isAcross;
      const [byRow, byColumn] = name === "column" ? ["-", selectors[0]] : selectors;
      if (!/^(cell|row|column)$/.test(name) || !selects(byRow, down, rows.length - 1)) continue;
      for (const cell of row.cells) if (selects(byColumn, cell.column, width)) setCell(cell, texts.join());
    }
  }
  // It shows nothing of a cell that another covers, where tinytable repeats the text.
  for (const [top, { cells }] of rows.entries()) {
    for (const cell of cells.filter(({ rows: down, columns }) => down * columns > 1)) {
      const covered = rows.slice(top, top + cell.rows).flatMap((row) => row.cells);
      for (const other of covered)
        if (other !== cell && other.column >= cell.column && other.column < cell.column + cell.columns)
          other.content = [];
    }
  }
}

export function setCell(cell: DraftCell, keys: string): void {
  const value = (key: string): string | undefined => new RegExp(`\\b${key}\\s*=\\s*(\\w+)`).exec(keys)?.[1];
  cell.columns = Number(value("c")) || cell.columns;
  cell.rows = Number(value("r")) || cell.rows;
  cell.align = ({ l: "left", c: "center", r: "right" } as const)[value("halign") ?? ""] ?? cell.align;
  const [only] = cell.content;
  if (only?.type !== "plain") return;
  const slanted = /itshape|textit/.test(keys) ? inStyle("emph", only.content) : only.content;
  cell.content[0] = plain(
    /preto=\{\\hspace/.test(keys) && "\u2003",
    /bfseries|textbf/.test(keys) ? inStyle("strong", slanted) : slanted,
  );
}
