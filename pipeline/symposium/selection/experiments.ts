import type { Context } from "recount";
import { drawNormal } from "recount/numeric";
import { toDecimals } from "../common/digits.ts";
import { closenessOf } from "./closeness.ts";
import { chance, fitItems, type Item } from "./irt.ts";
import { modifiedPca } from "./modified-pca.ts";
import { ScaledItems } from "./optimal-scaling.ts";
import { allItems, backward, exhaustive, remembered, type Subset } from "./search.ts";

export const CRITERIA = {
  proportion: "Proportion",
  rv: "RV coefficient",
  distance: "Squared distance",
  rankCorrelation: "Rank correlation",
};

export type Criterion = keyof typeof CRITERIA;

/** The items that are kept, by name, and the criterion's value for them. */
export interface Step {
  kept: string[];
  value: number;
}

/** From all the items downward. */
export interface Search {
  criterion: Criterion;
  backward: Step[];
  /** Backward elimination and the best of all subsets, both under the model that was fitted to all the items. */
  compared?: Record<"backward" | "best", Step[]>;
}

export interface Selection {
  people: number;
  searches: Search[];
  /** For IRT: the fitted items. */
  items?: (Item & { name: string })[];
}

/** `core` names the items that a sound method should keep when it may keep no more. */
export type Made = Selection & { core: string[] };

export interface Needs {
  "selection-made-pca": Made;
  "selection-made-irt": Made;
  "selection-personality-pca": Selection;
  "selection-personality-irt": Selection;
}

interface FactorDesign {
  people: number;
  /** For each factor, the loadings of its own items. */
  loadings: number[][];
  /** Where a normal response is cut into ordered answers. */
  cuts: number[];
}

export function madePca({ params: { people, loadings, cuts }, random }: Context<FactorDesign>): Made {
  const answers = Array.from({ length: people }, () =>
    loadings.flatMap((ofFactor) => {
      const factor = drawNormal(random);
      return ofFactor.map((loading) => {
        const response = loading * factor + Math.sqrt(1 - loading ** 2) * drawNormal(random);
        return cuts.filter((cut) => cut < response).length;
      });
    }),
  );
  const names = loadings.map((ofFactor, factor) => ofFactor.map((_, item) => `${"ABCDEFGH"[factor]}${item + 1}`));
  const core = loadings.map((ofFactor, factor) => names[factor][ofFactor.indexOf(Math.max(...ofFactor))]);
  return { ...selectByPca(answers, names.flat(), loadings.length), core };
}

export function madeIrt({ params, random }: Context<{ people: number; a: number[]; b: number[]; core: number }>): Made {
  const items = params.a.map((a, j) => ({ a, b: params.b[j], name: String(j + 1) }));
  const answers = Array.from({ length: params.people }, () => {
    const ability = drawNormal(random);
    return items.map((item) => Number(random() < chance(item, ability)));
  });
  const sharpest = items.toSorted((first, second) => second.a - first.a).slice(0, params.core);
  const [names, core] = [items, sharpest].map((some) => some.map(({ name }) => name));
  return { ...selectByIrt(answers, names), core };
}

export function personalityPca({ params, inputs }: Context<{ rank: number }>): Selection {
  const rows = inputs["personality.csv"].rows<Record<string, number>>();
  return selectByPca(rows.map(Object.values), Object.keys(rows[0]), params.rank);
}

/** An item is endorsed by an answer from 4 to 6, or from 1 to 3 if it is worded in reverse. */
export function personalityIrt({ params, inputs }: Context<Record<"items" | "reversed", string[]>>): Selection {
  const answers = inputs["personality.csv"]
    .rows<Record<string, number>>()
    .map((row) => params.items.map((name) => Number(row[name] > 3 !== params.reversed.includes(name))));
  return selectByIrt(answers, params.items);
}

/** Each further item doubles the work of trying every subset. */
const MOST_FOR_EXHAUSTIVE = 12;

function selectByPca(answers: number[][], names: string[], rank: number): Selection {
  const scaled = new ScaledItems(answers);
  scaled.refit(allItems(names.length), rank);
  const [fullScores, fullCorrelations] = [scaled.scores, scaled.correlations.map((row) => row.slice())];
  const underFullFit = remembered((kept) => modifiedPca(fullCorrelations, kept, rank));
  const searches = (["proportion", "rv"] as const).map((criterion): Search => {
    scaled.rescore(fullScores);
    const merit = (kept: number[]): number => modifiedPca(scaled.correlations, kept, rank)[criterion];
    const path = backward(names.length, rank, merit, (kept) => {
      scaled.refit(kept, rank);
      return merit(kept);
    });
    const search = { criterion, backward: named(path, names) };
    if (names.length > MOST_FOR_EXHAUSTIVE) return search;
    const [byBackward, best] = [backward, exhaustive].map((find) =>
      named(
        find(names.length, rank, (kept) => underFullFit(kept)[criterion]),
        names,
      ),
    );
    return { ...search, compared: { backward: byBackward, best } };
  });
  return toDecimals({ people: answers.length, searches }, 4);
}

function selectByIrt(answers: number[][], names: string[]): Selection {
  const items = fitItems(answers);
  const closeness = remembered(closenessOf(answers, items));
  const searches = (["distance", "rankCorrelation"] as const).map((criterion): Search => {
    const sign = criterion === "distance" ? -1 : 1;
    const [path, best] = [backward, exhaustive].map((find) =>
      named(
        find(names.length, 2, (kept) => sign * closeness(kept)[criterion]),
        names,
        sign,
      ),
    );
    return { criterion, backward: path, compared: { backward: path, best } };
  });
  const fitted = toDecimals(items, 3).map((item, j) => ({ name: names[j], ...item }));
  return { people: answers.length, searches: toDecimals(searches, 4), items: fitted };
}

function named(subsets: Subset[], names: string[], sign: number = 1): Step[] {
  return subsets.map(({ items, merit }) => ({ kept: items.map((item) => names[item]), value: sign * merit }));
}
