// The single numbers that a claim lists, each beside the value at its path.
import type { Claim } from "../config/claim.ts";
import { collect, type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { exactNumber } from "../formats/numbers/printed.ts";
import { valueCell } from "../formats/numbers/values.ts";
import { lookUp } from "../runner/look-up.ts";
import type { Results } from "../runner/results.ts";
import { compareNumbers } from "./match/compare.ts";
import { PERCENT, rescaled } from "./match/scales.ts";
import { type Account, type Pair, typedNumbers } from "./pair.ts";
import { parseQuantity } from "./quantity.ts";

export function accountForNumbers(claim: Claim, results: Results): Account {
  const problems: Problem[] = [];
  const items = [...(claim.numbers ?? [])].flatMap(
    ([path, text]) => collect(problems, () => pairOf(path, text, results), claim.locate("numbers", path)) ?? [],
  );
  throwIfAny(problems);
  return { items, unexamined: [], renamed: [] };
}

function pairOf(path: string, text: string, results: Results): Pair {
  const { name, scale } = parseQuantity(path);
  const [printed, ...more] = typedNumbers(text);
  if (more.length > 0) {
    throw new UserError({
      cause: `"${text}" holds ${more.length + 1} numbers, not 1.`,
      remedy: "Give each its own path.",
    });
  }
  if (scale === PERCENT && /[‰‱]/.test(text))
    throw new UserError({
      cause: `"${text}" is no percentage.`,
      remedy: "Name a field that is on its scale, without | percent.",
    });
  const value = lookUp(results, name)?.value;
  const cell = valueCell(typeof value === "object" && value !== null ? "{}" : value);
  if (cell.text && (cell.numbers.length !== 1 || cell.fault)) {
    const remedy = "Name a field that holds the number itself, unrounded.";
    throw new UserError({ cause: `"${name}" is recomputed as ${toJson(value)}, which is not a number.`, remedy });
  }
  const ours = rescaled(cell.numbers[0] ?? exactNumber(Number.NaN), scale);
  const stars = printed.stars ? { printed: printed.stars, ours: ours.stars } : undefined;
  return { row: {}, heading: path, column: path, printed, ours, agreement: compareNumbers(printed, ours), stars };
}
