import { withoutTexComments } from "../../formats/tex/text.ts";

const TABULAR = /\\begin\{(tabular[*xy]?|longtable)\}.*?\\end\{\1\}/gs;

/** Authors write a table's head, and `\input` the rows that a script wrote. Those go on one line, so the rest keep theirs. */
export function withRowsInput(latex: string, read: (path: string) => string): string {
  return latex.replace(TABULAR, (tabular) =>
    withoutTexComments(tabular).replace(/\\input\{([^{}]+)\}/g, (_, path: string) =>
      withoutTexComments(read(texFileName(path))).replaceAll("\n", " "),
    ),
  );
}

export function texFileName(path: string): string {
  return /\.\w+$/.test(path) ? path : `${path}.tex`;
}
