// Numbers sections, equations, floats and theorems, and lists what each label refers to.

import type { Target } from "../context.ts";
import { labelKind } from "../labels.ts";
import { type CounterChange, counterChanges, withoutCounterChanges } from "../latex/counters.ts";
import { withoutSolePart } from "../layout.ts";
import { SUBEQUATIONS } from "../markdown/subequations.ts";
import { inlines } from "../nodes.ts";
import type { Page } from "../report.ts";
import type { Attributed, EquationRow, Float, Heading, Node, NodeOf, Numbered } from "../tree.ts";
import { isConditional, isShownIn } from "../visibility.ts";
import { type Rewrite, rewrite, rewriteWithin } from "../walk.ts";
import { nameWith, type Words } from "../words.ts";
import { rewritePage } from "./page.ts";
import type { PageSource } from "./source.ts";

/** As in 2.1.3. A deeper section goes by its title. */
const MOST_NUMBER_PARTS = 3;
const APPENDIX = /^\\appendix$/m;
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
  /** What LaTeX's commands have asked of each kind. */
  const changes: Record<string, Omit<CounterChange, "kind">> = {};
  const named = (kind: string, number: string): Numbered => ({
    number,
    name: nameWith(changes[kind]?.word ?? words[kind], number),
  });
  const isIndex = page.path === "index.html";

  const mayBeChapter = source.mayBeChapter && !page.isSupplement;
  let own: Numbered = {};
  if (mayBeChapter && page.isAppendix) own = named("appendix", letter(++next.appendices));
  else if (mayBeChapter && isNumbered) own = named("chapter", String(++next.chapters));
  let prefix = own.number ? [own.number] : [];
  let kinds = own.number ? {} : next.kinds;
  /** The level of a supplement's outermost sections, once one has begun. */
  let supplementLevel: number | undefined;

  function startSupplement(level: number): void {
    [prefix, kinds, supplementLevel] = [[], next.kinds, level];
  }

  function changeCounters(tex: string): void {
    for (const { kind, count, ...change } of counterChanges(tex)) {
      changes[kind] = { ...changes[kind], ...change };
      if (count === undefined || supplementLevel) continue;
      if (kind === "section") sections = count;
      else kinds[kind] = count;
    }
  }

  /** Those of content for some formats only, where each format may have its own version under one label. */
  const conditional = new Map<string, Numbered>();
  let isWithinCondition = false;
  let isOffWeb = false;

  /** Numbers a node by `count`, and lists its label. */
  function declare({ id, place }: Attributed, count: () => Numbered, title?: Heading["content"]): Numbered {
    const numbered = (isWithinCondition && id && conditional.get(id)) || undefined;
    const earlier = numbered && targets.find(({ label }) => label === id);
    if (earlier) earlier.isOffWeb &&= isOffWeb;
    if (numbered) return numbered;
    const counted = count();
    if (id) targets.push({ label: id, path: page.path, place, ...counted, title, isOffWeb: isOffWeb || undefined });
    if (id && isWithinCondition) conditional.set(id, counted);
    return counted;
  }

  function count(kind: string): Numbered {
    const asked = changes[kind]?.prefix;
    const section = `${typeof levels[0] === "string" ? "" : (changes.section?.prefix ?? "")}${levels[0] ?? 0}`;
    const lead =
      asked?.replace("\\thesection", section) ?? (supplementLevel ? "S" : prefix.map((part) => `${part}.`).join(""));
    // Each section, and the supplement, may count afresh.
    const key = supplementLevel || asked?.includes("\\thesection") ? `${lead} ${kind}` : kind;
    kinds[key] = (kinds[key] ?? 0) + 1;
    return named(kind, lead + kinds[key]);
  }

  /** The latest section's number, in parts and without its chapter's. */
  let levels: (number | string)[] = [];
  let [sections, lettered] = [0, 0];
  let hasSubsections = false;
  /** The level of the unnumbered section that is open. Those within it have no number either. */
  let unnumberedLevel = Infinity;
  let isInAppendix = false;
  let isInAbstract = false;

  function countSection({ level: written, classes = [] }: Heading): Numbered {
    if (isInAbstract) return {};
    if (written === 2 && classes.includes("supplement")) {
      startSupplement(3);
      unnumberedLevel = Infinity;
      return {};
    }
    if (supplementLevel) supplementLevel = Math.min(supplementLevel, written);
    const level = written + 2 - (supplementLevel ?? 2);
    if (level <= unnumberedLevel) unnumberedLevel = classes.includes("unnumbered") ? level : Infinity;
    if (level >= unnumberedLevel || prefix.length + level - 1 > MOST_NUMBER_PARTS) return {};
    if (level === 2 && !supplementLevel && (isInAppendix || classes.includes("appendix"))) {
      levels = [letter(own.number ? ++lettered : ++next.appendices)];
      return named("appendix", [...prefix, ...levels].join("."));
    }
    if (level === 2) levels = [supplementLevel ? (count("section").number as string) : ++sections];
    else {
      // A level that the author skipped counts as 0, as in 1.0.1.
      const outer = [levels[0] ?? 0, levels[1] ?? 0].slice(0, level - 2);
      levels = [...outer, Number(levels[level - 2] ?? 0) + 1];
    }
    if (!isNumbered || !(isIndex || own.number || supplementLevel)) return {};
    hasSubsections ||= level > 2 && typeof levels[0] === "number";
    const lead = typeof levels[0] === "number" ? (changes.section?.prefix ?? "") : "";
    return named("section", lead + [...prefix, ...levels].join("."));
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
    const outer = { isWithinCondition, isOffWeb, unnumberedLevel, shared };
    if (block.classes?.includes(SUBEQUATIONS)) shared = { ...declare(block, () => count("equation")), letters: 0 };
    isWithinCondition ||= isConditional(block);
    isOffWeb ||= !isShownIn("html", block);
    const numbered = rewriteWithin(block, number);
    ({ isWithinCondition, isOffWeb, unnumberedLevel, shared } = outer);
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
      case "rawBlock": {
        if (node.format !== "latex") return undefined;
        isInAppendix ||= APPENDIX.test(node.text);
        changeCounters(node.text);
        const text = withoutCounterChanges(node.text).replace(APPENDIX, "");
        return text.trim() ? { ...node, text } : [];
      }
      case "div":
        return numberWithin(node);
    }
    return undefined;
  }

  const title = page.title.length > 0 ? page.title : inlines(words[page.generated ?? ""]);
  declare({ id: page.id, place: titleHeading?.place }, () => own, title);
  if (page.isSupplement) startSupplement(2);
  changeCounters(source.header.layout.counters);
  isInAbstract = true;
  const opening = rewritePage({ ...page, ...own, title, blocks: [] }, number);
  isInAbstract = false;
  const numbered = { ...opening, blocks: rewrite(page.blocks, number) };
  // Chapters then count on from the first page's sections, or there would be two sections 1.1.
  if (isIndex && hasSubsections) next.chapters = sections;
  return { page: numbered, targets, next };
}
