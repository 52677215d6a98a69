// LaTeX's environments, and the commands that make blocks.

import { printTex, splitTex, type Tex } from "../../formats/tex/parse.ts";
import { TexCursor } from "../../formats/tex/rewrite.ts";
import { asBlocks, asCell, PARAGRAPH_END } from "../flow.ts";
import { kindsOf } from "../labels.ts";
import { div, inlines, inStyle, paragraph, span } from "../nodes.ts";
import type { Node } from "../tree.ts";
import { byName } from "./commands.ts";
import { caption, float, minipage, subfloat, tableNotes } from "./floats.ts";
import { texFileName } from "./input-rows.ts";
import type { LatexReader } from "./reader.ts";
import { TABULARS, tabular } from "./tabular.ts";

/** `cursor` is at the start of an environment's content, or just after a command. */
export type ReadBlock = (cursor: TexCursor, reader: LatexReader, name: string) => Node[];

const THEOREM_NAMES: Record<string, string> = {
  thm: "theorem",
  lem: "lemma",
  cor: "corollary",
  prop: "proposition",
  defn: "definition",
  rem: "remark",
};

function skip(cursor: TexCursor, count: number): void {
  cursor.token(/^\*$/);
  for (let taken = 0; taken < count; taken++) {
    while (cursor.option());
    cursor.argument();
  }
}

/** An environment that only places or sizes its content, which follows so many arguments. */
const wrapper =
  (count: number): ReadBlock =>
  (cursor, reader) => {
    if (count > 0) skip(cursor, count);
    else cursor.option(/^[a-z]$/);
    return [PARAGRAPH_END, ...reader.read(cursor.rest()), PARAGRAPH_END];
  };

/** The same, as a command. */
const box =
  (count: number): ReadBlock =>
  (cursor, reader) => {
    skip(cursor, count);
    while (cursor.option());
    return reader.read(cursor.argument() ?? []);
  };

const theorem: ReadBlock = (cursor, reader, name) => {
  const base = name.replace("*", "");
  const title = reader.line(cursor.option());
  const { label, nodes } = reader.within(undefined, cursor.rest());
  const place = reader.placeOf(`\\begin{${name}}`);
  return [
    {
      type: "theorem",
      kind: THEOREM_NAMES[base] ?? base,
      id: label,
      isNumbered: name === base,
      place,
      title,
      content: asBlocks(nodes),
    },
  ];
};

/** Each `\item`, with the mark that it gives in brackets. */
function itemsOf(tex: Tex, reader: LatexReader): { mark: Tex | undefined; nodes: Node[] }[] {
  return splitTex(tex, (node) => node === "\\item").map((item, at) => {
    const cursor = new TexCursor(item);
    return { mark: at > 0 ? cursor.option() : undefined, nodes: reader.read(cursor.rest()) };
  });
}

const list: ReadBlock = (cursor, reader, name) => {
  cursor.option();
  const [before, ...given] = itemsOf(cursor.rest(), reader);
  const items = given.map(({ mark, nodes }) => ({
    content: asCell([...inlines(mark && [inStyle("strong", reader.line(mark)), " "]), ...nodes]),
  }));
  const numbering = name === "enumerate" ? ({ start: 1, style: "1", delimiter: "." } as const) : undefined;
  return [...before.nodes, { type: "list", numbering, items }];
};

export const ENVIRONMENTS = byName<ReadBlock>({
  [TABULARS]: tabular,
  "table figure sidewaystable sidewaysfigure wrapfigure wraptable subfigure subtable": float,
  minipage,
  "tablenotes TableNotes": tableNotes,
  [[...kindsOf("theorem").filter((kind) => kind !== "algorithm"), "proof", ...Object.keys(THEOREM_NAMES)].join(" ")]:
    theorem,
  "itemize enumerate description": list,
  "quote quotation": (cursor, reader) => [{ type: "blockQuote", content: asBlocks(reader.read(cursor.rest())) }],
  landscape: (cursor, reader) => [div({ classes: ["landscape"] }, asBlocks(reader.read(cursor.rest())))],
  verbatim: (cursor) => [{ type: "codeBlock", text: printTex(cursor.rest()).replace(/^\n|\n$/g, "") }],
  comment: () => [],
  [`center centering flushleft flushright threeparttable ThreePartTable tiny scriptsize footnotesize small normalsize large
    singlespace doublespace onehalfspace samepage sloppypar knitrout`]: wrapper(0),
  "adjustbox spacing multicols": wrapper(1),
  adjustwidth: wrapper(2),
});

const heading: ReadBlock = (cursor, reader, name) => {
  const classes = cursor.token(/^\*$/) ? ["unnumbered"] : undefined;
  cursor.option();
  const content = reader.line(cursor.argument());
  const id = cursor.token(/^\\label$/) && printTex(cursor.argument() ?? []);
  if (name === "paragraph") return [PARAGRAPH_END, span({ id }, inStyle("strong", content)), ...inlines(" ")];
  return [
    { type: "heading", level: name.split("sub").length, id, classes, content, place: reader.placeOf(`\\${name}`) },
  ];
};

export const BLOCK_COMMANDS = byName<ReadBlock>({
  par: () => [PARAGRAPH_END],
  "newline linebreak tabularnewline": () => [{ type: "lineBreak" }],
  "newpage clearpage cleardoublepage pagebreak": (_, reader) => [
    reader.scope.kind ? PARAGRAPH_END : { type: "pageBreak" },
  ],
  "section subsection subsubsection paragraph": heading,
  "caption captionof subcaption": caption,
  "subfloat subfigure subtable subcaptionbox": subfloat,
  floatfoot: (cursor, reader) => [paragraph(reader.line(cursor.argument()))],
  "makecell thead shortstack specialcell pandocbounded": box(0),
  "parbox scalebox adjustbox": box(1),
  resizebox: box(2),
  label(cursor, reader) {
    const label = printTex(cursor.argument() ?? []).trim();
    reader.scope.label ??= label || undefined;
    return [];
  },
  input(cursor, reader) {
    const path = printTex(cursor.argument() ?? []).trim();
    return [
      {
        type: "shortcode",
        name: "include",
        argument: texFileName(path),
        place: reader.placeOf(path),
      },
    ];
  },
});
