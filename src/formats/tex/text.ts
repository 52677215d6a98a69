/** A comment is the author's note to themselves, which a page's source must not give away. */
export function withoutTexComments(tex: string): string {
  return tex.replace(/\\.|%[^\n]*/gs, (match) => (match.startsWith("%") ? "" : match));
}

const TEXT_ESCAPES: Record<string, string> = {
  "\\": "\\textbackslash{}",
  "^": "\\textasciicircum{}",
  "~": "\\textasciitilde{}",
};

/** Text from data, as it must be written within a formula to stay text. */
export function texText(text: string): string {
  return `\\text{${text.replace(/[\\^~{}$&#%_]/g, (character) => TEXT_ESCAPES[character] ?? `\\${character}`)}}`;
}

/** A line that is only a comment goes whole, or it would be left blank and end a paragraph. */
export function withoutTexCommentLines(tex: string): string {
  return withoutTexComments(tex.replace(/^[ \t]*%.*\n/gm, ""));
}
