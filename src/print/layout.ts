import type { PaperSize } from "../config/paper-sizes.ts";
import type { NamedFile } from "../config/print.ts";
import type { LineOptions } from "../document/latex/lines.ts";

/** What an author chooses of a manuscript's looks. */
export interface Layout extends LineOptions {
  paper: PaperSize;
  /** A Typst template, a Pandoc template for LaTeX or Word's reference document. */
  template?: NamedFile;
  /** Whether another format is being made at the same time. If not, Pandoc gives up its memory to Typst. */
  keepsPandoc?: boolean;
}
