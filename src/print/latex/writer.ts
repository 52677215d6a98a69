// LaTeX as an author would write it: its own counters, \label and \ref, amsthm and natbib.

import { citeElement } from "../../document/citations/elements.ts";
import { isForMargin, layoutRows } from "../../document/layout.ts";
import { plainText } from "../../document/nodes.ts";
import type {
  Block,
  Callout,
  Equation,
  Float,
  Heading,
  Inline,
  List,
  Located,
  Node,
  NodeOf,
  Table,
  Theorem,
} from "../../document/tree.ts";
import { rewrite, walk } from "../../document/walk.ts";
import { attributes, type Element, element, words } from "../../formats/pandoc/ast.ts";
import { braced, parseTex, printTex } from "../../formats/tex/parse.ts";
import { rewriteTex } from "../../formats/tex/rewrite.ts";
import { allNodes, type Chapter, type Manuscript, startsAppendix } from "../manuscript.ts";
import { tooWide } from "../maths/check.ts";
import { withBreaksForLatex } from "../maths/inline.ts";
import { brokenIfLong, isLongFormula } from "../maths/lines.ts";
import type { Picture, ShownPicture } from "../pictures.ts";
import { breakable, measuredText } from "../text.ts";
import { PandocWriter } from "../writer.ts";
import { bibtexKey } from "./bibliography.ts";
import { inFile } from "./files.ts";
import { floatSource, flowingSource, label, panelSource, type Standing } from "./floats.ts";
import { isTallerThanPage } from "./heights.ts";
import { type LatexPart, rawBlocks, rawInlines, withOpenEnds } from "./source.ts";
import { longTable, needsLongtable, shortTable } from "./tables.ts";
import { valueKey } from "./values.ts";

const DEEPEST_LIST = 4;
/** In characters. A longtable's caption cannot run on to the next page. */
const LONGEST_TABLE_CAPTION = 1500;

const blocks = (...pieces: LatexPart[]): Element[] => rawBlocks(pieces);
const inlines = (...pieces: LatexPart[]): Element[] => rawInlines(pieces);

/** pdfLaTeX takes no notice of Exif data, so a turned photograph is wrapped in a PDF. */
export function latexFileName({ name, type, isTurned }: Picture): string {
  return `figures/${name}.${!isTurned && (type === "png" || type === "jpg") ? type : "pdf"}`;
}

export class LatexWriter extends PandocWriter {
  /** The ids that \ref can give a number for. */
  readonly #counted = new Set<string | undefined>();
  readonly #valueKeys = new Set(this.manuscript.report.quotes.map(valueKey));
  /** LaTeX loses a footnote within a float or table, so those are held until it ends. */
  #heldNotes: Block[][] | undefined;
  #standing: Standing = "free";
  #isInAppendix = false;
  /** The number of the latest chapter, and of the one being written if it has one. */
  #chapters = 0;
  #chapter: string | undefined;

  /** What LaTeX's own counters have come to, in an article. */
  readonly #counts = new Map<string, number>();
  #listDepth = 0;
  /** That of the outermost float that is being written. */
  #outerNumber: string | undefined;

  readonly #citesInNotes: boolean;
  readonly #linestretch: number | undefined;

  constructor(manuscript: Manuscript, citesInNotes: boolean, linestretch?: number) {
    super(manuscript);
    this.#citesInNotes = citesInNotes;
    this.#linestretch = linestretch;
  }

  override body(): Element[] {
    walk(allNodes(this.manuscript), (node) => {
      if (node.type === "equation") for (const row of node.rows) this.#counted.add(row.id);
      else if (node.type !== "callout" && "id" in node && "number" in node && node.number) this.#counted.add(node.id);
    });
    return super.body();
  }

  protected chapter({ opensPart, blocks: content, isSupplement }: Chapter): Element[] {
    const [first] = content;
    this.#chapter = first?.type === "heading" && first.level === 1 ? first.number : undefined;
    return [
      ...(isSupplement ? this.pageBreak() : []),
      ...(opensPart ? blocks("\\part{", this.text(opensPart), "}\n") : []),
      ...this.blocks(content),
    ];
  }

  protected heading(node: Heading): Element[] {
    const { level, id, number, content } = node;
    const isFirstAppendix = startsAppendix(node) && !this.#isInAppendix;
    this.#isInAppendix ||= isFirstAppendix;
    const header = element("Header", [level, attributes(id, number ? [] : ["unnumbered"]), this.inlines(content)]);
    if (level > 1)
      return this.#numberedAs(`${"sub".repeat(level - (this.manuscript.isArticle ? 1 : 2))}section`, number, [header]);
    if (this.manuscript.isArticle && !startsAppendix(node)) return this.#numberedAs("section", number, [header]);
    const isSkipped = !this.manuscript.isArticle && Number(number) > ++this.#chapters;
    this.#chapters = Number(number) || this.#chapters - 1;
    return [
      ...blocks(isFirstAppendix && "\\appendix", isSkipped && `\\setcounter{chapter}{${this.#chapters - 1}}`),
      header,
    ];
  }

  /** Whether LaTeX would come to another number than the site's, as it would in a supplement, or outside any chapter of a report. */
  #isOutOfStep(counter: string, number: string | undefined): boolean {
    if (number === undefined) return false;
    if (!this.manuscript.isArticle) return !new RegExp(`^${this.#chapter}(\\.\\d+)+$`).test(number);
    if (counter.startsWith("sub")) return !/^([A-Z]+|\d+)(\.\d+)+$/.test(number);
    // Those of subequations, such as 2a, are LaTeX's own.
    if (counter === "equation") return !/^\d+[a-z]*$/.test(number);
    this.#counts.set(counter, (this.#counts.get(counter) ?? 0) + 1);
    return number !== String(this.#counts.get(counter));
  }

  #numberedAs(counter: string, number: string | undefined, written: Element[]): Element[] {
    if (!this.#isOutOfStep(counter, number)) return written;
    return [...blocks(`{\\def\\the${counter}{${number}}`), ...written, ...blocks("}")];
  }

  protected picture(picture: ShownPicture): Element[] {
    return inlines(`\\includegraphics[width=${picture.share}\\linewidth]{${latexFileName(picture)}}`);
  }

  protected equation({ layout, rows }: Equation): Element[] {
    const isNumbered = rows.some(({ number }) => number);
    const lines = rows.map(({ tex, id, tag, number }) => {
      const written = this.tex(tex);
      const formula = layout ? written : brokenIfLong(written);
      const mark =
        tag || this.#isOutOfStep("equation", number) ? ` \\tag{${number}}` : isNumbered && !number ? " \\notag" : "";
      return `${!layout && isLongFormula(written) ? `\\fitequation{${formula}}` : formula}${mark} ${label(id)}`.trim();
    });
    const environment = `${layout ?? "equation"}${isNumbered ? "" : "*"}`;
    return inlines(`\\begin{${environment}}\n${lines.join(" \\\\\n")}\n\\end{${environment}}`);
  }

  protected table(node: Table): Element[] {
    if (this.#standing === "part" || this.#standing === "fixed")
      return this.#withNotes(() => blocks(...shortTable(node, this)));
    return this.#withNotes(() =>
      needsLongtable(node)
        ? blocks(...longTable(node, this))
        : blocks("\\begin{center}\n", ...shortTable(node, this), "\n\\end{center}\n"),
    );
  }

  protected float(node: Float): Element[] {
    const { id, kind, number } = node;
    const standing = this.#standing;
    const [first, ...others] = node.content;
    const isLongTable =
      kind === "table" &&
      others.length === 0 &&
      first?.type === "table" &&
      measuredText(node.caption).length < LONGEST_TABLE_CAPTION;
    const flows =
      standing === "flowing" ||
      (standing === "free" &&
        kind !== "listing" &&
        !isLongTable &&
        isTallerThanPage(node, this.pictures, this.#linestretch));
    const outer = this.#outerNumber;
    this.#outerNumber ??= number;
    const written = flows
      ? this.#within("flowing", () => flowingSource(node, outer, this))
      : this.#within("part", () => floatSource(node, standing, this));
    this.#outerNumber = outer;
    if (standing === "part" || standing === "flowing") return written;
    const word = node.name?.slice(0, -(number?.length ?? 0)).trim();
    const isRenamed =
      number && word && node.name?.endsWith(number) && word !== this.manuscript.report.words[kind].replace("{}", "");
    const named = isRenamed ? blocks(`{\\def\\${kind}name{`, this.text(word), "}", written, "}") : written;
    const numbered = this.#numberedAs(kind, number, named);
    if (!id || kind === "listing") return numbered;
    const path = `${kind}s/${id}`;
    return [element("RawBlock", ["latex", `\\input{${path}}`]), ...inFile(`${path}.tex`, numbered)];
  }

  /** Writes what stands in a box. */
  #within(standing: Standing, write: () => LatexPart[]): Element[] {
    const outer = this.#standing;
    if (outer !== "part") this.#standing = standing;
    const written = this.#withNotes(() => blocks(...write()));
    this.#standing = outer;
    return written;
  }

  #withNotes(write: () => Element[]): Element[] {
    if (this.#heldNotes) return write();
    const notes: Block[][] = [];
    this.#heldNotes = notes;
    const written = write();
    this.#heldNotes = undefined;
    if (notes.length === 0) return written;
    const texts = notes.flatMap((content) =>
      inlines("\\stepcounter{footnote}\\footnotetext{", withOpenEnds(this.blocks(content)), "}"),
    );
    return [...written, ...blocks(texts)];
  }

  /** LaTeX nests four lists at most, so a deeper one is indented paragraphs. */
  protected override list(node: List): Element | Element[] {
    const { numbering, items } = node;
    const item = (content: Block[], at: number): LatexPart[] => [
      `\\par\\noindent\\llap{${numbering ? `${numbering.start + at}.` : "\\textbullet"}\\enspace}`,
      withOpenEnds(this.blocks(content)),
    ];
    const written =
      ++this.#listDepth <= DEEPEST_LIST
        ? super.list(node)
        : blocks(
            "\\par{\\advance\\leftskip1.5em\n",
            ...items.flatMap(({ content }, at) => item(content, at)),
            "\\par}",
          );
    this.#listDepth--;
    return written;
  }

  protected override paragraph(node: NodeOf<"paragraph" | "plain">): Element[] {
    if (!node.classes?.includes("lead")) return super.paragraph(node);
    return blocks("\\medskip\\noindent ", this.inlines(node.content), "\\par\\nopagebreak\n");
  }

  protected override div(node: NodeOf<"div">): Element[] {
    const rows = layoutRows(node);
    if (rows) {
      // The figures that still wait for room come before these, which cannot float.
      const start = `${this.#standing === "free" ? "\\FloatBarrier" : ""}\\par\\medskip${node.id ? "\\phantomsection" : ""}${label(node.id)}\n`;
      return this.#within("fixed", () => [start, ...panelSource(node, rows, this), "\\par\\medskip\n"]);
    }
    const written = node.classes?.includes("landscape")
      ? this.pictures.onTurnedPage(() => super.div(node))
      : super.div(node);
    if (isForMargin(node)) return blocks("\\begin{quote}\\footnotesize", written, "\\end{quote}\n");
    return node.classes?.includes("landscape")
      ? blocks("\\begin{onecolumnpages}\\begin{landscape}", written, "\\end{landscape}\\end{onecolumnpages}\n")
      : written;
  }

  protected override math(tex: string, kind: "InlineMath" | "DisplayMath", node: Located): Element[] {
    const broken = withBreaksForLatex(tex);
    if (broken === undefined) this.problems.push(tooWide(node.place));
    return super.math(broken ?? tex, kind, node);
  }

  protected override tex(written: string): string {
    // amssymb's \mathbb has no digits.
    const rewritten = rewriteTex(parseTex(written), (node, after) => {
      const letters = node === "\\mathbb" && after.argument();
      return letters ? [letters[0] === "1" ? "\\mathds" : node, braced(letters)] : undefined;
    });
    return super.tex(printTex(rewritten));
  }

  protected override text(text: string): Element[] {
    return this.#withBreaks(text, (piece) => super.text(piece));
  }

  protected override code(text: string): Element[] {
    return this.#withBreaks(text, (piece) => super.code(piece));
  }

  #withBreaks(text: string, write: (piece: string) => Element[]): Element[] {
    return breakable(text)
      .split("\u200b")
      .flatMap((piece, index) => inlines(index > 0 && "\\breakhere{}", write(piece)));
  }

  /** Pandoc writes \url, which breaks by itself, only for a link whose text is exactly its address. */
  protected override link(node: NodeOf<"link">): Element[] {
    return plainText(node.content) === node.url
      ? [element("Link", [attributes(), words(node.url), [node.url, ""]])]
      : super.link(node);
  }

  protected override note(node: NodeOf<"note">): Element[] {
    // The mark is numbered without stepping the counter, as a caption or a header may be set more than once.
    return this.#heldNotes ? inlines(`\\footnoteahead{${this.#heldNotes.push(node.content)}}`) : super.note(node);
  }

  protected theorem({ id, kind, name = "", number, title, content }: Theorem): Element[] {
    const environment = kind === "proof" || number ? kind : `${kind}*`;
    const own = kind === "proof" ? inlines(this.text(`${name} (`), this.inlines(title), ")") : this.inlines(title);
    const option = title.length > 0 && inlines("[{", own, "}]");
    const body = withOpenEnds(this.blocks(content));
    const written = blocks(`\\begin{${environment}}`, option, `${label(id)}\n`, body, `\n\\end{${environment}}\n`);
    return this.#numberedAs(kind, number, written);
  }

  protected callout({ id, title, content }: Callout): Element[] {
    return [
      ...blocks("\\begin{callout}{", this.inlines(title), `}${id ? `\\phantomsection${label(id)}` : ""}`),
      ...this.blocks(content),
      ...blocks("\\end{callout}\n"),
    ];
  }

  protected pageBreak(): Element[] {
    return [element("RawBlock", ["latex", "\\clearpage"])];
  }

  protected override reference(node: NodeOf<"reference">): Element[] {
    const { label: id, number, content } = node;
    if (!number || !this.#counted.has(id)) return super.reference(node);
    const shown = plainText(content);
    const at = shown.lastIndexOf(number);
    const [before, after] = [shown.slice(0, at), shown.slice(at + number.length)];
    if (before === "(" && after === ")") return inlines(`\\eqref{${id}}`);
    return inlines(this.text(before), `\\ref{${id}}`, this.text(after));
  }

  protected override citation(node: NodeOf<"citation">): Element[] {
    const items = node.items.map((item) => ({ ...item, key: bibtexKey(item.key) }));
    // natbib has no style that cites in notes, so those citations are written out.
    if (this.#citesInNotes)
      return inlines(
        this.inlines(rewrite(node.content, unlinked)),
        `\\protect\\nocite{${items.map(({ key }) => key)}}`,
      );
    return [citeElement({ ...node, items }, (nodes: Inline[]) => this.inlines(nodes))];
  }

  protected override bibliography({ content }: NodeOf<"bibliography">): Element[] {
    return content.length > 0 ? [element("RawBlock", ["latex", "\\bibliography{references}"])] : [];
  }

  protected override value(node: NodeOf<"value">): Element[] {
    const key = valueKey(node);
    return this.#valueKeys.has(key) ? inlines(`\\recount{${key}}`) : super.value(node);
  }

  protected override span(node: NodeOf<"span">): Element[] {
    return node.id ? super.span(node) : this.inlines(node.content);
  }
}

function unlinked(node: Node): Node[] | undefined {
  return node.type === "link" && node.url.startsWith("#") ? node.content : undefined;
}
