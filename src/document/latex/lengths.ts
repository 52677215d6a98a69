const SHARE_OF_LINE = /^([\d.]*)\s*\\(?:(?:text|line|column|max)width|hsize)$/;

/** A length in LaTeX's terms, as a picture's attribute. */
export function lengthOf(written: string): string {
  return withShareInPercent(written.replace(/[{}\s]/g, ""));
}

/** `0.5\linewidth` gives 50%. Any other length stays as it is. */
export function withShareInPercent(length: string): string {
  return length.replace(SHARE_OF_LINE, (_, share) => `${Math.round(1000 * Number(share || 1)) / 10}%`);
}
