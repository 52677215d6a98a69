// A tabular, as written by hand or by kable, kableExtra, gt, xtable, stargazer, esttab, texreg, fixest and pandas.
import { printTex, splitTex, type Tex, type TexNode } from "../../formats/tex/parse.ts";
import { TexCursor } from "../../formats/tex/rewrite.ts";
import { asCell, asLine } from "../flow.ts";
import { plainText } from "../nodes.ts";
import { assembleTable, type DraftCell, type DraftRow } from "../tables/assemble.ts";
import type { Node } from "../tree.ts";
import { type ColumnSpecification, readColumns } from "./columns.ts";
import { floatOf } from "./floats.ts";
import type { LatexReader } from "./reader.ts";
import { applySettings, notesIn, readSettings, setCell, settingNamed } from "./tabularray.ts";
import { refuseRounding } from "./units.ts";

export const TABULARS =
  "tabular tabularx tabulary xltabular longtable supertabular tabu longtabu tblr talltblr longtblr NiceTabular";
const HAS_WIDTH = /^(tabular[*xy]|xltabular)$/;
const ROW_END = /^\\(\\|tabularnewline$|cr$|end(first|last)?(head|foot)$)/;
const RULE = /\\(hline|toprule|midrule|bottomrule|specialrule|Xhline|hhline)\b/;

export function tabular(cursor: TexCursor, reader: LatexReader, name: string): Node[] {
  const outer = readSettings(cursor.option() ?? []);
  if (HAS_WIDTH.test(name)) cursor.argument();
  if (name.endsWith("tabu")) while (cursor.token(/^[^{]/));
  cursor.option();
  const specification = cursor.argument() ?? [];
  refuseRounding(printTex(specification));
  const inner = name.endsWith("tblr") ? readSettings(specification) : [];
  const columns = readColumns(
    printTex(
      settingNamed(inner, "colspec") ?? (name.endsWith("tblr") && specification.includes("=") ? [] : specification),
    ),
  );

  // One that runs over pages has its own caption, unless it stands in a float.
  const around = reader.scope;
  if (!around.kind) reader.scope = { kind: "table" };
  const rows = readRows(cursor.rest(), columns, reader);
  const [caption, label] = ["caption", "label"].map((key) => settingNamed(outer, key));
  if (caption) reader.scope.caption ??= reader.line(caption);
  if (label) reader.scope.label ??= printTex(label).trim();
  const own = reader.scope;
  reader.scope = around;

  if (name.endsWith("tblr")) applySettings(rows, inner);
  const cells = rows.flatMap((row) => row.cells);
  // One column with no rule only breaks a cell into lines.
  if (
    columns.length === 1 &&
    !own.caption &&
    cells.every(({ column }) => column === 0) &&
    !rows.some(({ isRuled }) => isRuled)
  )
    return cells.flatMap(({ content }, at): Node[] => [
      ...(at > 0 ? [{ type: "lineBreak" as const }] : []),
      ...content.flatMap((block): Node[] => (block.type === "plain" ? block.content : [block])),
    ]);
  const opening = `\\begin{${name}}`;
  const table = assembleTable({
    rows,
    aligns: inner.length > 0 ? [] : columns.map(({ align }) => align),
    place: reader.placeOf(opening),
  });
  const notes = [...(table.notes ?? []), ...notesIn(outer, reader)];
  const nodes = [{ ...table, notes: notes.length > 0 ? notes : undefined }];
  return own === around ? nodes : floatOf({ ...own, nodes }, reader, opening);
}

/** A longtable's repeated head and foot are kept once. */
function readRows(tex: Tex, columns: ColumnSpecification[], reader: LatexReader): DraftRow[] {
  const sections: Record<string, Tex[]> = {};
  let lines: Tex[] = [[]];
  for (const node of tex) {
    if (typeof node !== "string" || !ROW_END.test(node)) lines[lines.length - 1].push(node);
    else if (!node.startsWith("\\end")) lines.push([]);
    else [sections[node.slice(4)], lines] = [lines, [[]]];
  }
  const read = (some: Tex[] = []): DraftRow[] => some.map((line) => readRow(line, columns, reader));
  const head = read(sections.firsthead ?? sections.head).map((row): DraftRow => ({ ...row, part: "head" }));
  const isContinuation = ({ cells }: DraftRow): boolean =>
    /continue/i.test(plainText(cells.flatMap(({ content }) => content)));
  const rows = [
    ...head,
    ...read(lines),
    ...read(sections.lastfoot ?? sections.foot).filter((row) => !isContinuation(row)),
  ];
  return withLabelsRaised(rows);
}

function readRow(line: Tex, columns: ColumnSpecification[], reader: LatexReader): DraftRow {
  const texts = splitTex(line, (node) => node === "&");
  const first = printTex(texts[0]);
  const [, from, to] = /\\c(?:line|midrule)[^{]*\{(\d+)-(\d+)\}/.exec(first) ?? [];
  let column = 0;
  const cells = texts.map((text, at) => {
    const cell = { ...readCell(at === 0 ? withoutGap(text) : text, columns[column], reader), column };
    // tabularray keeps an & for each column that a cell covers.
    column += text.includes("\\SetCell") ? 1 : cell.columns;
    return cell;
  });
  return { cells: joined(cells, reader), isRuled: RULE.test(first) || (from === "1" && Number(to) >= columns.length) };
}

type JointedCell = DraftCell & { joint?: string };

/** Cells with text between them, such as a decimal point or ±, are read as one. */
function joined(cells: JointedCell[], reader: LatexReader): DraftCell[] {
  const whole: DraftCell[] = [];
  const read = (text: string): Node[] => reader.read(reader.parse(text));
  for (const [at, { joint = "", ...cell }] of cells.entries()) {
    const isLast = at === cells.length - 1;
    if (isLast && joint && cell.content.length > 0) cell.content = asCell([...asLine(cell.content), ...read(joint)]);
    const between = cells[at - 1]?.joint;
    if (between) {
      const first = whole[whole.length - 1];
      const [left, right] = [asLine(first.content), asLine(cell.content)];
      if (left.length + right.length > 0) first.content = asCell([...left, ...read(between), ...right]);
      first.columns += cell.columns;
    } else whole.push(cell);
  }
  return whole;
}

/** esttab writes the gap before a row, such as [1em], after any rule. */
function withoutGap(tex: Tex): Tex {
  const start = tex.indexOf("[");
  const isGap = /^(\s|\\[a-z]+)*\[-?[\d.]+(e[mx]|pt)\]/.test(printTex(tex));
  return isGap ? tex.toSpliced(start, tex.indexOf("]") - start + 1) : tex;
}

function readCell(
  written: Tex,
  column: ColumnSpecification | undefined,
  reader: LatexReader,
): Omit<JointedCell, "column"> {
  const cell: DraftCell = { content: [], column: 0, columns: 1, rows: 1, align: column?.align };
  let format = column;
  let keys = "";
  function unwrap(tex: Tex): Tex {
    const cursor = new TexCursor(tex);
    const kept: TexNode[] = [];
    const argument = (): string => {
      while (cursor.option());
      return printTex(cursor.argument() ?? []);
    };
    for (let node = cursor.next(); node !== undefined; node = cursor.next()) {
      if (node === "\\multicolumn") {
        cell.columns = Math.max(1, Math.floor(Number(argument())) || 1);
        [format] = readColumns(argument());
        cell.align = format?.align;
      } else if (node === "\\multirow") {
        cell.rows = Math.round(Number(argument())) || 1;
        argument();
        cursor.option();
      } else if (node === "\\SetCell") keys = `${printTex(cursor.option() ?? [])},${argument()}`;
      else kept.push(typeof node === "string" || node.open !== "{" ? node : { ...node, content: unwrap(node.content) });
    }
    return kept;
  }
  const tex = unwrap(written);
  if (tex.includes("\\input"))
    reader.refuse(
      "\\input",
      "recount cannot take a table's rows from another file.",
      "Put the table in a .tex file, and include that.",
    );
  const source = printTex(tex);
  const { font = "", areFormulas, before = "", after = "", joint } = format ?? {};
  const mark = areFormulas && /\d/.test(source) && !/\$|\\(?!ast|dagger)[a-zA-Z]/.test(source) ? "$" : "";
  const read = (text: string): Node[] => reader.read(reader.parse(text));
  cell.content = asCell(font || mark ? read(`${font} ${mark}${source}${mark}`) : reader.read(tex));
  if ((before || after) && cell.content.length > 0)
    cell.content = asCell([...read(before), ...asLine(cell.content), ...read(after)]);
  if (keys) setCell(cell, keys);
  return { ...cell, joint };
}

/** kableExtra writes a group's label in its last row, as `\multirow{-3}`. */
function withLabelsRaised(rows: DraftRow[]): DraftRow[] {
  for (const [down, { cells }] of rows.entries()) {
    for (const cell of cells.filter((each) => each.rows < 0)) {
      const top = rows[down + 1 + cell.rows]?.cells.find(({ column }) => column === cell.column);
      if (top && top !== cell && top.content.length === 0) {
        Object.assign(top, { content: cell.content, rows: -cell.rows });
        cell.content = [];
      }
      cell.rows = 1;
    }
  }
  return rows;
}
