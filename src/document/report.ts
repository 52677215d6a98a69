// A report in which every label, value, citation and link is resolved. Writers take it from here.

import type { Place, Problem } from "../core/errors.ts";
import type { Files } from "../core/folder.ts";
import type { Quoted } from "../runner/look-up.ts";
import type { Output } from "../runner/pages/result.ts";
import type { Blinding } from "./blind/giveaways.ts";
import type { CitationOptions } from "./citations/format.ts";
import type { LineOptions } from "./latex/lines.ts";
import type { Block, Inline, Numbered } from "./tree.ts";

export interface Report {
  title: string;
  lang: string;
  /** Set if it is for blind review. */
  blinding?: Blinding;
  /** The words that recount adds, in that language, by keys such as "figure", "theorem", "abstract" and "contents". */
  words: Record<string, string>;
  /** In reading order, without drafts. The first is the index, whose front matter is the report's. */
  pages: Page[];
  /** What pages show or link to, such as pictures and tables as CSV, by path in the site. */
  files: Files;
  /** Every computed value in the text, in reading order. */
  quotes: Quote[];
  /** The figures and tables of the pipeline that pages show. */
  displays: Display[];
  /** The files that pages show, include or link to, other than the Markdown that the author wrote. */
  shownFiles: ShownFile[];
  /** What the code of pages printed or drew in them. */
  shownOutputs: ShownOutput[];
  citationOptions: CitationOptions;
  /** What the author should know, though it stops nothing. */
  warnings: Problem[];
}

/** A page's `number` and `name`, such as "Chapter 2" or "Appendix A", are set if it is a numbered chapter. */
export interface Page extends Numbered {
  /** From the project's root. A generated page's file need not exist. */
  file: string;
  /** In the site, such as "thesis/tables.html". */
  path: string;
  part?: string;
  /**
   * Set if recount writes the page, or all of it that follows the author's introduction.
   * The pipeline and search pages are filled in only on the web.
   */
  generated?: "audit" | "pipeline" | "references" | "search";
  isAppendix: boolean;
  isSupplement?: boolean;
  /** Those of the first page hold for the manuscript. */
  lines?: LineOptions;
  /** The title's id. */
  id: string;
  title: Inline[];
  front: FrontMatter;
  blocks: Block[];
}

export interface FrontMatter {
  subtitle: Inline[];
  authors: Author[];
  /** Each once, in order of first mention. */
  affiliations: Affiliation[];
  /** `text` is for readers; `iso`, such as "2024-03-01", is set if the date is one. */
  date?: { text: string; iso?: string };
  modified?: { text: string; iso?: string };
  abstract: Block[];
  keywords: string[];
  description?: string;
  doi?: string;
  /** A note on the title, such as who paid for the work. */
  thanks: Inline[];
}

export interface Author {
  name: Inline[];
  /** Positions in the front matter's `affiliations`, from 0. */
  affiliations: number[];
  orcid?: string;
  email?: string;
  url?: string;
  isCorresponding: boolean;
  isEqualContributor: boolean;
  note: Inline[];
}

export interface Affiliation {
  /** Department, institution and address, as one line. */
  text: string;
  url?: string;
}

/** A computed value where a page quotes it, in prose or in a formula. */
export interface Quote extends Quoted {
  format?: string;
  /** As the reader sees it, in plain text. */
  shown: string;
  /** As it stands in a formula. */
  tex: string;
  place: Place;
}

export interface Display extends Numbered {
  /** The step's id. */
  step: string;
  label: string;
  place: Place;
}

export interface ShownFile {
  /** From the project's root. */
  path: string;
  bytes: Buffer;
  place?: Place;
}

export interface ShownOutput {
  /** The id of the page whose code gave it. */
  step: string;
  /** The chunk's label, as a rule. */
  name: string;
  place: Place;
  outputs: Output[];
}
