// Where Pandoc reads what CommonMark would print as it was typed.

import { slug } from "github-slugger";
import type { MarkdownIt, StateInline, Token } from "markdown-it";
import { html } from "parse5";
import { isOnThisMachine } from "../addresses.ts";
import { splitAttributes } from "./attributes.ts";
import { type InlineMatch, inlineRule, matchAt, type Reader } from "./reader.ts";

export function leniencies(md: MarkdownIt): void {
  // Strong text may end in punctuation and touch the next word, as it must in Chinese: **注意：**这是
  md.inline.State = class extends md.inline.State {
    override scanDelims(start: number, canSplitWord: boolean): ReturnType<StateInline["scanDelims"]> {
      const run = super.scanDelims(start, canSplitWord);
      const isWithinWord =
        canSplitWord && run.length === 2 && matchAt(/(?<=\p{P})..\p{L}|(?<=\p{L})..\p{P}/uy, this.src, start);
      return isWithinWord ? { ...run, can_open: true, can_close: true } : run;
    }
  };

  inlineRule(md, "<", lessThan);

  // CommonMark's readers refuse a picture that is written out as SVG. They would print a file: address as text.
  const { validateLink } = md;
  md.validateLink = (url) => url.startsWith("data:image/") || isOnThisMachine(url) || validateLink.call(md, url);

  // A file's name may hold spaces: ![](my figure.png)
  const { parseLinkDestination } = md.helpers;
  md.helpers = {
    ...md.helpers,
    parseLinkDestination(text, start, end) {
      const spaced = matchAt(/[^\s<()"']+(?: +[^\s()"']+)+(?<=\.\w+)(?= *(?:"[^"]*")?\))/y, text, start)?.[0];
      return spaced ? { ok: true, pos: start + spaced.length, str: spaced } : parseLinkDestination(text, start, end);
    },
  };
}

/** In "<LOD and >ULOQ" or "a<b and c>d", HTML would see a tag, and a browser would hide its words. */
function lessThan({ src, pos }: StateInline): InlineMatch | undefined {
  const [, name, words] = matchAt(/<([A-Za-z][A-Za-z\d]*)(\s[\w\s.:-]*)?>/y, src, pos) ?? [];
  if (!name || src.toLowerCase().includes(`</${name.toLowerCase()}`, pos)) return undefined;
  const isElement = html.getTagID(name.toLowerCase()) !== html.TAG_ID.UNKNOWN && !(name.length === 1 && words?.trim());
  return isElement ? undefined : { length: 1, build: () => ({ type: "text", text: "<" }) };
}

/** A heading's words in brackets link to it, unless a link of that name is defined. */
export function addHeadingLinks(tokens: Token[], reader: Reader): void {
  for (const [index, { type }] of tokens.entries()) {
    if (type !== "heading_open") continue;
    const [text, { id = slug(text) }] = splitAttributes(tokens[index + 1].content);
    reader.references ??= {};
    reader.references[text.replace(/\s+/g, " ").toUpperCase()] ??= { href: `#${id}`, title: "" };
  }
}
