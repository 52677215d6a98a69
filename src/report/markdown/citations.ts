import type { MarkdownIt, StateInline } from "markdown-it";
import { type CitedItem, LABEL } from "../template.ts";
import { complain, inlineRule, slot } from "./env.ts";

// As in Pandoc, punctuation belongs to a key only between letters or digits. Chinese puts no space after one.
const LETTER = String.raw`[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d_]`;
const KEY = String.raw`(?:\{[^{}\s]+\}|${LETTER}(?:${LETTER}|[:./+-](?=${LETTER}))*)`;
// Not in an e-mail address or a URL, though "@fig-a/@fig-b" holds two references.
const AT = `(?:(?<!${LETTER}|[/.+=%])@|(?<=/)@(?=(?:eq|fig|tbl|sec)-))`;
const MENTION = new RegExp(`${AT}(${KEY})`, "uy");
const ITEM = new RegExp(`^(.*?)(-?)${AT}(${KEY})(.*)$`, "us");
const CITATION = new RegExp(String.raw`\[([^[\]]*?${AT}${KEY}[^[\]]*)\](?![(])`, "uy");

/** `@key` for a label or a source, and `[see @key, p. 3; @other]`. */
export function citations(md: MarkdownIt): void {
  const applies = (state: StateInline): boolean => state.linkLevel === 0;
  inlineRule(md, { name: "mention", before: "link", pattern: MENTION, applies }, ([, key], token, env) =>
    slot(env, token, { type: "mention", key: cleanKey(key) }),
  );
  inlineRule(md, { name: "citation", before: "link", pattern: CITATION, applies }, ([, inside], token, env) => {
    const items = inside.split(/;(?=[^;]*@)|,(?=\s*@)/).flatMap((part): CitedItem[] => {
      const [, prefix, minus, key, suffix] = ITEM.exec(part.trim()) ?? [];
      if (key) return [{ key: cleanKey(key), prefix, suffix, omitsAuthor: minus === "-" }];
      complain(env, token, `"${part.trim()}" in this citation names no source.`);
      return [];
    });
    return slot(env, token, { type: "citation", items });
  });
  inlineRule(md, { name: "lost_note", before: "autolink", pattern: /\[\^[\w-]+\](?!\()/y }, ([mark], token, env) =>
    complain(env, token, `The footnote ${mark} has no text.`, `Add a line that starts with "${mark}:".`),
  );
}

function cleanKey(key: string): string {
  const bare = key.replace(/^\{|\}$/g, "");
  const lowered = bare[0].toLowerCase() + bare.slice(1);
  return LABEL.test(lowered) ? lowered : bare;
}
