import MarkdownIt from "markdown-it";
import container from "markdown-it-container";
import footnote from "markdown-it-footnote";
import type { Template } from "../template.ts";
import { Blocks } from "./blocks.ts";
import { citations } from "./citations.ts";
import { type Compilation, lines } from "./env.ts";
import { links } from "./links.ts";
import { math } from "./math.ts";
import { pipes } from "./pipes.ts";
import { values } from "./values.ts";

const md = new MarkdownIt({ html: true, typographer: true })
  // It would turn "(c)" into a copyright sign.
  .disable("replacements")
  .use(footnote)
  .use(container, "div", { validate: (info: string) => info.trim() !== "" })
  .use(math)
  .use(values)
  .use(citations)
  .use(pipes)
  .use(links)
  .use(lines);

const { rules } = md.renderer;
rules.rendered = (tokens, index) => tokens[index].content;
rules.text = (tokens, index) =>
  md.utils.escapeHtml(
    tokens[index].content.replace(/(?<!-)---(?!-)/g, "—").replace(/(?<=\w)--(?=\w)|(?<= )--(?= )/g, "–"),
  );
rules.footnote_caption = (tokens, index) => String(Number(tokens[index].meta?.id) + 1);
for (const name of ["fence", "code_block"]) {
  const render = rules[name];
  // A box that scrolls must be reachable by keyboard.
  rules[name] = (...args) => render(...args).replace("<pre", '<pre tabindex="0"');
}

/** Compiles a page, or with `isInline` a phrase such as a column's heading. */
export function compileMarkdown(source: string, isInline: boolean): Template {
  const env: Compilation = { slots: [], problems: [], macros: {} };
  const text = source.replace(/\r\n?/g, "\n");
  const markup = isInline ? md.renderInline(text.trim(), env) : new Blocks(md, env, text).render(md.parse(text, env));
  return { markup, slots: env.slots, problems: env.problems };
}
