// Numbers sections, equations, floats and theorems, and lists what each label refers to.

import type { Target } from "../context.ts";
import { labelKind } from "../labels.ts";
import { withoutSolePart } from "../layout.ts";
import { SUBEQUATIONS } from "../markdown/subequations.ts";
import { inlines } from "../nodes.ts";
import type { Page } from "../report.ts";
import type { Attributed, EquationRow, Float, Heading, Node, NodeOf, Numbered } from "../tree.ts";
import { isConditional } from "../visibility.ts";
import { type Rewrite, rewriteWithin } from "../walk.ts";
import { nameWith, type Words } from "../words.ts";
import { rewritePage } from "./page.ts";
import type { PageSource } from "./source.ts";

/** As in 2.1.3. A deeper section goes by its title. */
const MOST_NUMBER_PARTS = 3;
const TAG_SIGNS: Record<string, string> = { dagger: "†", ddagger: "‡", star: "⋆", ast: "∗", prime: "′" };

/** How far the pages before have counted. Pages that are not chapters share one count of each kind. */
export interface Counts {
  chapters: number;
  appendices: number;
  kinds: Record<string, number>;
}

export interface NumberedPage {
  page: Page;
  targets: Target[];
  next: Counts;
}

/** A, B, … Z, AA. */
function letter(count: number): string {
  return count > 0 ? letter(Math.floor((count - 1) / 26)) + String.fromCharCode(65 + ((count - 1) % 26)) : "";
}

export function numberPage(source: PageSource, before: Counts, words: Words, isNumbered: boolean): NumberedPage {
  const { page, titleHeading } = source;
  const next = structuredClone(before);
  const targets: Target[] = [];
  const named = (kind: string, number: string): Numbered => ({ number, name: nameWith(words[kind], number) });
  const isIndex = page.path === "index.html";

  let own: Numbered = {};
  if (source.mayBeChapter && page.isAppendix) own = named("appendix", letter(++next.appendices));
  else if (source.mayBeChapter && isNumbered) own = named("chapter", String(++next.chapters));
  const prefix = own.number ? [own.number] : [];
  const kinds = own.number ? {} : next.kinds;

  /** Those of content for some formats only, where each format may have its own version under one label. */
  const conditional = new Map<string, Numbered>();
  let isWithinCondition = false;

  /** Numbers a node by `count`, and lists its label. */
  function declare({ id, place }: Attributed, count: () => Numbered, title?: Heading["content"]): Numbered {
    const numbered = (isWithinCondition && id && conditional.get(id)) || undefined;
    if (numbered) return numbered;
    const counted = count();
    if (id) targets.push({ label: id, path: page.path, place, ...counted, title });
    if (id && isWithinCondition) conditional.set(id, counted);
    return counted;
  }

  function count(kind: string): Numbered {
    kinds[kind] = (kinds[kind] ?? 0) + 1;
    return named(kind, [...prefix, kinds[kind]].join("."));
  }

  /** The latest section's number, in parts and without its chapter's. */
  let levels: (number | string)[] = [];
  let [sections, lettered] = [0, 0];
  let hasSubsections = false;
  /** The level of the unnumbered section that is open. Those within it have no number either. */
  let unnumberedLevel = Infinity;
  let isInAppendix = false;

  function countSection({ level, classes = [] }: Heading): Numbered {
    if (level <= unnumberedLevel) unnumberedLevel = classes.includes("unnumbered") ? level : Infinity;
    if (level >= unnumberedLevel || prefix.length + level - 1 > MOST_NUMBER_PARTS) return {};
    if (level === 2 && (isInAppendix || classes.includes("appendix"))) {
      levels = [letter(own.number ? ++lettered : ++next.appendices)];
      return named("appendix", [...prefix, ...levels].join("."));
    }
    if (level === 2) levels = [++sections];
    else {
      // A level that the author skipped counts as 0, as in 1.0.1.
      const outer = [levels[0] ?? 0, levels[1] ?? 0].slice(0, level - 2);
      levels = [...outer, Number(levels[level - 2] ?? 0) + 1];
    }
    if (!isNumbered || !(isIndex || own.number)) return {};
    hasSubsections ||= level > 2 && typeof levels[0] === "number";
    return named("section", [...prefix, ...levels].join("."));
  }

  /** Within subequations: their number, and how many have had a letter. */
  let shared: { number?: string; letters: number } | undefined;

  function countRow({ tag }: EquationRow): Numbered {
    if (tag === undefined && shared) return named("equation", shared.number + letter(++shared.letters).toLowerCase());
    if (tag === undefined) return count("equation");
    const signed = tag.replace(/\\([a-z]+)/g, (command, name) => TAG_SIGNS[name] ?? command);
    return named("equation", /\\ref/.test(tag) ? tag : signed.replace(/\\text\w*|[${}^]/g, ""));
  }

  function numberFloat(written: Float): Float {
    // An included file may have brought a float of its own.
    const float = withoutSolePart(written);
    const whole = labelKind(float.id) || float.isNumbered ? declare(float, () => count(float.kind)) : {};
    let parts = 0;
    const numberPart: Rewrite = (node) => {
      if (node.type !== "float" || !whole.number || !(node.id || node.isNumbered)) return number(node);
      const sign = letter(++parts).toLowerCase();
      const name = `${whole.name}\u00a0(${sign})`;
      declare(node, () => ({ number: `${whole.number}\u00a0(${sign})`, name }));
      return rewriteWithin({ ...node, number: sign, name }, number);
    };
    return rewriteWithin({ ...float, ...whole }, numberPart);
  }

  /** What holds within a block, such as an unnumbered heading, ends with it. */
  function numberWithin(block: NodeOf<"div" | "theorem" | "callout">): Node {
    const outer = { isWithinCondition, unnumberedLevel, shared };
    if (block.classes?.includes(SUBEQUATIONS)) shared = { ...declare(block, () => count("equation")), letters: 0 };
    isWithinCondition ||= isConditional(block);
    const numbered = rewriteWithin(block, number);
    ({ isWithinCondition, unnumberedLevel, shared } = outer);
    return numbered;
  }

  function number(node: Node): Node | Node[] | undefined {
    switch (node.type) {
      case "heading":
        return { ...node, ...declare(node, () => countSection(node), node.content) };
      case "equation": {
        const numberRow = (row: EquationRow) => declare({ ...row, place: node.place }, () => countRow(row));
        return { ...node, rows: node.rows.map((row) => (row.isNumbered ? { ...row, ...numberRow(row) } : row)) };
      }
      case "float":
        return numberFloat(node);
      case "theorem": {
        const isCounted =
          (node.isNumbered ?? node.id) && node.kind !== "proof" && !node.classes?.includes("unnumbered");
        const numbered = declare(node, () => (isCounted ? count(node.kind) : { name: words[node.kind] }));
        return numberWithin({ ...node, ...numbered });
      }
      case "callout": {
        const numbered = labelKind(node.id) ? declare(node, () => count(node.kind)) : {};
        const title = inlines(numbered.name, numbered.name && node.title.length > 0 && ": ", node.title);
        return numberWithin({ ...node, ...numbered, title: title.length > 0 ? title : inlines(words[node.kind]) });
      }
      case "rawBlock":
        if (node.text !== "\\appendix") return undefined;
        isInAppendix = true;
        return [];
      case "div":
        return numberWithin(node);
    }
    return undefined;
  }

  const title = page.title.length > 0 ? page.title : inlines(words[page.generated ?? ""]);
  declare({ id: page.id, place: titleHeading?.place }, () => own, title);
  const numbered = rewritePage({ ...page, ...own, title }, number);
  // Chapters then count on from the first page's sections, or there would be two sections 1.1.
  if (isIndex && hasSubsections) next.chapters = sections;
  return { page: numbered, targets, next };
}
