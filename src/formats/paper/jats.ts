// An article in JATS, the XML of journals and PubMed Central. Its tables are HTML's, so it is read as a web page is.
import { UserError } from "../../core/errors.ts";
import { toHtml } from "../html.ts";
import type { Block } from "../numbers/blocks.ts";
import { htmlBlocks } from "../numbers/files/html.ts";
import { wholeFile } from "../numbers/files/origin.ts";
import { elementsIn, parseXml, textIn, type XmlElement } from "../numbers/files/xml.ts";

const KEPT = /^(?:table|thead|tbody|tfoot|tr|td|th|sup|sub)$/;
const INLINE =
  /^(?:italic|bold|sc|underline|monospace|roman|xref|ext-link|uri|email|named-content|styled-content|inline-formula|alternatives|abbrev|math|m(?!ix|ed|on|et)[a-z]+|label)$/;
/** What the journal says about the article, what only repeats its text, and the reviews and notebooks that go with it. */
const NOT_TEXT = /^(?:journal-meta|object-id|annotation|tex-math|processing-meta|sub-article|response)$/;
const IN_FRONT = /^(?:title-group|abstract|trans-abstract)$/;

export function jatsBlocks(source: string, file: string): Block[] {
  const article = findArticle(parseXml(source, file));
  if (!article) {
    throw new UserError({
      place: { file },
      cause: "The XML is no JATS article.",
      remedy: "Give the paper as PDF, Word, LaTeX, Markdown or HTML.",
    });
  }
  let page = "";
  let line = 1;

  function write(node: XmlElement | string, parent: XmlElement): void {
    if (typeof node === "string") {
      page += toHtml(node);
      line += node.split("\n").length - 1;
      return;
    }
    // Each number keeps its line.
    page += `<!--${"\n".repeat(Math.max(0, node.line - line))}-->`;
    line = Math.max(line, node.line);
    const isOnlyForm = node.name === "tex-math" && elementsIn(parent, "math").length === 0;
    if ((NOT_TEXT.test(node.name) && !isOnlyForm) || (parent.name === "article-meta" && !IN_FRONT.test(node.name)))
      return;
    const [open, close] = tagsOf(node, parent);
    page += open;
    for (const child of node.children)
      write(
        isOnlyForm
          ? textIn(child)
              .replace(/.*\\begin\{document\}|\\end\{document\}|\$/gs, "")
              .replace(/\s+/g, " ")
          : child,
        node,
      );
    page += close;
  }

  write(article, article);
  return htmlBlocks(page, wholeFile(file));
}

function findArticle(element: XmlElement): XmlElement | undefined {
  return element.name === "article" ? element : elementsIn(element).map(findArticle).find(Boolean);
}

function tagsOf({ name, attributes }: XmlElement, parent: XmlElement): [string, string] {
  if (KEPT.test(name)) {
    const spans = ["colspan", "rowspan"].map((key) => (attributes[key] ? ` ${key}="${Number(attributes[key])}"` : ""));
    return [`<${name}${spans.join("")}>`, `</${name}>`];
  }
  if (name === "tex-math") return ["\\(", "\\)"];
  if (name === "ref-list") return ["<h2>References</h2><div>", "</div>"];
  if (name === "ref") return ["<p>", "</p>"];
  if (name === "xref" && /^(?:bibr|fn|table-fn)$/.test(attributes["ref-type"]) && parent.name !== "sup")
    return ["<sup>", "</sup>"];
  // A float's label and caption make one paragraph.
  if (name === "label") return ["", ". "];
  if (
    name === "caption" ||
    parent.name === "caption" ||
    name === "break" ||
    (name === "title" && parent.name === "ref-list")
  )
    return [" ", " "];
  if (name === "title") return ["<h2>", "</h2>"];
  return INLINE.test(name)
    ? ["", ""]
    : /citation$/.test(parent.name) || /citation$/.test(name)
      ? [" ", " "]
      : ["<div>", "</div>"];
}
