/** Breaks text at spaces into lines of at most `width` characters. A longer word gets a line of its own. */
export function wrapLines(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${Math.max(width - 1, 0)}}(?=\\s|$)|\\S+`, "g")) ?? [];
}
