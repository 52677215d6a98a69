// bookdown's additions to Markdown, in the forms that the parser reads. https://bookdown.org/yihui/bookdown/markdown-extensions-by-bookdown.html
import { THEOREMS } from "../../config/pages/bookdown.ts";
import type { WovenLine } from "./weave.ts";

const TEXT_REFERENCE = /\(ref:[\w/.-]+\)/g;
const DEFINITION = /^(\(ref:[\w/.-]+\)) +(.*)/;
const FENCE = /^[\t >]*(`{3,}|~{3,})(.*)/;
const THEOREM_BLOCK = new RegExp(String.raw`^(:::+ *\{ *\.(${Object.keys(THEOREMS).join("|")})\b[^#}]*#)(?!\w{3}-)`);
const THEOREM_REFERENCE = new RegExp(String.raw`(\\@ref\((?:${Object.values(THEOREMS).join("|")})):`, "g");

export function fromBookdown(written: WovenLine[]): WovenLine[] {
  const lines = written.map((line) => ({ ...line }));
  const prose = outsideCode(lines);
  const texts = new Map<string, string>();
  for (const [index, line] of prose.entries()) {
    const [, name, text] = DEFINITION.exec(line.text) ?? [];
    const previous = prose[index - 1]?.text ?? "";
    if (!name || previous.trim()) continue;
    const after = prose.slice(index + 1);
    const end = after.findIndex((next) => !next.text.trim() || DEFINITION.test(next.text));
    const rest = end < 0 ? after : after.slice(0, end);
    texts.set(name, [text, ...rest.map((next) => next.text)].join(" ").trim());
    for (const own of [line, ...rest]) own.text = "";
  }
  for (const line of prose) {
    // A chunk's caption stands in quotes.
    const quoted = (text: string): string => (line.text.startsWith(":::") ? text.replace(/(?<!\\)"/g, '\\"') : text);
    line.text = line.text
      .replace(TEXT_REFERENCE, (name) => quoted(texts.get(name) ?? name))
      .replace(/\(\\#((?:eq|fig):[\w/-]+)\)/g, "\\label{$1}")
      .replace(/^# \(APPENDIX\*?\).*/, "\\appendix")
      .replace(/^# \(PART\\?\*?\) */, "# ")
      .replace(THEOREM_BLOCK, (_, start, kind) => `${start}${THEOREMS[kind]}-`)
      .replace(THEOREM_REFERENCE, "$1-");
  }
  return lines;
}

/** Raw HTML and LaTeX count as prose, since a table's caption may be a text reference. */
function outsideCode(lines: WovenLine[]): WovenLine[] {
  let open: { fence: string; isRaw: boolean } | undefined;
  return lines.filter(({ text }) => {
    const [, fence, info] = FENCE.exec(text) ?? [];
    if (!fence) return !open || open.isRaw;
    if (!open) open = info.includes("`") ? undefined : { fence, isRaw: info.trim().startsWith("{=") };
    else if (fence.startsWith(open.fence) && !info.trim()) open = undefined;
    return false;
  });
}
