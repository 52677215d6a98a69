// The lines of an output round one of its numbers.
import type { TracedSource } from "../../audit/paper/check.ts";
import type { Output } from "../../audit/paper/outputs.ts";
import { type Content, html } from "../../formats/html.ts";

const LINES = { before: 5, after: 3 };
const WIDEST = 220;
/** In these the lines of the file itself would say little. */
const NOT_PLAIN = /\.(?:xlsx|docx|pdf|html?|ipynb|json|xml)$/i;

export class Excerpts {
  readonly #outputs: Map<string, Output>;
  readonly #texts = new Map<string, string[]>();

  constructor(outputs: Output[]) {
    this.#outputs = new Map(outputs.map((output) => [output.file, output]));
  }

  around(source: TracedSource, verdict: string): Content {
    const { file, position, found } = source;
    const { line } = position;
    if (!line || NOT_PLAIN.test(file))
      return html`<pre tabindex="0">${marked(found.row.passages.map(({ text }) => text).join("  "), source, verdict)}</pre>`;
    const lines = this.#linesOf(file);
    const first = Math.max(1, line - LINES.before);
    const near = Array.from({ length: Math.min(lines.length, line + LINES.after) - first + 1 }, (_, at) => first + at);
    const { block } = found.row;
    const head =
      block.kind === "table" ? block.columns.flatMap(({ headings }) => headings).at(-1)?.position.line : undefined;
    const headLine = head && (head === 1 ? 1 : head + found.piece.linesBefore);
    const shown = headLine && headLine < first ? [headLine, ...near] : near;
    return html`<pre tabindex="0">${shown.map((at) =>
      at === line
        ? html`<span class="line here"><i>${at}</i>${marked(lines[at - 1], source, verdict)}</span>`
        : html`<span class="line"><i>${at}</i>${lines[at - 1].slice(0, WIDEST)}</span>`,
    )}</pre>`;
  }

  #linesOf(file: string): string[] {
    if (!this.#texts.has(file)) this.#texts.set(file, String(this.#outputs.get(file)?.read()).split(/\r\n?|\n/));
    return this.#texts.get(file) as string[];
  }
}

/** The line may hold the same digits more than once. */
function marked(line: string, { number, found: { row, at } }: TracedSource, verdict: string): Content {
  const digits = number.text.replace(/^[^\d.]+/, "");
  const earlier = row.numbers
    .slice(0, at)
    .filter(({ text, position }) => text.endsWith(digits) && position.line === number.position.line).length;
  const starts = [...line.matchAll(/\d[\d,]*\.?\d*|\.\d+/g)]
    .map(({ index }) => index)
    .filter((index) => line.startsWith(digits, index) && !/\d/.test(line[index + digits.length] ?? ""));
  const start = starts[earlier] ?? starts[0];
  if (start === undefined) return line.slice(0, WIDEST);
  const from = start > WIDEST ? start - WIDEST / 4 : 0;
  return html`${from > 0 && "…"}${line.slice(from, start)}<mark class="${verdict}">${digits}</mark>${line.slice(start + digits.length, start + WIDEST)}`;
}
