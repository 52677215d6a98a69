import type { MarkdownIt } from "markdown-it";
import { SLOT_MARK } from "../template.ts";
import { INLINE_MATH } from "./math.ts";
import { VALUE } from "./values.ts";

const SPAN = new RegExp(String.raw`\\.|${INLINE_MATH.source}|${VALUE.source}`, "g");

/** Hides each "|" in a formula or an inline value while blocks are parsed, so that it cannot split a table's cell. */
export function pipes(md: MarkdownIt): void {
  const hide = (span: string): string => (span.startsWith("\\") ? span : span.replaceAll("|", SLOT_MARK));
  md.core.ruler.before("block", "hide_pipes", (state) => {
    state.src = state.src.replace(/^.*\|.*$/gm, (line) => line.replace(SPAN, hide));
  });
  md.core.ruler.after("block", "restore_pipes", ({ tokens }) => {
    for (const token of tokens) token.content = token.content.replaceAll(SLOT_MARK, "|");
  });
}
