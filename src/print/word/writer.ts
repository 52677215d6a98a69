import { figureAlign, isForMargin, layoutRows, type Panel, partRows, verticalAlign } from "../../document/layout.ts";
import { type Inlines, inlines, inStyle, paragraph, plainText, separated } from "../../document/nodes.ts";
import { isSpanningHead, spanOf } from "../../document/tables/spans.ts";
import type {
  Attributed,
  Block,
  Callout,
  Cell,
  Equation,
  Float,
  Heading,
  Inline,
  Located,
  NodeOf,
  Row,
  Table,
} from "../../document/tree.ts";
import { findAll } from "../../document/walk.ts";
import { attributes, type Element, element } from "../../formats/pandoc/ast.ts";
import { columnShares, columnWidths, splitIntoBands, sumOf, totalWidth } from "../columns.ts";
import { titleLines } from "../front.ts";
import type { Layout } from "../layout.ts";
import type { Chapter, Manuscript } from "../manuscript.ts";
import { MarkdownWriter, tableElement } from "../markdown/markdown.ts";
import { brokenIfLong } from "../maths/lines.ts";
import { asOneLine } from "../nodes.ts";
import type { Picture, ShownPicture } from "../pictures.ts";
import { cellMark } from "./cells.ts";
import { wordTex } from "./formula.ts";
import { textWidthOn } from "./reference.ts";
import { STYLE_NAMES } from "./styles.ts";

/** The characters in a line of a table, at the usual size and at the small one. */
const [LINE, SMALL_LINE] = [80, 98];
/** In CSS pixels. */
const [CELL_MARGINS, NARROWEST_PICTURE, WIDEST_PICTURE] = [24, 8, 560];

/** The characters in a line of an equation. LibreOffice sets them wide, and cuts off what does not fit. */
const FORMULA_LINE = 54;
/** Of a line, for an equation's number. */
const NUMBER_SHARE = 0.1;
const WITHOUT_RULES = attributes("", [], { "custom-style": "Layout" });

/** Word cannot be relied on to draw SVG or PDF, or to turn a photograph. */
export function wordFileName({ name, type, svg, isTurned }: Picture): string {
  return `${name}.${svg || isTurned ? "png" : type}`;
}

export class WordWriter extends MarkdownWriter {
  /** Each as the author wrote it, and as Pandoc is given it. */
  readonly formulas: ({ written: string; given: string } & Located)[] = [];
  /** Both in CSS pixels. */
  readonly #textWidth: number;
  readonly #widestPicture: number;
  /** The share of a line that the panel being written has. */
  #room = 1;

  constructor(manuscript: Manuscript, { paper, template }: Layout) {
    super(manuscript);
    this.#textWidth = textWidthOn(paper);
    // Pandoc fits a picture to the text of the author's reference document.
    this.#widestPicture = template ? Infinity : WIDEST_PICTURE;
  }

  override body(): Element[] {
    const { front, isArticle, report } = this.manuscript;
    const { authors, affiliations, notes, keywords } = titleLines(this.manuscript);
    const lines = (role: string, ...some: Inlines[]): Element[] =>
      some.flatMap((line) => (inlines(line).length > 0 ? this.styled(role, [paragraph(line)]) : []));
    return [
      ...lines("author", separated(authors, ", ")),
      ...lines("affiliation", ...affiliations, ...notes),
      ...lines("date", front.date?.text),
      ...lines("abstract-title", front.abstract.length > 0 && report.words.abstract),
      ...this.styled("abstract", front.abstract),
      ...lines("abstract", keywords),
      ...(isArticle ? [] : [...lines("contents-title", report.words.contents), ...this.#contents()]),
      ...super.body(),
    ];
  }

  /** A link to each chapter, and a field for its page. LibreOffice would not fill those in within a TOC field. */
  #contents(): Element[] {
    const chapters = this.#chapterHeadings();
    const entries = chapters.map(({ id, number, content }, index): Block => {
      const title = inlines(`${number ? `${number}\u2002` : ""}${plainText(content)}`);
      return paragraph([
        { type: "link", url: `#${id}`, content: title },
        openXml("<w:r><w:tab/></w:r>"),
        fieldStart(`PAGEREF ${bookmarkOf(index)} \\h`, "", true),
        FIELD_END,
      ]);
    });
    return this.styled("contents", entries);
  }

  #chapterHeadings(): Heading[] {
    return this.manuscript.chapters.flatMap(({ blocks: [first] }) =>
      first?.type === "heading" && first.level === 1 ? first : [],
    );
  }

  protected override heading(node: Heading): Element[] {
    const index = this.manuscript.isArticle ? -1 : this.#chapterHeadings().indexOf(node);
    const id = `w:id="${FIRST_BOOKMARK + index}"`;
    const mark = index >= 0 && openXml(`<w:bookmarkStart ${id} w:name="${bookmarkOf(index)}"/><w:bookmarkEnd ${id}/>`);
    return super.heading({ ...node, content: inlines(mark, node.content) });
  }

  protected override chapter(chapter: Chapter): Element[] {
    const startsPage = (!this.manuscript.isArticle || chapter.isSupplement) && chapter.blocks.length > 0;
    return [...(startsPage ? this.pageBreak() : []), ...super.chapter(chapter)];
  }

  protected override styled(role: string, blocks: Block[], id?: string): Element[] {
    return [element("Div", [attributes(id, [], { "custom-style": STYLE_NAMES[role] }), this.blocks(blocks)])];
  }

  /** Pandoc makes comments and tracked changes of these spans, from their attributes. */
  protected override span(node: NodeOf<"span">): Element[] {
    if (!node.classes?.some((name) => /^(comment-(start|end)|insertion|deletion)$/.test(name))) return super.span(node);
    return [element("Span", [attributes("", node.classes, node.attributes), this.inlines(node.content)])];
  }

  /** An equation is a paragraph of its own. */
  protected override paragraph(node: NodeOf<"paragraph" | "plain">): Element[] {
    if (!node.content.some(({ type }) => type === "equation")) return super.paragraph(node);
    const runs: Inline[][] = [[]];
    for (const inline of node.content) {
      if (inline.type === "equation") runs.push([inline], []);
      else runs[runs.length - 1].push(inline);
    }
    const shown = runs.filter((run) => run.some((inline) => inline.type !== "text" || inline.text.trim()));
    return shown.flatMap(([first, ...rest]) => {
      if (first.type === "equation" && first.layout !== "align" && first.rows.some(({ number }) => number))
        return this.#numbered(first);
      return element("Para", this.inlines(inlines(first.type === "text" ? first.text.trimStart() : first, rest)));
    });
  }

  /** Word has no place for an equation's number, so it stands at the margin in a table with no rules. */
  #numbered({ rows, place }: Equation): Element[] {
    const cells = rows.map(({ number, tag: _tag, ...row }) => ({
      cells: [
        paragraph(EMPTY_RUN),
        paragraph({ type: "equation", rows: [row], place }),
        paragraph([number && `(${number})`, EMPTY_RUN]),
      ].map((block) => ({ content: [block] })),
    }));
    const columns = [{ width: NUMBER_SHARE }, { width: 1 - 2 * NUMBER_SHARE }, { width: NUMBER_SHARE }];
    const write = ({ content }: Cell): Element[] => [cellMark("center"), ...this.styled("equation", content)];
    return [tableElement({ type: "table", columns, head: [], rows: cells }, write, WITHOUT_RULES)];
  }

  protected override equation(node: Equation): Element[] {
    return super.equation(
      node.layout
        ? node
        : { ...node, rows: node.rows.map((row) => ({ ...row, tex: brokenIfLong(row.tex, FORMULA_LINE) })) },
    );
  }

  /** Word breaks lines itself, and Pandoc is much quicker with one element than with one for each word. */
  protected override text(characters: string): Element[] {
    return characters ? [element("Str", characters.replace(/[ \t\n]+/g, " "))] : [];
  }

  protected override tex(written: string, { place }: Located = {}): string {
    // LibreOffice keeps the space before an equation's number only if it is text.
    const spaced = written.replaceAll("\\qquad\\text{(", "\\text{\u2003\u2003(");
    const given = super.tex(wordTex(spaced));
    this.formulas.push({ written, given, place });
    return given;
  }

  protected override picture(picture: ShownPicture): Element[] {
    const pixels =
      picture.share *
      Math.max(NARROWEST_PICTURE, picture.room * this.#textWidth - (picture.room < 1 ? CELL_MARGINS : 0));
    const [width, height] = [pixels, (pixels * picture.height) / picture.width].map(Math.round);
    const scale = Math.min(1, this.#widestPicture / width);
    const size = { width: `${(scale * width) / 96}in`, height: `${(scale * height) / 96}in` };
    return [element("Image", [attributes("", [], size), this.text(picture.alt), [wordFileName(picture), ""]])];
  }

  /** The number is a field, so that Word can list the figures and refer to them. */
  protected override floatLabel(node: Float): Inlines {
    const [, lead, count] = /^(.*?)(\d+)$/.exec(node.name ?? "") ?? [];
    if (!count) return super.floatLabel(node);
    const sequence = node.kind[0].toUpperCase() + node.kind.slice(1);
    const start = fieldStart(`SEQ ${sequence} \\r ${count}`, "<w:rPr><w:b/></w:rPr>");
    return [inStyle("strong", lead, start, count, FIELD_END, "."), " "];
  }

  protected override floatContent(node: Float): Element[] {
    return this.#panels(node, partRows(node));
  }

  protected override div(node: NodeOf<"div">): Element[] {
    const rows = layoutRows(node);
    if (rows) return [element("Div", [attributes(node.id), this.#panels(node, rows)])];
    return isForMargin(node) ? this.styled("aside", node.content, node.id) : super.div(node);
  }

  /** Each row of several panels is a table with no rules. */
  #panels(holder: Attributed, rows: Panel[][]): Element[] {
    const style = STYLE_NAMES[`${figureAlign(holder)}-figure`];
    const written = this.pictures.inPanels(rows, (block, share): Element[] => {
      if (!block) return [];
      const outer = this.#room;
      this.#room *= share;
      const elements = this.blocks([block]);
      this.#room = outer;
      const isPicture = block.type === "plot" || findAll(asOneLine([block]) ?? [], "image").length > 0;
      return isPicture
        ? [element("Div", [attributes("", [], { "custom-style": style }), [element("Para", elements[0].c)]])]
        : elements;
    });
    return rows.flatMap((row, at) => {
      if (row.length === 1) return written[at][0];
      const cells = row.map((): Cell => ({ content: [] }));
      const grid: Table = {
        type: "table",
        columns: row.map(({ share }) => ({ width: share })),
        head: [],
        rows: [{ cells }],
      };
      const mark = cellMark(verticalAlign(holder, row));
      return [
        tableElement(
          grid,
          (cell) => [
            mark,
            ...written[at][cells.indexOf(cell)],
            ...(written[at][cells.indexOf(cell)].length > 0 ? [] : this.#gap()),
          ],
          WITHOUT_RULES,
        ),
        ...this.#gap(),
      ];
    });
  }

  /** Word joins two tables that touch. */
  #gap(): Element[] {
    return this.styled("gap", [paragraph(EMPTY_RUN)]);
  }

  protected override table(node: Table): Element[] {
    const isWide = totalWidth(columnWidths(node), "least") > LINE * this.#room;
    const room = (isWide ? SMALL_LINE : LINE) * this.#room;
    const bands = splitIntoBands(node, room).map((band) => {
      const widths = columnShares(columnWidths(band), room);
      const columns = band.columns.map((column, at) => ({
        ...column,
        width: isWide ? widths[at] : (column.width ?? widths[at]),
      }));
      const write = (cell: Cell, row: Row, isHead: boolean): Element[] => {
        const line = asOneLine(cell.content);
        const shown = line ? [paragraph([isHead ? inStyle("strong", line) : line, EMPTY_RUN])] : cell.content;
        const down = band.head.indexOf(row);
        const endsHead = isHead && down + spanOf(cell).rows === band.head.length;
        const side = row.isRuled
          ? "above"
          : isHead && (endsHead || isSpanningHead(band.head, down, cell))
            ? "below"
            : isHead && "unruled";
        const share = sumOf(widths.slice(row.cells.indexOf(cell)).slice(0, spanOf(cell).columns));
        const [[content]] = this.pictures.inPanels([[{ share }]], () =>
          this.styled(isWide ? "small-cell" : "cell", shown),
        );
        return [...(side ? [cellMark(side)] : []), ...content];
      };
      return tableElement({ ...band, columns }, write);
    });
    const notes = node.notes ? this.styled("table-note", node.notes) : [];
    return bands.flatMap((band, at) => [band, ...(at === bands.length - 1 ? notes : []), ...this.#gap()]);
  }

  /** Two that touch would share one rule at their side. */
  protected override callout(node: Callout): Element[] {
    return [...super.callout(node), ...this.#gap()];
  }

  protected override bibliography({ content }: NodeOf<"bibliography">): Element[] {
    return content.flatMap((entry) =>
      entry.type === "div" ? this.styled("bibliography", entry.content, entry.id) : [],
    );
  }

  protected override pageBreak(): Element[] {
    return [element("RawBlock", ["openxml", '<w:p><w:r><w:br w:type="page"/></w:r></w:p>'])];
  }
}

/** Pandoc leaves out an empty paragraph, and with it the style. */
const EMPTY_RUN = openXml("<w:r/>");
const FIELD_END = openXml('<w:r><w:fldChar w:fldCharType="end"/></w:r>');

/** Past any that Pandoc uses. */
const FIRST_BOOKMARK = 9_000_000;

function bookmarkOf(chapter: number): string {
  return `chapter${FIRST_BOOKMARK + chapter}`;
}

function fieldStart(instruction: string, properties: string = "", isStale: boolean = false): Inline {
  const code = `<w:instrText xml:space="preserve"> ${instruction} </w:instrText>`;
  const parts = [
    `<w:fldChar w:fldCharType="begin"${isStale ? ' w:dirty="true"' : ""}/>`,
    code,
    '<w:fldChar w:fldCharType="separate"/>',
  ];
  return openXml(parts.map((part) => `<w:r>${properties}${part}</w:r>`).join(""));
}

function openXml(markup: string): Inline {
  return { type: "rawInline", format: "openxml", text: markup };
}
