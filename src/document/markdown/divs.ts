// Fenced blocks, and what their labels and classes make of them.

import type { MarkdownIt } from "markdown-it";
import { kindsOf, labelKind } from "../labels.ts";
import { withoutSolePart } from "../layout.ts";
import type { Attributed, Block, Callout, Float, Inline } from "../tree.ts";
import { CONDITIONAL_CLASSES, isConditional } from "../visibility.ts";
import { ATTRIBUTES, parseAttributes, takeAttributes } from "./attributes.ts";
import type { Excerpt, Reader } from "./reader.ts";
import { matchAt } from "./reader.ts";

const THEOREM_CLASSES = [...kindsOf("theorem"), "proof"];

/** A fence is a token of its own, whose `info` is empty if it closes a block. They are paired afterwards. */
export function divs(md: MarkdownIt): void {
  md.block.ruler.before(
    "code",
    "colons",
    (state, start, _end, silent) => {
      const text = state.src.slice(state.bMarks[start] + state.tShift[start], state.eMarks[start]);
      if (!text.startsWith(":::") || state.sCount[start] - state.blkIndent >= 4) return false;
      if (silent) return true;
      state.line = start + 1;
      const info = text.replace(/^:+|:+\s*$/g, "").trim();
      Object.assign(state.push("colons", "", 0), { info, map: [start, state.line] });
      return true;
    },
    { alt: ["paragraph", "reference", "blockquote", "list"] },
  );
}

export function fenceAttributes({ text, line }: Excerpt, reader: Reader): Attributed {
  const [, words, braced = ""] = /^([\w\s.#-]*)(\{.*)?$/.exec(text) ?? [];
  if (words === undefined || (braced && matchAt(ATTRIBUTES, braced, 0)?.[0] !== braced)) {
    reader.refuse(line, `"${text}" are not a block's attributes.`, 'Write them as in ::: {#id .class name="value"}');
  }
  const named = (words ?? "").replace(/(?<=^|\s)(?=\w)/g, ".");
  return { ...reader.settle(parseAttributes(`${named} ${braced}`), line), place: reader.placeOf(line) };
}

export function buildDiv(given: Attributed, content: Block[], line: number, reader: Reader): Block | Block[] {
  const { id, classes = [] } = given;
  const label = labelKind(id);
  if (id === "refs") return { type: "bibliography", place: given.place, content: [] };
  const callout = classes.find((name) => /^callout(-|$)/.test(name));
  const theorem = label?.family === "theorem" ? label.kind : classes.find((name) => THEOREM_CLASSES.includes(name));
  if (isConditional(given) && (label || callout || theorem)) {
    return conditionally(given, (inner) => buildDiv(inner, content, line, reader));
  }
  if (label?.family === "float") return buildFloat(given, label.kind as Float["kind"], content, line, reader);
  const unlabelled = classes.map((name) => /^float-(figure|table)$/.exec(name)?.[1]).find(Boolean);
  if (unlabelled) return buildFloat(given, unlabelled as Float["kind"], content, line, reader);
  if (theorem) return { type: "theorem", kind: theorem, ...titled(given, content, line, reader) };
  if (callout) {
    const kind = callout.slice("callout-".length) || "note";
    if (kindsOf("callout").includes(kind)) {
      return { type: "callout", kind: kind as Callout["kind"], ...titled(given, content, line, reader) };
    }
  }
  if (label) {
    const remedy = 'Label a block as a figure, table or theorem, such as "fig-name", or give it a plain id.';
    return reader.refuse(line, `A ::: block cannot be the ${label.kind} "${id}".`, remedy);
  }
  return { type: "div", ...given, content: classes.includes("panel-tabset") ? content.map(unnumbered) : content };
}

/** Moves a node's condition to a div around what it makes, as writers look for conditions only on divs and spans. */
export function conditionally<Given extends Attributed>(given: Given, make: (inner: Given) => Block | Block[]): Block {
  const { classes = [], attributes } = given;
  const inner = { ...given, classes: classes.filter((name) => !CONDITIONAL_CLASSES.includes(name)) };
  return {
    type: "div",
    classes: classes.filter((name) => CONDITIONAL_CLASSES.includes(name)),
    attributes,
    content: [make(inner)].flat(),
  };
}

/** The title is an attribute, or else the heading that comes first. */
function titled(given: Attributed, content: Block[], line: number, reader: Reader) {
  const [attributes, text] = takeAttributes(given, "title", "name");
  const [first, ...rest] = content;
  const hasHeading = text === undefined && first?.type === "heading";
  const title: Inline[] = hasHeading ? first.content : reader.inlines({ text: text ?? "", line });
  return { ...attributes, title, content: (hasHeading ? rest : content).map(unnumbered) };
}

function unnumbered(block: Block): Block {
  return block.type === "heading" ? { ...block, classes: [...(block.classes ?? []), "unnumbered", "unlisted"] } : block;
}

/** The last paragraph is the caption. A float with nothing else shows the pipeline's step of the same name. */
function buildFloat(given: Attributed, kind: Float["kind"], blocks: Block[], line: number, reader: Reader): Float {
  const [attributes, text] = takeAttributes(given, "fig-cap", "tbl-cap", "lst-cap");
  const last = blocks.at(-1);
  const isCaption = text === undefined && last?.type === "paragraph" && last.content[0]?.type !== "image";
  const caption = isCaption ? last.content : reader.inlines({ text: text ?? "", line });
  return withoutSolePart({
    type: "float",
    kind,
    ...attributes,
    caption,
    content: isCaption ? blocks.slice(0, -1) : blocks,
  });
}
