// From markdown-it's block tokens to nodes.

import type { Token } from "markdown-it";
import { labelKind } from "../labels.ts";
import { placingIn } from "../layout.ts";
import { plain } from "../nodes.ts";
import type { Block, Inline, List, NodeOf, Table } from "../tree.ts";
import { isConditional, isEverShown, onlyFormatOf } from "../visibility.ts";
import { splitAttributes, takeAttributes } from "./attributes.ts";
import { readCodeBlock } from "./code.ts";
import { buildDiv, conditionally, fenceAttributes } from "./divs.ts";
import { captions } from "./inlines.ts";
import { readHtmlBlock } from "./raw-html.ts";
import { type Build, type Excerpt, type Reader, readWithin } from "./reader.ts";
import { CAPTION_MARK } from "./tables.ts";

export function buildBlocks(tokens: Token[], firstLine: number, reader: Reader): Block[] {
  let index = 0;
  const lineOf = (token: Token): number => firstLine + (token.map?.[0] ?? 0);

  /** Reads up to the end of whatever holds the blocks, or if `isFenced` up to a closing fence. */
  function readAll(isFenced: boolean = false): Block[] {
    const nodes: Block[] = [];
    while (index < tokens.length && tokens[index].nesting >= 0) {
      if (isFenced && tokens[index].type === "colons" && !tokens[index].info) break;
      for (const node of [read(tokens[index++])].flat()) nodes.push(node);
    }
    return withConditionalSections(nodes);
  }

  function readToClose(): Block[] {
    const content = readAll();
    index++;
    return content;
  }

  function read(token: Token): Block | Block[] {
    const line = lineOf(token);
    const [excerpt, place] = [{ text: token.content, line }, reader.placeOf(line)];
    switch (token.type) {
      case "paragraph_open":
      case "runs_on": {
        index--;
        const caption = tokens[index + 3]?.type === "built" ? takeCaption() : undefined;
        return caption ? readCaptioned(caption) : readParagraph();
      }
      case "heading_open": {
        const [text, attributes] = splitAttributes(tokens[index].content);
        index += 2;
        const [level, content] = [Number(token.tag[1]), reader.inlines({ text, line })];
        return { type: "heading", level, place, ...reader.settle(attributes, line), content };
      }
      case "blockquote_open":
        return { type: "blockQuote", place, content: readToClose() };
      case "bullet_list_open":
      case "ordered_list_open":
        return readList(token);
      case "fence":
      case "code_block":
        return isSecondVersion(tokens[index - 2], token)
          ? []
          : readCodeBlock(excerpt, token.info.trim(), reader, [tokens[index - 2]?.info, tokens[index]?.info]);
      case "html_block":
        return readHtmlBlock(excerpt, reader);
      case "hr":
        return { type: "horizontalRule" };
      case "colons":
        return readFenced({ text: token.info, line });
      default: {
        const built = (token.meta?.build as Build<Block> | undefined)?.(reader, line) ?? [];
        const caption = !Array.isArray(built) && built.type === "table" && takeCaption();
        return caption ? captioned(built as Table, caption, reader) : built;
      }
    }
  }

  function takeCaption(): Excerpt | undefined {
    const text = tokens[index]?.type === "paragraph_open" ? tokens[index + 1].content : "";
    if (!CAPTION_MARK.test(text)) return undefined;
    index += 3;
    return { text, line: lineOf(tokens[index - 3]) };
  }

  /** A caption above its table. */
  function readCaptioned(caption: Excerpt): Block | Block[] {
    const token = tokens[index++];
    const built = [(token.meta?.build as Build<Block> | undefined)?.(reader, lineOf(token)) ?? []].flat();
    if (built[0]?.type === "table") return captioned(built[0], caption, reader);
    return [{ type: "paragraph", content: reader.inlines(caption) }, ...built];
  }

  /** Text and the displayed formulas that touch it are one paragraph. */
  function readParagraph(): Block | Block[] {
    const first = tokens[index];
    const texts: string[] = [];
    for (let end = first.map?.[0]; ["paragraph_open", "runs_on"].includes(tokens[index]?.type); ) {
      const { type, map, content } = tokens[index];
      if (map?.[0] !== end) break;
      texts.push(type === "runs_on" ? content.trim() : tokens[index + 1].content);
      index += type === "runs_on" ? 1 : 3;
      end = map?.[1];
    }
    const line = lineOf(first);
    const content = reader.inlines({ text: texts.join("\n"), line });
    const shown = content.filter((node) => node.type !== "text" || node.text.trim() !== "");
    if (shown.length === 0) return [];
    const pictures = shown.flatMap((node) => pictureIn(node) ?? []);
    const isLabelled = pictures.some(({ id }) => labelKind(id));
    if (pictures.length === shown.length && (isLabelled || (shown.length === 1 && captions.get(shown[0])?.length))) {
      return pictures.map((picture, at) => figure(picture, captions.get(picture) ?? [], shown[at]));
    }
    if (isLabelled) {
      reader.refuse(
        line,
        "A labelled picture must be a paragraph of its own.",
        "Put a blank line before and after it.",
        "It is shown without its caption.",
      );
    }
    return { type: first.hidden ? "plain" : "paragraph", place: reader.placeOf(line), content };
  }

  function readList(open: Token): List {
    const items: List["items"] = [];
    while (tokens[index++].type === "list_item_open") {
      const first = tokens[index + 1];
      if (first?.type === "inline") first.content = first.content.replace(/^\[ \] /, "☐ ").replace(/^\[x\] /i, "☒ ");
      items.push({ content: readToClose() });
    }
    if (open.type === "bullet_list_open") return { type: "list", items };
    const start = Number(open.attrGet("start") ?? 1);
    return { type: "list", numbering: { start, style: "1", delimiter: open.markup as "." | ")" }, items };
  }

  function readFenced(fence: Excerpt): Block | Block[] {
    if (!fence.text)
      return reader.refuse(
        fence.line,
        "This ::: closes no block.",
        "Remove it, or give it a class.",
        "It is left out.",
      );
    const given = fenceAttributes(fence, reader);
    const earlierProblems = reader.problems.length;
    const outerFormat = reader.onlyFormat;
    reader.onlyFormat ??= onlyFormatOf(given);
    const content = readWithin(reader, "div", fence.line, () => readAll(true));
    reader.onlyFormat = outerFormat;
    // A hidden block is read only for its macros.
    if (!isEverShown(given)) reader.problems.length = earlierProblems;
    if (tokens[index]?.type === "colons") index++;
    else {
      const instead = isConditional(given) ? undefined : "It runs to the end of the page.";
      reader.refuse(fence.line, "This ::: block is never closed.", "End it with a line of three colons.", instead);
    }
    return isEverShown(given) ? buildDiv(given, content, fence.line, reader) : [];
  }

  return readAll();
}

/** A table that is given in raw HTML and then in raw LaTeX, or the other way round, is one table if it says the same. */
function isSecondVersion(before: Token | undefined, token: Token): boolean {
  const formatOf = (fence?: Token): string | undefined =>
    /<table\b|\\begin\{\w*tab/.test(fence?.content ?? "")
      ? /^\{=(html|latex)\}/.exec(fence?.info.trim() ?? "")?.[1]
      : undefined;
  if (!before || new Set([formatOf(before), formatOf(token), undefined]).size < 3) return false;
  const [html, latex] = formatOf(token) === "html" ? [token, before] : [before, token];
  const seen = html.content.replace(/<style\b.*?<\/style>|<[^<>]*>|&#?\w+;/gis, " ");
  const pattern = /\d/.test(seen) ? /\d+(?:\.\d+)?/g : /\p{L}+/gu;
  const inLatex = new Set(latex.content.match(pattern));
  return (seen.match(pattern) ?? []).every((part) => inLatex.has(part));
}

/** A condition on a heading holds for its whole section. */
function withConditionalSections(blocks: Block[]): Block[] {
  const start = blocks.findIndex((block) => block.type === "heading" && isConditional(block));
  const heading = blocks[start];
  if (heading?.type !== "heading") return blocks;
  const after = blocks.slice(start + 1);
  const next = after.findIndex((block) => block.type === "heading" && block.level <= heading.level);
  const [section, rest] = next < 0 ? [after, []] : [after.slice(0, next), after.slice(next)];
  const wrapped = conditionally(heading, (plainHeading) => [plainHeading, ...withConditionalSections(section)]);
  return [...blocks.slice(0, start), wrapped, ...withConditionalSections(rest)];
}

/** The node itself, or the labelled picture that is all of a link. */
function pictureIn(node: Inline): NodeOf<"image"> | undefined {
  const [only, ...others] = node.type === "link" ? node.content : [node];
  return only?.type === "image" && others.length === 0 && (only === node || labelKind(only.id)) ? only : undefined;
}

function figure(picture: NodeOf<"image">, caption: Inline[], holder: Inline): Block {
  if (isConditional(picture)) return conditionally(picture, (shown) => figure(shown, caption, holder));
  const { id, place } = picture;
  const kind = labelKind(id)?.kind === "table" ? "table" : "figure";
  const image = { ...picture, id: undefined };
  return {
    type: "float",
    kind,
    id,
    place,
    attributes: placingIn(picture.attributes),
    caption,
    content: [plain(holder.type === "link" ? { ...holder, content: [image] } : image)],
  };
}

function captioned(table: Table, { text: written, line }: Excerpt, reader: Reader): Block {
  const [text, given] = splitAttributes(written.replace(CAPTION_MARK, ""));
  const [attributes, widths] = takeAttributes(reader.settle(given, line), "tbl-colwidths");
  const shares = widths?.match(/[\d.]+/g)?.map((percent) => Number(percent) / 100);
  const content = [{ ...table, columns: table.columns.map((column, at) => ({ ...column, width: shares?.[at] })) }];
  const caption = reader.inlines({ text, line });
  return { type: "float", kind: "table", ...attributes, place: reader.placeOf(line), caption, content };
}
