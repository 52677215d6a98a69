// markdown-it finds the syntax. Each rule of ours leaves a token that can build its own nodes, which it does once
// the whole page's footnotes and link definitions are known.
import type { Env, MarkdownIt, StateBlock, StateInline } from "markdown-it";
import { type Place, type Problem, UserError } from "../../core/errors.ts";
import type { Macro } from "../../formats/tex/macros.ts";
import type { Attributed, Block, Inline } from "../tree.ts";

/** Some Markdown, and the line on which it starts, counted from 0 in the text that markdown-it was given. */
export interface Excerpt {
  text: string;
  line: number;
}

/** What the rules share while they read one file. */
export interface Reader extends Env {
  blocks(excerpt: Excerpt): Block[];
  inlines(excerpt: Excerpt): Inline[];
  placeOf(line: number): Place;
  /** Notes a problem, and gives no nodes. */
  refuse(line: number, cause: string, remedy?: string, instead?: string): never[];
  /** The text at a path such as "a.b" of the file's front matter. */
  meta?(path: string): string | undefined;
  /** The attributes with their conditions decided. What has a faulty one is hidden, and the problem noted. */
  settle(given: Attributed, line: number): Attributed;
  problems: Problem[];
  macros: Macro[];
  /** Where the blocks that are being split off start. */
  firstLine: number;
  /** What holds the text that is being read, outermost first. */
  within: ("item" | "note" | "div" | "span")[];
  /** Set within a block that one format alone shows, whose raw source is then left as it is. */
  onlyFormat?: string;
  notes: Map<string, Excerpt & { isUsed?: boolean }>;
  /** The numbers of Pandoc's examples, `(@)` and `(@label)`. */
  examples: { count: number; labels: Map<string, number> };
}

export type Build<Made> = (reader: Reader, line: number) => Made | Made[];

export interface InlineMatch {
  length: number;
  build: Build<Inline>;
}

/** Adds a rule that is tried, before markdown-it's own, wherever one of the `triggers` stands. */
export function inlineRule(
  md: MarkdownIt,
  triggers: string,
  find: (state: StateInline, reader: Reader) => InlineMatch | undefined,
): void {
  md.inline.ruler.before("escape", find.name, (state, silent) => {
    const match = triggers.includes(state.src[state.pos]) && find(state, state.env as Reader);
    if (!match || state.pos + match.length > state.posMax) return false;
    // The content makes quotation marks beside it curl as they would beside a word.
    if (!silent) Object.assign(state.push("built", "", 0), { content: "x", meta: { build: match.build } });
    state.pos += match.length;
    return true;
  });
}

/** An inline rule for whatever matches a sticky pattern. */
export function patternRule(
  md: MarkdownIt,
  triggers: string,
  pattern: RegExp,
  build: (match: string[], reader: Reader, line: number) => Inline | Inline[],
): void {
  inlineRule(md, triggers, ({ src, pos }) => {
    const match = matchAt(pattern, src, pos);
    return match ? { length: match[0].length, build: (reader, line) => build(match, reader, line) } : undefined;
  });
}

/** The position of the "]" that closes the "[" at `start`, or -1. */
export function closingBracket(state: StateInline, start: number): number {
  return state.src[start] === "[" ? state.md.helpers.parseLinkLabel(state, start, false) : -1;
}

/** The lines from where a block may start to the end of whatever holds it. */
export class Lines {
  readonly #state: StateBlock;
  readonly #start: number;
  readonly #end: number;

  constructor(state: StateBlock, start: number, end: number) {
    this.#state = state;
    this.#start = start;
    this.#end = end;
  }

  /** A line, counted from 0, with the indentation that is its own. Undefined past the end. */
  at(index: number): string | undefined {
    const [state, line] = [this.#state, this.#start + index];
    if (line >= this.#end) return undefined;
    if (index > 0 && !state.isEmpty(line) && state.sCount[line] < state.blkIndent) return undefined;
    return state.getLines(line, line + 1, state.blkIndent, false);
  }

  isBlank(index: number): boolean {
    return !this.at(index)?.trim();
  }

  /** The first line from `from` on that passes the test, or else the end. */
  find(from: number, test: (text: string) => boolean): number {
    let index = from;
    for (let text = this.at(index); text !== undefined && !test(text); ) text = this.at(++index);
    return index;
  }

  slice(from: number, to: number): string[] {
    return Array.from({ length: to - from }, (_, index) => this.at(from + index) ?? "");
  }
}

export interface BlockMatch {
  /** In lines. */
  length: number;
  build?: Build<Block>;
  /** In place of `build`: inline Markdown, which is one paragraph with any text that touches it above or below. */
  runsOn?: string;
  /** What the match declares for the whole page, before any block is built. */
  declare?(reader: Reader, line: number): void;
}

/** Adds a rule that is tried before markdown-it's rule `before`. One that `interrupts` needs no blank line first. */
export function blockRule(
  md: MarkdownIt,
  { before, interrupts }: { before: string; interrupts?: boolean | "in lists" },
  find: (lines: Lines) => BlockMatch | undefined,
): void {
  const rule = (state: StateBlock, start: number, end: number, silent: boolean): boolean => {
    const reader = state.env as Reader;
    if (silent && interrupts === "in lists" && state.blkIndent === 0 && reader.within.at(-1) !== "item") return false;
    const match = state.sCount[start] - state.blkIndent < 4 && find(new Lines(state, start, end));
    if (!match || silent) return Boolean(match);
    match.declare?.(reader, reader.firstLine + start);
    state.line = start + match.length;
    const token = state.push(match.runsOn ? "runs_on" : "built", "", 0);
    Object.assign(token, { map: [start, state.line], content: match.runsOn, meta: { build: match.build } });
    return true;
  };
  md.block.ruler.before(before, find.name, rule, { alt: interrupts ? ["paragraph", "reference", "blockquote"] : [] });
}

/** Past this, each pass over the tree would run out of stack. */
const DEEPEST = 40;

/** Reads what a list's item, a footnote, a div or a span holds. */
export function readWithin<Made>(
  reader: Reader,
  holder: Reader["within"][number],
  line: number,
  read: () => Made,
): Made {
  if (reader.within.length >= DEEPEST) {
    throw new UserError({ place: reader.placeOf(line), cause: `Markup may be nested ${DEEPEST} deep at most.` });
  }
  reader.within.push(holder);
  try {
    return read();
  } finally {
    reader.within.pop();
  }
}

export function matchAt(sticky: RegExp, text: string, position: number): RegExpExecArray | null {
  sticky.lastIndex = position;
  return sticky.exec(text);
}

/** Refuses what was typed, and gives it as it stands for a page that goes on all the same. */
export function asTyped(reader: Reader, line: number, text: string, cause: string, remedy?: string): Inline[] {
  reader.refuse(line, cause, remedy, "It is shown as it was typed.");
  return [{ type: "code", text }];
}
