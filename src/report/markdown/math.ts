import katex from "katex";
import type { MarkdownIt, StateBlock, Token } from "markdown-it";
import { html, raw } from "../html.ts";
import { type Compilation, complain, inlineRule, slot } from "./env.ts";

// Pandoc's rule, which leaves prices alone: no space inside either dollar sign, and no digit after the second.
// A currency sign in brackets, as in "Cost ($)", is left alone too.
export const INLINE_MATH = /\$(?![\s$)])((?:\\.|[^\\$`])+)(?<![\s(])\$(?!\d)/sy;
const DISPLAY_MATH = /\$\$((?:\\.|[^\\$]|\$(?!\$))+)\$\$(?:[ \t]*\{\s*#([^\s}]+)\s*\})?/sy;

export function math(md: MarkdownIt): void {
  md.block.ruler.before("fence", "display_block", displayBlock, { alt: ["paragraph", "blockquote", "list"] });
  inlineRule(md, { name: "display_math", before: "escape", pattern: DISPLAY_MATH }, ([, tex, label], token, env) => {
    if (label && !label.startsWith("eq-")) complain(env, token, `An equation's label must start with "eq-": ${label}`);
    const formula = html`<span class="scroll" tabindex="0">${raw(typeset(tex, true, token, env))}</span>`;
    const number = label && raw(slot(env, token, { type: "equation", label }));
    return html`<span class="equation"${label && html` id="${label}"`}>${formula}${number}</span>`.text;
  });
  inlineRule(md, { name: "inline_math", before: "escape", pattern: INLINE_MATH }, ([, tex], token, env) =>
    typeset(tex, false, token, env),
  );
  inlineRule(md, { name: "open_math", before: "escape", pattern: /^\$\$(?!\$)/my }, (_, token, env) =>
    complain(env, token, "This $$ is never closed.", "Close it before the next blank line, or write \\$\\$."),
  );
}

/** Keeps a displayed formula's lines together, as one that starts with "-" or "=" would begin a list or heading. */
function displayBlock(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const lineAt = (line: number): string => state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]);
  if (state.sCount[start] - state.blkIndent >= 4 || !lineAt(start).startsWith("$$")) return false;
  let last = start;
  while (!lineAt(last).includes("$$", last === start ? 2 : 0)) {
    if (++last >= end || state.isEmpty(last)) return false;
  }
  if (silent) return true;
  const content = state.getLines(start, last + 1, state.blkIndent, false).trim();
  Object.assign(state.push("inline", "", 0), { content, map: [start, last + 1], children: [] });
  state.line = last + 1;
  return true;
}

function typeset(tex: string, displayMode: boolean, token: Token, env: Compilation): string {
  try {
    return katex.renderToString(tex, {
      displayMode,
      macros: env.macros,
      globalGroup: true,
      strict: false,
      // KaTeX would show such a command in red and carry on.
      trust: ({ command }) => {
        throw new Error(`${command} is not supported`);
      },
    });
  } catch (error) {
    const { rawMessage, message, position = 0 } = error as katex.ParseError;
    const line = (token.map?.[0] ?? 0) + tex.slice(0, position).split("\n").length;
    const remedy = /\\(label|eqref|ref)\b/.test(tex)
      ? "Label an equation with $$ … $$ {#eq-name}, and refer to it as @eq-name."
      : "Correct the formula, or write \\$ for a dollar sign.";
    env.problems.push({ line, cause: `Bad TeX in "${tex.trim().slice(0, 60)}": ${rawMessage ?? message}`, remedy });
    return "";
  }
}
