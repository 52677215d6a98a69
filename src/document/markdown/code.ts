import { withoutTexCommentLines } from "../../formats/tex/text.ts";
import { asLine } from "../flow.ts";
import { div, plainText, span } from "../nodes.ts";
import type { Attributed, Block, Inline, Raw } from "../tree.ts";
import { isEverShown } from "../visibility.ts";
import { parseAttributes, takeAttributes } from "./attributes.ts";
import { readHtmlTables } from "./html-tables.ts";
import { readHtml } from "./raw-html.ts";
import { asTyped, type Excerpt, type Reader } from "./reader.ts";
import { hasFloatOrTable, readLatex } from "./tex-blocks.ts";

const MOVE_CODE = "Code is run in a .qmd or .Rmd file, so give this file that ending.";
const CHUNK = /^\{\s*([a-zA-Z]\w*)(?:[\s,][^}]*)?\}/;
// knitr's `r mean(x)` and Quarto's `{python} x`, but not `r = 0.5`.
const INLINE_CHUNK = /^(?:r\s+(?![=<>*/+^~-]\s|<-|==)|\{(?:r|python|julia|ojs)\}\s+)\S/;

/** Quarto's PDF is made by LaTeX, so authors expect raw LaTeX to show in ours too. */
const IN_THE_PDF: Attributed = { classes: ["content-visible"], attributes: { "when-format": "typst" } };
/** Quarto's mark at the end of a line, which the numbered list after the code explains. */
const ANNOTATION = /((?:#|\/\/|--|%|\*|;) ?)<(\d+)>[ \t]*$/gm;

export function readCodeSpan(excerpt: Excerpt, given: Attributed, reader: Reader): Inline | Inline[] {
  const format = given.attributes?.["="];
  if (format) {
    const raw: Inline = { type: "rawInline", ...readRaw(format, excerpt, reader) };
    const earlier = reader.problems.length;
    const content = raw.format === "latex" && reader.onlyFormat !== "latex" ? asLine(readLatex(excerpt, reader)) : [];
    const isRead = reader.problems.splice(earlier).length === 0 && content.length > 0;
    return isRead ? [{ ...raw, words: plainText(content) }, span(IN_THE_PDF, content)] : raw;
  }
  if (INLINE_CHUNK.test(excerpt.text) && !given.classes) {
    const remedy = `${MOVE_CODE} To show it as code, put {.r} after it.`;
    return asTyped(
      reader,
      excerpt.line,
      excerpt.text,
      `recount does not run the inline code \`${excerpt.text}\`.`,
      remedy,
    );
  }
  return { type: "code", text: excerpt.text, ...given };
}

/** The excerpt's line is that of the opening fence, and `info` is what follows the fence. `beside` has that of the blocks next to it. */
export function readCodeBlock(
  { text: written, line }: Excerpt,
  info: string,
  reader: Reader,
  beside: string[],
): Block | Block[] {
  const [text, place] = [written.replace(/\n$/, ""), reader.placeOf(line)];
  const format = /^\{=(\w+)\}$/.exec(info)?.[1];
  if (format) return readRawBlock(format, { text, line: line + 1 }, reader, beside.includes("{=typst}"));
  const engine = CHUNK.exec(info)?.[1];
  if (engine) {
    const advice = /^(mermaid|dot|tikz)$/.test(engine)
      ? "Save the diagram as SVG or PNG, and show that picture."
      : MOVE_CODE;
    const remedy = `${advice} To show the code without running it, write \`\`\`${engine}.`;
    reader.refuse(line, `recount does not run this {${engine}} chunk.`, remedy, "Its code is shown in its place.");
    const id = /^\S*\| *label: *(fig-\S+)/m.exec(text)?.[1];
    const listing: Block = { type: "codeBlock", text: text.replace(/^\S*\| .*\n/gm, ""), place, classes: [engine] };
    const caption = reader.inlines({ text: /\| *fig-cap: *["']?(.*?)["']?$/m.exec(text)?.[1] ?? "", line });
    return id ? { type: "float", kind: "figure", id, place, caption, content: [listing] } : listing;
  }
  const language = /^(?:\{\{)?([^\s{}]+)/.exec(info)?.[1];
  const given = reader.settle(parseAttributes(/(?<!\{)\{(?!\{).*/.exec(info)?.[0] ?? ""), line);
  if (!isEverShown(given)) return [];
  const [{ id, classes = [], attributes }, caption] = takeAttributes(given, "lst-cap");
  const block: Block = {
    type: "codeBlock",
    text: language || classes.length > 0 ? text.replace(ANNOTATION, "$1($2)") : text,
    place,
    attributes,
    classes: language ? [language, ...classes] : classes,
  };
  if (caption === undefined && !id?.startsWith("lst-")) return { ...block, id };
  const content = [block];
  return { type: "float", kind: "listing", id, place, content, caption: reader.inlines({ text: caption ?? "", line }) };
}

/** A table or figure is for every format, as scripts write theirs in HTML or LaTeX without knowing where they will go. */
function readRawBlock(format: string, excerpt: Excerpt, reader: Reader, hasTypstVersion: boolean): Block | Block[] {
  const raw: Block = { type: "rawBlock", ...readRaw(format, excerpt, reader) };
  if (reader.onlyFormat === raw.format) return raw;
  if (raw.format === "html") return readHtmlTables(excerpt, reader) ?? raw;
  if (raw.format !== "latex") return raw;
  const earlier = reader.problems.length;
  const blocks = readLatex(excerpt, reader);
  const [fault] = reader.problems.splice(earlier);
  if (!fault && hasFloatOrTable(excerpt.text)) return blocks;
  if (fault && /\\begin\{|\\includegraphics/.test(raw.text) && !/has no partner/.test(fault.cause))
    return { ...raw, fault: fault.cause };
  // The arguments of a command that is not known are seldom prose.
  const words = (fault ? /(\p{L}+ ){3}/u : /\p{L}{2}/u).test(plainText(blocks)) ? plainText(blocks) : undefined;
  if (fault || !words || hasTypstVersion) return { ...raw, words };
  return [{ ...raw, words }, div(IN_THE_PDF, blocks)];
}

function readRaw(format: string, excerpt: Excerpt, reader: Reader): Raw {
  // What a page's code writes as HTML is meant for every format.
  if (format === "output") return readHtml(excerpt, reader);
  if (/^html\d?$/.test(format)) return { ...readHtml(excerpt, reader), isExplicit: !/<table\b/i.test(excerpt.text) };
  const isTex = format === "latex" || format === "tex";
  const text = isTex ? withoutTexCommentLines(excerpt.text) : excerpt.text;
  return { format: isTex ? "latex" : format, text, place: reader.placeOf(excerpt.line) };
}
