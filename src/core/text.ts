// Small pieces of wording and quoting.

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Text that cannot break a table's lines or steer a terminal. */
export function oneLine(text = ""): string {
  return text.replace(/\p{Cc}+/gu, " ");
}

/** Markdown in which nothing is markup, a link or a mention. */
export function codeSpan(text: string): string {
  const longestRun = Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length));
  const fence = "`".repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${text} ${fence}` : fence + text + fence;
}

/** A block of Markdown that no line of the text can end. `info` follows its first fence. */
export function codeFence(text: string, info: string): string {
  const fence = "`".repeat((text.match(/`{3,}/g) ?? []).reduce((most, { length }) => Math.max(most, length + 1), 3));
  return `${fence}${info}\n${text}\n${fence}`;
}

/** A file's path as part of an address. */
export function encodePath(path: string): string {
  return path.split("/").map(encodeURIComponent).join("/");
}

/** The first few names, and how many more there are. */
export function listed(names: string[], most = 10): string {
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

/** A regular expression that matches just this text. */
export function patternOf(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** One word of a POSIX shell, whatever it holds. */
export function shellWord(text: string): string {
  return /^[\w./=:,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** At most so many characters, the last of which shows that it was cut. */
export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most - 1)}…` : text;
}

/** Its line breaks, so a last line that has none is not counted. */
export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Breaks text at spaces into lines of at most `width` characters. A longer word gets a line of its own. */
export function wrapLines(text: string, width: number): string[] {
  return text.match(new RegExp(`\\S.{0,${Math.max(width - 1, 0)}}(?=\\s|$)|\\S+`, "g")) ?? [];
}
