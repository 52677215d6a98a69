/** A string of Typst's, or its `none`. */
export function quoted(text: string | undefined): string {
  if (text === undefined) return "none";
  return `"${text.replace(/["\\\p{Cc}]/gu, (sign) => `\\u{${sign.charCodeAt(0).toString(16)}}`)}"`;
}

/** Every item has its comma, without which one item alone would not be an array. */
export function typstArray(items: (string | number)[]): string {
  return `(${items.map((item) => `${item}, `).join("")})`;
}
