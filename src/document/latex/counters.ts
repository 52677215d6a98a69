// The commands with which LaTeX's authors number a supplement's figures and tables.

const KIND = "figure|table|equation|section";
const NUMBERING = String.raw`\\(?:renewcommand\*?|def)\s*\{?\\the(?<prefixed>${KIND})\}?\s*\{+(?<prefix>(?:\\thesection|[^\\{}])*)\\arabic\{\w+\}\}+`;
const NAMING = String.raw`\\(?:renewcommand\*?|def)\s*\{?\\(?<named>figure|table)name\}?\s*\{(?<word>[^\\{}]*)\}`;
const COUNTING = String.raw`\\setcounter\{(?<counted>${KIND})\}\{(?<count>\d+)\}`;
const BY_SECTION = String.raw`\\(?:counterwithin|numberwithin)\{(?<divided>${KIND})\}\{section\}`;
const CHANGE = new RegExp([NUMBERING, NAMING, COUNTING, BY_SECTION].join("|"), "g");

/** Whether text starts with such a command, in a form that can be read or not. */
export const STARTS_COUNTER_CHANGE = new RegExp(
  String.raw`^(?:\\(?:renewcommand\*?|def)\s*\{?\\(?:the(?:${KIND})|(?:figure|table)name)\b|${COUNTING}|${BY_SECTION})`,
);

/** What authors define `\beginsupplement` as. */
export const USUAL_SUPPLEMENT = ["figure", "table"]
  .map((kind) => `\\setcounter{${kind}}{0}\\renewcommand{\\the${kind}}{S\\arabic{${kind}}}`)
  .join("");

export interface CounterChange {
  kind: string;
  /** What stands before the count. `\thesection` in it stands for the section's number. */
  prefix?: string;
  /** In place of "Figure". */
  word?: string;
  count?: number;
}

export function counterChanges(tex: string): CounterChange[] {
  return [...tex.matchAll(CHANGE)].map(
    ({ groups: { prefixed, prefix, named, word, counted, count, divided } = {} }) => {
      if (counted) return { kind: counted, count: Number(count) };
      return named
        ? { kind: named, word: word.replaceAll("~", "\u00a0") }
        : { kind: prefixed ?? divided, prefix: prefix ?? "\\thesection." };
    },
  );
}

export function withoutCounterChanges(tex: string): string {
  return tex.replace(CHANGE, "");
}

export function onlyCounterChanges(tex: string): string {
  return tex.match(CHANGE)?.join("") ?? "";
}
