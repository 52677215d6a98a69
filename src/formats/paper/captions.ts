// How papers name their tables and figures.

const LEAD = "(?:(?:Supplementa[a-z]+|SUPPLEMENTA[A-Z]+|Appendix|APPENDIX|Extended Data|Online) )?";
const NUMBER = String.raw` ?(?:[A-Z]{0,3} ?[.-]?\d+(?:[.-]\d+)?[a-z]?|[IVX]+)\b`;
export const TABLE_NAME = new RegExp(String.raw`${LEAD}\b(?:e?[Tt]able|TABLE|T ABLE|Tab\.)${NUMBER}`);
const FIGURE_NAME = new RegExp(String.raw`${LEAD}\b(?:e?Figure|FIGURE|F IGURE|Fig\.|FIG\.)${NUMBER}`);
/** Unlike the verb in "Table 2 shows". */
const AFTER_NAME = /^(?:$|[.:|]| ?[-–—|(]| \p{Lu}| cont)/u;

/** The table's name, if the text is a table's caption. */
export function captionedTable(text: string): string | undefined {
  return nameAtStart(text, TABLE_NAME)?.replace(/^t ?able/i, "Table");
}

export function isCaption(text: string): boolean {
  return Boolean(nameAtStart(text, TABLE_NAME) ?? nameAtStart(text, FIGURE_NAME));
}

function nameAtStart(text: string, name: RegExp): string | undefined {
  const found = name.exec(text.slice(0, 50));
  return found?.index === 0 && AFTER_NAME.test(text.slice(found[0].length)) ? found[0] : undefined;
}
