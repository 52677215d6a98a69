// What kind of quantity each source is. A standard error in the paper is seldom a p value in the output.
import { isInLine } from "./output-rows.ts";
import { QUANTITIES, type QuantityKind, quantityNamed } from "./quantities.ts";
import type { Source, Sources } from "./sources.ts";

interface Kind {
  /** The first few. */
  sources: Source[];
  count: number;
  /** By the kind of a source: how its chance is scaled for a number of this kind. */
  factors: number[];
}

const MOST_LISTED = 120;
/** The chance that a number's source is named for its kind, if any source is. */
const TRUST = 0.6;
const OTHER_KIND = 0.15;
const KIN: QuantityKind[][] = [
  ["estimate", "mean", "median", "correlation"],
  ["error", "deviation"],
  ["count", "freedom"],
];
const CORRELATIONS = /\b(?:pw)?cor(?:r|rel\w+)?\b/i;

export class Kinds {
  /** For each source, one more than its place in QUANTITIES, or 0. */
  private readonly codes: Uint8Array;
  private readonly kinds = new Map<QuantityKind, Kind>();

  constructor(sources: Sources) {
    this.codes = codesOf(sources);
    const found = QUANTITIES.map(() => ({ sources: [] as Source[], count: 0, weight: 0 }));
    this.codes.forEach((code, source) => {
      const kind = found[code - 1];
      if (!kind) return;
      if (++kind.count <= MOST_LISTED) kind.sources.push(source);
      kind.weight += sources.weightOf(source);
    });
    QUANTITIES.forEach((quantity, at) => {
      const same = 1 - TRUST + (TRUST * sources.count) / found[at].weight;
      const kin = KIN.find((group) => group.includes(quantity)) ?? [];
      const factors = [
        1,
        ...QUANTITIES.map((other) => (other === quantity ? same : kin.includes(other) ? 1 : OTHER_KIND)),
      ];
      if (found[at].count > 0) this.kinds.set(quantity, { ...found[at], factors });
    });
  }

  /** The sources of this kind, if they are few. */
  listed(quantity: QuantityKind | undefined): Source[] {
    const kind = quantity && this.kinds.get(quantity);
    return kind && kind.count <= MOST_LISTED ? kind.sources : [];
  }

  factorOf(quantity: QuantityKind | undefined, source: Source): number {
    return (quantity && this.kinds.get(quantity)?.factors[this.codes[source]]) ?? 1;
  }
}

function codesOf({
  labels,
  headings,
  rowLabels,
  rows,
  rowStarts,
  headedCounts,
  rowCounts,
  blocks,
  values,
  count,
}: Sources): Uint8Array {
  const codeOf = (quantity: QuantityKind | undefined): number => QUANTITIES.indexOf(quantity as QuantityKind) + 1;
  const named = labels.texts.map((text, label) =>
    headedCounts[label] > 0 || rowCounts[label] > 1 ? codeOf(quantityNamed(text)) : 0,
  );
  const codes = new Uint8Array(count);
  for (const { title, start, end } of blocks) {
    // Only its title tells what a matrix of correlations holds.
    const isCorrelations = CORRELATIONS.test(labels.texts[title]);
    for (let source = start; source < end; source++) {
      const heading = labels.texts[headings[source]];
      const byRow = isInLine(heading) && rowStarts[rows[source]] !== source ? 0 : named[rowLabels[rows[source]]];
      const isCorrelation =
        isCorrelations && !isInLine(heading) && !heading.startsWith("#") && Math.abs(values[source]) < 1;
      codes[source] = named[headings[source]] || byRow || (isCorrelation ? codeOf("correlation") : 0);
    }
  }
  return codes;
}
