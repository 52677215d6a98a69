// Just enough of TeX's grammar to find commands and their arguments.

export interface Argument {
  text: string;
  /** The position after it. */
  end: number;
}

/** Reads `{…}`, or with `open` as "[" an optional argument, after any spaces at `start`. */
export function readGroup(tex: string, start: number, open: "{" | "[" = "{"): Argument | undefined {
  const first = skipSpaces(tex, start);
  if (tex[first] !== open) return undefined;
  const close = open === "{" ? "}" : "]";
  for (let at = first + 1, depth = 0; at < tex.length; at++) {
    if (tex[at] === close && depth === 0) return { text: tex.slice(first + 1, at), end: at + 1 };
    if (tex[at] === "\\") at++;
    else if (tex[at] === "{") depth++;
    else if (tex[at] === "}") depth--;
  }
  return undefined;
}

/** Reads a group, a command or one character, as a macro takes its argument. */
export function readArgument(tex: string, start: number): Argument | undefined {
  const first = skipSpaces(tex, start);
  if (tex[first] === "{") return readGroup(tex, first);
  const token = matchAt(/\\[a-zA-Z]+|\\?[^}]/suy, tex, first)?.[0];
  return token === undefined ? undefined : { text: token, end: first + token.length };
}

export function matchAt(sticky: RegExp, text: string, position: number): RegExpExecArray | null {
  sticky.lastIndex = position;
  return sticky.exec(text);
}

function skipSpaces(tex: string, start: number): number {
  return start + (matchAt(/\s*/y, tex, start)?.[0].length ?? 0);
}

/** Offers each command's name to `replace`, with the position after it. An answer stands for all up to its `end`. */
export function replaceCommands(tex: string, replace: (name: string, end: number) => Argument | undefined): string {
  const command = /\\([a-zA-Z]+|.)/gs;
  let [result, copied] = ["", 0];
  for (let match = command.exec(tex); match; match = command.exec(tex)) {
    const replacement = replace(match[1], command.lastIndex);
    if (!replacement) continue;
    result = joinTex(joinTex(result, tex.slice(copied, match.index)), replacement.text);
    copied = command.lastIndex = replacement.end;
  }
  return joinTex(result, tex.slice(copied));
}

/** Keeps a command at the end of one piece apart from a letter at the start of the next. */
export function joinTex(before: string, after: string): string {
  return /^[a-zA-Z]/.test(after) && /\\[a-zA-Z]+$/.test(before.slice(-40)) ? `${before} ${after}` : before + after;
}

/** A comment is the author's note to themselves, which a page's source must not give away. */
export function withoutTexComments(tex: string): string {
  return tex.replace(/\\.|%[^\n]*/gs, (match) => (match.startsWith("%") ? "" : match));
}

/** Splits at each `\\` that is in no group and no inner environment. */
export function splitRows(tex: string): string[] {
  const rows: string[] = [];
  let [start, depth] = [0, 0];
  for (const { 0: token, index } of tex.matchAll(/\\\\\*?(?:\[[^\]]*\])?|\\(?:begin|end)\b|\\.|[{}]/gs)) {
    if (token === "{" || token === "\\begin") depth++;
    else if (token === "}" || token === "\\end") depth--;
    else if (token.startsWith("\\\\") && depth === 0) {
      rows.push(tex.slice(start, index));
      start = index + token.length;
    }
  }
  return [...rows, tex.slice(start)].filter((row) => row.trim() !== "");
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
