// A page as a tree. Each node's comment names its counterpart in Pandoc's, where that is not its own name.
// Parsing leaves out what depends on results or on other pages; a field marked "resolved" is filled in afterwards.
import type { Place } from "../core/errors.ts";
import type { Verdict } from "../core/types.ts";
import type { DrawnFigure } from "../displays/figure/value.ts";
import type { PictureEdits } from "../formats/pdf/edited-picture.ts";

export interface Located {
  /** Where it was written. Text and generated nodes have none. */
  place?: Place;
}

/** `{#id .class name=value}` */
export interface Attributed extends Located {
  id?: string;
  classes?: string[];
  attributes?: Record<string, string>;
}

export interface Numbered {
  /** Resolved: such as "2.1", or "a" for a part of a figure. */
  number?: string;
  /** Resolved: such as "Figure 2.1", in the site's language. */
  name?: string;
}

/** A page or file of the site, by its path from the site's root. */
export interface Destination {
  path: string;
  fragment?: string;
  query?: string;
}

export type Style = "emph" | "strong" | "strikeout" | "underline" | "subscript" | "superscript" | "smallCaps";

export type Inline =
  /** Str, Space and, for "\n", SoftBreak. Quotation marks and dashes are already typographic. */
  | { type: "text"; text: string }
  | { type: Style; content: Inline[] }
  | { type: "lineBreak" }
  | ({ type: "code"; text: string } & Attributed)
  /** Resolved TeX has its macros expanded and its values filled in, and no comments, labels or tags. */
  | ({ type: "math"; tex: string } & Located)
  | Equation
  /** Resolved: `to`, unless the link leaves the site. */
  | ({ type: "link"; url: string; to?: Destination; content: Inline[] } & Attributed)
  /** Resolved: `to`, whose path is a key of the report's `files`, unless the picture is on another site.
   * `edits` are LaTeX's options that turn it, trim it or pick its page. */
  | ({ type: "image"; url: string; to?: Destination; alt: string; edits?: PictureEdits } & Attributed)
  /** On the web, `tag` is the element that stands in for <span>. */
  | ({ type: "span"; tag?: string; content: Inline[] } & Attributed)
  | ({ type: "rawInline" } & Raw)
  | ({ type: "note"; content: Block[] } & Located)
  | Citation
  /** A Link to a label. Resolved: `to`, `number`, and `content`, which is "Figure 2.1", or less if `form` says so. */
  | ({ type: "reference"; label: string; form: ReferenceForm; to?: Destination; content: Inline[] } & Numbered &
      Located)
  /**
   * `{{ path | format }}`. Resolved: `content`, the `path` in its one spelling, and `to`, its provenance.
   * The value of inline code has its `page`, and its `content` from the start.
   */
  | ({ type: "value"; path: string; format?: string; page?: string; to?: Destination; content: Inline[] } & Attributed)
  /** A badge, as a Span. `content` is its words; `assumes` is set if the verdict rests on an assumption. */
  | { type: "verdict"; verdict: Verdict; assumes?: string; content: Inline[] };

/** `@eq-a` is "named", `\ref` and `[-@eq-a]` give the "number", and `\eqref` is "bracketed". */
export type ReferenceForm = "named" | "number" | "bracketed";

/** DisplayMath. Without a `layout` it has one row; with one, it is that environment of amsmath. */
export interface Equation extends Located {
  type: "equation";
  layout?: "align" | "gather";
  rows: EquationRow[];
}

export interface EquationRow extends Numbered {
  tex: string;
  id?: string;
  isNumbered: boolean;
  /** The author's own `\tag`, which is then also its `number`. */
  tag?: string;
}

/** Cite. Resolved: `content`, as the citation style sets it. */
export interface Citation extends Located {
  type: "citation";
  items: CitedItem[];
  content: Inline[];
}

export interface CitedItem {
  key: string;
  mode: "NormalCitation" | "AuthorInText" | "SuppressAuthor";
  prefix: Inline[];
  /** As in Pandoc, this starts with the locator: ", pp. 3–5". */
  suffix: Inline[];
}

export interface Raw extends Located {
  /** Such as "html", "latex", "typst" or "openxml". A writer leaves out other formats than its own. */
  format: string;
  text: string;
  /** Of HTML: the addresses in `text` that stay within the site. Resolved: each one's `to`. */
  addresses?: { start: number; end: number; url: string; line?: number; to?: Destination }[];
  /** Written as `{=html}`, and so meant for that format alone. */
  isExplicit?: boolean;
  /** Of HTML: the ids that it declares. */
  ids?: string[];
  /** Of HTML and LaTeX: the text that a reader sees. */
  words?: string;
  /** Of a figure or table in LaTeX: why the other formats cannot show it. */
  fault?: string;
}

export type Block =
  /** Para, and Plain for the text of a tight list's item. */
  | ({ type: "paragraph" | "plain"; content: Inline[] } & Attributed)
  | Heading
  /** The first class is the language. The attribute `filename` is a title to show. */
  | ({ type: "codeBlock"; text: string } & Attributed)
  | ({ type: "blockQuote"; content: Block[] } & Located)
  | List
  | ({ type: "definitionList"; items: Definition[] } & Attributed)
  | { type: "horizontalRule" }
  | Table
  /**
   * On the web, `tag` is the element that stands in for <div>, such as "details" or "section".
   * A div or span that is for some formats only keeps its class and attributes: ask `isShownIn`.
   */
  | ({ type: "div"; tag?: string; content: Block[] } & Attributed)
  | ({ type: "rawBlock" } & Raw)
  | Float
  /** A computed figure's drawing: an Image. */
  | { type: "plot"; step: string; figure: DrawnFigure }
  | Theorem
  | Callout
  /** The Div "refs". Resolved: `content`, the cited works as the citation style sets them. */
  | ({ type: "bibliography"; content: Block[] } & Located)
  | ({ type: "pageBreak" } & Located)
  /** `{{< name arguments >}}`. None is left in a resolved tree. */
  | ({ type: "shortcode"; name: "include" | "claims" | "editors-report"; argument: string } & Located);

/** Header. A page's title is not among its blocks, so levels start at 2. */
export interface Heading extends Attributed, Numbered {
  type: "heading";
  level: number;

  content: Inline[];
}

/** BulletList, or OrderedList if it has a `numbering`. */
export interface List extends Attributed {
  type: "list";
  numbering?: { start: number; style: "1" | "a" | "A" | "i" | "I"; delimiter: "." | ")" | "()" };
  items: ({ content: Block[] } & Attributed)[];
}

export interface Definition extends Attributed {
  term: Inline[];
  definitions: { content: Block[] }[];
}

export type Align = "left" | "center" | "right";

export interface Table extends Attributed {
  type: "table";
  /** Resolved: a column of numbers is aligned as "number", on the decimal point. A `width` is a share of 1. */
  columns: { align?: Align | "number"; width?: number }[];
  /** Empty if the table has no header. */
  head: Row[];
  rows: Row[];
  /** Set beneath it, in smaller type. */
  notes?: Block[];
}

export interface Row extends Attributed {
  /** One for each column. tables/spans.ts tells which span others, and which are covered. */
  cells: Cell[];
  /** Whether a rule runs above it. */
  isRuled?: boolean;
}

export interface Cell extends Attributed {
  /** Nearly always one "plain" block. */
  content: Block[];
  /** A cell of the body that names its row. */
  isHeader?: boolean;
  /** Of a cell that spans columns. */
  align?: Align;
}

/**
 * Figure, or a Table's caption. It is numbered if it has a label. The floats within a float are its parts, and
 * layout.ts reads the attributes that place them and its caption.
 */
export interface Float extends Attributed, Numbered {
  type: "float";
  kind: "figure" | "table" | "listing";
  /** One that LaTeX gave a caption has a number whatever its label. */
  isNumbered?: boolean;
  caption: Inline[];
  content: Block[];
  /** Resolved, if it shows a step of the pipeline. The links and the table of values are for the web. */
  computed?: { step: string; links: Inline[]; values?: Table };
}

/** A Div. `name` is "Theorem 2.1" or "Proof", and `title` what follows it in brackets. */
export interface Theorem extends Attributed, Numbered {
  type: "theorem";
  /** As LaTeX's environments are named: "theorem", "lemma", "definition", "proof" and so on. */
  kind: string;
  /** As for a float. */
  isNumbered?: boolean;
  title: Inline[];
  content: Block[];
}

/** A Div. Resolved: `title` is never empty. The attribute `collapse` folds it on the web. */
export interface Callout extends Attributed, Numbered {
  type: "callout";
  kind: "note" | "tip" | "warning" | "caution" | "important";
  title: Inline[];
  content: Block[];
}

export type Node = Block | Inline;
export type NodeOf<Type extends Node["type"]> = Node & { type: Type };
