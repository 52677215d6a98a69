import type { Env, MarkdownIt, StateInline, Token } from "markdown-it";
import { SLOT_MARK, type SlotContent, type Template } from "../template.ts";

/** What the rules share while they compile one text. */
export interface Compilation extends Env, Omit<Template, "markup"> {
  /** TeX macros that earlier formulas of the page have defined. */
  macros: Record<string, string>;
}

function lineOf(token: Token): number {
  return (token.map?.[0] ?? 0) + 1;
}

export function slot(env: Env | undefined, token: Token, content: SlotContent): string {
  const count = (env as Compilation).slots.push({ ...content, line: lineOf(token) });
  return `${SLOT_MARK}${count - 1}${SLOT_MARK}`;
}

export function complain(env: Env | undefined, token: Token, cause: string, remedy?: string): string {
  (env as Compilation).problems.push({ line: lineOf(token), cause, remedy });
  return "";
}

/** Adds an inline rule that turns a match of the sticky `pattern` into a token, and that token into markup. */
export function inlineRule(
  md: MarkdownIt,
  rule: { name: string; before: string; pattern: RegExp; applies?: (state: StateInline) => boolean },
  render: (match: string[], token: Token, env: Compilation) => string,
): void {
  const { name, before, pattern, applies } = rule;
  md.inline.ruler.before(before, name, (state, silent) => {
    pattern.lastIndex = state.pos;
    const match = pattern.exec(state.src);
    if (!match || pattern.lastIndex > state.posMax || applies?.(state) === false) return false;
    if (!silent) Object.assign(state.push(name, "", 0), { content: match[0], meta: { match: [...match] } });
    state.pos += match[0].length;
    return true;
  });
  md.renderer.rules[name] = (tokens, index, _options, env) =>
    render(tokens[index].meta?.match as string[], tokens[index], env as Compilation);
}

/** markdown-it gives lines only to blocks; this gives one to every token. */
export function lines(md: MarkdownIt): void {
  function number(tokens: Token[], first: number): void {
    let line = first;
    for (const token of tokens) {
      line = token.map?.[0] ?? line;
      token.map ??= [line, line + 1];
      if (token.children) number(token.children, line);
      if (token.block) continue;
      line += /^(soft|hard)break$/.test(token.type) ? 1 : token.content.split("\n").length - 1;
    }
  }
  md.core.ruler.push("lines", ({ tokens }) => number(tokens, 0));
}
