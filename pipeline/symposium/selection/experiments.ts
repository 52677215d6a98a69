import type { Context } from "recount";
import { drawNormal, type Random } from "recount/numeric";
import { toDecimals } from "../common/digits.ts";
import { type Counts, record } from "../common/rates.ts";
import { closenessOf } from "./closeness.ts";
import { chance, fitItems, type Item } from "./irt.ts";
import { modifiedPca } from "./modified-pca.ts";
import { ScaledItems } from "./optimal-scaling.ts";
import { allItems, backward, exhaustive, type Merit, remembered, type Subset } from "./search.ts";

export const CRITERIA = {
  proportion: "Proportion",
  rv: "RV coefficient",
  distance: "Squared distance",
  rankCorrelation: "Rank correlation",
};

export type Criterion = keyof typeof CRITERIA;

const PCA_CRITERIA = ["proportion", "rv"] as const;
export const IRT_CRITERIA = ["distance", "rankCorrelation"] as const;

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

/** The selection from the first of many made data sets. */
export interface Made extends Selection {
  /** The items that a sound method should keep when it may keep no more. */
  core: string[];
  /** By criterion: in how many of the data sets it keeps just those. */
  found: Counts;
}

type Path = { criterion: Criterion; path: Subset[] };

/** By criterion: the items that backward elimination leaves. */
type Left = Partial<Record<Criterion, number[]>>;

export interface Needs {
  "selection-made-pca": Made;
  "selection-made-irt": Made;
  "selection-personality-pca": Selection;
  "selection-personality-irt": Selection;
}

interface FactorDesign {
  sets: number;
  people: number;
  /** For each factor, the loadings of its own items. */
  loadings: number[][];
  /** Where a normal response is cut into ordered answers. */
  cuts: number[];
}

interface ItemDesign extends Record<"sets" | "people" | "core", number>, Record<"a" | "b", number[]> {}

export function madePca({ params, random }: Context<FactorDesign>): Made {
  const { loadings } = params;
  const names = loadings.flatMap((own, factor) => own.map((_, item) => `${"ABCDEFGH"[factor]}${item + 1}`));
  const core = loadings.map((own, factor) => loadings.slice(0, factor).flat().length + own.indexOf(Math.max(...own)));
  const sets = Array.from({ length: params.sets }, () => drawOrdered(random, params));
  const left = sets.map((answers) => lastOf(eliminateByPca(new ScaledItems(answers), core.length)));
  return { ...selectByPca(sets[0], names, core.length), ...howOftenFound(core, left, names) };
}

function drawOrdered(random: Random, { people, loadings, cuts }: FactorDesign): number[][] {
  return Array.from({ length: people }, () => {
    const answers: number[] = [];
    for (const ofFactor of loadings) {
      const factor = drawNormal(random);
      for (const loading of ofFactor) {
        const response = loading * factor + Math.sqrt(1 - loading * loading) * drawNormal(random);
        let answer = 0;
        while (answer < cuts.length && cuts[answer] < response) answer++;
        answers.push(answer);
      }
    }
    return answers;
  });
}

export function madeIrt({ params, random }: Context<ItemDesign>): Made {
  const items = params.a.map((a, j) => ({ a, b: params.b[j] }));
  const names = items.map((_, j) => String(j + 1));
  const sharpest = allItems(items.length).sort((first, second) => items[second].a - items[first].a);
  const core = sharpest.slice(0, params.core).sort((first, second) => first - second);
  const sets = Array.from({ length: params.sets }, () =>
    Array.from({ length: params.people }, () => {
      const ability = drawNormal(random);
      return items.map((item) => Number(random() < chance(item, ability)));
    }),
  );
  const left = sets.map((answers) => {
    const merits = irtMerits(answers, fitItems(answers));
    return lastOf(
      merits.map(({ criterion, merit }) => ({ criterion, path: backward(items.length, core.length, merit) })),
    );
  });
  return { ...selectByIrt(sets[0], names), ...howOftenFound(core, left, names) };
}

function lastOf(paths: Path[]): Left {
  return Object.fromEntries(paths.map(({ criterion, path }) => [criterion, path[path.length - 1].items]));
}

function howOftenFound(core: number[], left: Left[], names: string[]): Pick<Made, "core" | "found"> {
  const found: Counts = {};
  for (const ofSet of left) {
    record(found, Object.fromEntries(Object.entries(ofSet).map(([key, items]) => [key, items.join() === core.join()])));
  }
  return { core: core.map((item) => names[item]), found };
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

/** Leaves `scaled` as it is fitted to all the items. */
function eliminateByPca(scaled: ScaledItems, rank: number): Path[] {
  const count = scaled.scores.length;
  scaled.refit(allItems(count), rank);
  const fullScores = scaled.scores;
  return PCA_CRITERIA.map((criterion) => {
    const merit = (kept: number[]): number => modifiedPca(scaled.correlations, kept, rank)[criterion];
    const path = backward(count, rank, merit, (kept) => {
      scaled.refit(kept, rank);
      return merit(kept);
    });
    scaled.rescore(fullScores);
    return { criterion, path };
  });
}

function selectByPca(answers: number[][], names: string[], rank: number): Selection {
  const scaled = new ScaledItems(answers);
  const underFullFit = remembered((kept) => modifiedPca(scaled.correlations, kept, rank));
  const searches = eliminateByPca(scaled, rank).map(({ criterion, path }): Search => {
    const search = { criterion, backward: named(path, names) };
    if (names.length > MOST_FOR_EXHAUSTIVE) return search;
    const merit: Merit = (kept) => underFullFit(kept)[criterion as (typeof PCA_CRITERIA)[number]];
    const [byBackward, best] = [backward, exhaustive].map((find) => named(find(names.length, rank, merit), names));
    return { ...search, compared: { backward: byBackward, best } };
  });
  return toDecimals({ people: answers.length, searches }, 4);
}

/** A higher merit is better, so a distance takes a minus sign. */
function irtMerits(answers: number[][], items: Item[]): { criterion: Criterion; sign: number; merit: Merit }[] {
  const closeness = remembered(closenessOf(answers, items));
  return IRT_CRITERIA.map((criterion) => {
    const sign = criterion === "distance" ? -1 : 1;
    return { criterion, sign, merit: (kept) => sign * closeness(kept)[criterion] };
  });
}

function selectByIrt(answers: number[][], names: string[]): Selection {
  const items = fitItems(answers);
  const searches = irtMerits(answers, items).map(({ criterion, sign, merit }): Search => {
    const [path, best] = [backward, exhaustive].map((find) => named(find(names.length, 2, merit), names, sign));
    return { criterion, backward: path, compared: { backward: path, best } };
  });
  const fitted = toDecimals(items, 3).map((item, j) => ({ name: names[j], ...item }));
  return { people: answers.length, searches: toDecimals(searches, 4), items: fitted };
}

function named(subsets: Subset[], names: string[], sign: number = 1): Step[] {
  return subsets.map(({ items, merit }) => ({ kept: items.map((item) => names[item]), value: sign * merit }));
}
