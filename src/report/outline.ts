import { describePlace, type Problem } from "../core/errors.ts";
import type { Heading, Page } from "./page.ts";
import { LABEL, type Slot } from "./template.ts";

const NAMES: Record<string, string> = { eq: "Equation", fig: "Figure", tbl: "Table" };
const DEEPEST_NUMBERED = 3;

export interface Target {
  page: Page;
  slot: Slot;
  /** Such as "Figure 2.1". An unnumbered section has none, and goes by its title. */
  name?: string;
}

export interface Outline {
  numbers: Map<Slot, string>;
  labels: Map<string, Target>;
}

/** Numbers everything by chapter. Pages that are not chapters share one plain count. */
export function outline(pages: Page[], problems: Problem[]): Outline {
  const numbers = new Map<Slot, string>();
  const labels = new Map<string, Target>();
  const plainCounts: Record<string, number> = {};
  const isSinglePage = !pages.some(({ isChapter }) => isChapter);
  let chapter = 0;

  function declare(label: string, target: Target): void {
    const place = ({ page, slot }: Target) => ({ file: page.file, line: slot.line });
    const earlier = labels.get(label);
    if (!earlier) return void labels.set(label, target);
    const cause = `Duplicate label "${label}": it is already used at ${describePlace(place(earlier))}.`;
    problems.push({ place: place(target), cause, remedy: "Rename one of them." });
  }

  for (const page of pages) {
    const prefix = page.isChapter ? [++chapter] : [];
    if (page.isChapter || (isSinglePage && page === pages[0])) numberSections(page.headings, prefix, numbers);
    const counts = page.isChapter ? {} : plainCounts;
    for (const slot of page.template.slots) {
      if (slot.type === "heading" && LABEL.test(slot.id) && slot.isLabelled) {
        const kind = slot.level === 1 ? "Chapter" : "Section";
        declare(slot.id, { page, slot, name: numbers.has(slot) ? `${kind}\u00a0${numbers.get(slot)}` : undefined });
      } else if (slot.type === "equation" || slot.type === "float") {
        const kind = NAMES[slot.label.split("-")[0]];
        counts[kind] = (counts[kind] ?? 0) + 1;
        numbers.set(slot, [...prefix, counts[kind]].join("."));
        declare(slot.label, { page, slot, name: `${kind}\u00a0${numbers.get(slot)}` });
      }
    }
    const ids = new Set<string>();
    for (const { id, line } of page.headings) {
      if (ids.has(id) && !labels.has(id)) {
        problems.push({ place: { file: page.file, line }, cause: `Duplicate label "${id}".`, remedy: "Rename it." });
      }
      ids.add(id);
    }
  }
  return { numbers, labels };
}

function numberSections(headings: Heading[], prefix: number[], numbers: Map<Slot, string>): void {
  let counts: number[] = [];
  let unnumberedLevel = Infinity;
  for (const heading of headings) {
    const { level, isNumbered } = heading;
    if (level <= unnumberedLevel) unnumberedLevel = isNumbered || level === 1 ? Infinity : level;
    if (level >= unnumberedLevel || level > DEEPEST_NUMBERED) continue;
    counts = Array.from({ length: level - 1 }, (_, depth) => (counts[depth] ?? 0) + (depth === level - 2 ? 1 : 0));
    if (prefix.length + counts.length > 0) numbers.set(heading, [...prefix, ...counts].join("."));
  }
}
