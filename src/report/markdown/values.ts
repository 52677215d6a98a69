import type { MarkdownIt } from "markdown-it";
import { complain, inlineRule, slot } from "./env.ts";

export const VALUE = /\{\{([^{}]*)\}\}/y;

export function values(md: MarkdownIt): void {
  inlineRule(md, { name: "value", before: "escape", pattern: VALUE }, ([whole, inside], token, env) => {
    const [path, format, ...extra] = inside.split(/\\?\|/).map((part) => part.trim());
    if (!inside.startsWith("<") && path && extra.length === 0) return slot(env, token, { type: "value", path, format });
    const remedy = "Write {{ experiment.field | format }}, or {{< claims prefix >}} as a paragraph of its own.";
    return complain(env, token, `${whole} is not an inline value.`, remedy);
  });
  inlineRule(md, { name: "open_value", before: "escape", pattern: /\{\{ *[\w-]+\./y }, (_, token, env) =>
    complain(env, token, "This {{ is never closed.", "Close it with }}, or write \\{{."),
  );
}
