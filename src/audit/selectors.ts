import type { Claim } from "../config/claim.ts";
import { type Problem, throwIfAny } from "../core/errors.ts";
import { toJson } from "../core/json.ts";
import { isSameName, suggestName } from "./match/names.ts";
import { type Account, isPair, selects } from "./pair.ts";

/** A slip in `affects`, `corrected` or `labels` would otherwise leave the cells unmarked, in silence. */
export function checkSelectors(
  { name, assumes, tolerance, affects, corrected, labels, locate }: Claim,
  items: Account["items"],
): void {
  const named = affects.length + corrected.length + labels.size > 0 ? items : [];
  const shown = new Set(named.flatMap(({ row, column }) => [...Object.entries(row).flat(), column]));
  const known = new Set([...shown, ...named.map(({ heading }) => heading)]);
  const isUnknown = (word: string): boolean => ![...known].some((other) => isSameName(word, other));
  const problems: Problem[] = [];
  for (const selector of [...affects, ...corrected]) {
    const { row, column, place } = selector;
    const selected = new Set(
      items.filter((item) => selects(selector, item)).map((item) => toJson([item.row, item.heading])),
    );
    const unknown = [...Object.entries(row).flat(), ...(column ? [column] : [])].find(isUnknown);
    if (selected.size === 0)
      problems.push({ place, cause: "No printed cell is there.", remedy: unknown && suggestName(unknown, known) });
    else if (selected.size > 1 && "to" in selector) {
      problems.push({
        place,
        cause: `${selected.size} cells are there.`,
        remedy: "Give the one cell's row and column.",
      });
    }
  }
  for (const label of [...labels.keys()].filter((name) => !shown.has(name))) {
    problems.push({
      place: locate("labels", label),
      cause: `No column or key is "${label}".`,
      remedy: suggestName(label, shown),
    });
  }
  if (assumes === tolerance?.sentence && items.some((item) => isPair(item) && item.ours.assumed)) {
    problems.push({
      cause: `Some cells of "${name}" are marked as assumed.`,
      remedy: 'Say in "assumes" what they rest on.',
    });
  }
  throwIfAny(problems);
}
