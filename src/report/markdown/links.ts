import type { Env, MarkdownIt, Token } from "markdown-it";
import { unescaped } from "../html.ts";
import { slot } from "./env.ts";

const EXTERNAL = /^([a-z][a-z\d+.-]*:|\/\/)/i;
const ADDRESS_ATTRIBUTE = /<!--.*?-->|(<[a-z][^<>]*?\s(?:href|src)=)(["'])(.*?)\2/gis;

/** Makes every internal address a slot, so that the build can check it and make it relative. */
export function links(md: MarkdownIt): void {
  const { rules } = md.renderer;
  const address = (target: string, token: Token, env?: Env): string =>
    EXTERNAL.test(target) ? target : slot(env, token, { type: "link", target });

  rules.link_open = (tokens, index, options, env, renderer) => {
    tokens[index].attrSet("href", address(String(tokens[index].attrGet("href")), tokens[index], env));
    return renderer.renderToken(tokens, index, options);
  };
  const renderImage = rules.image;
  rules.image = (tokens, index, options, env, renderer) => {
    tokens[index].attrSet("src", address(String(tokens[index].attrGet("src")), tokens[index], env));
    return renderImage(tokens, index, options, env, renderer);
  };
  rules.html_block = rules.html_inline = (tokens, index, _options, env) => {
    const { content, map } = tokens[index];
    return content.replace(ADDRESS_ATTRIBUTE, (whole, opening, quote, target, offset) => {
      // A comment is a note to the author, which the page's source should not give away.
      if (!opening) return "";
      if (EXTERNAL.test(target)) return whole;
      const line = (map?.[0] ?? 0) + content.slice(0, offset).split("\n").length - 1;
      return opening + quote + address(unescaped(target), { map: [line, line] } as Token, env) + quote;
    });
  };
}
