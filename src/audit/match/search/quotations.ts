// Output that a paper quotes word for word is found at once, as a long run of numbers that agree in order.
import { groupBy } from "../../../core/group.ts";
import { agreesWith, type Placement } from "./cells.ts";
import type { Sought } from "./sought.ts";
import type { Source, Sources } from "./sources.ts";

/** How much less likely than one in all the sources a run must be, without its rarest number. As a logarithm. */
const MARGIN = 9;
const RARE = 0.003;

export function placeQuotations(all: Sought[], sources: Sources): Map<Sought, Placement> {
  const placed = new Map<Sought, Placement>();
  for (const quoted of groupBy(
    all.filter(({ paper }) => paper.block.role === "output"),
    ({ paper }) => paper.block,
  ).values()) {
    quoted.forEach((seed, at) => {
      if (placed.has(seed) || seed.reading.chance > RARE) return;
      for (const anchor of seed.anchors()) {
        const run = [...follow(quoted, at, anchor, -1, sources), ...follow(quoted, at + 1, anchor + 1, 1, sources)];
        const surprises = run.map(([{ reading }]) => -Math.log(reading.chance));
        if (surprises.reduce((sum, each) => sum + each, 0) - Math.max(...surprises) < Math.log(sources.count) + MARGIN)
          continue;
        for (const [sought, source] of run) {
          placed.set(sought, {
            hint: { sources: [source], chances: [1] },
            certainty: 0.9999,
            fit: "agrees",
          });
        }
        return;
      }
    });
  }
  return placed;
}

/** A label that counts as a number in the output may be left out, but only on the way to a number that tells. */
function follow(quoted: Sought[], from: number, source: Source, step: number, sources: Sources): [Sought, Source][] {
  const run: [Sought, Source][] = [];
  for (let [at, next] = [from, source]; quoted[at]; at += step, next += step) {
    const agreesAt = (each: Source): boolean => agreesWith(quoted[at], each, sources);
    if (!agreesAt(next)) {
      if (quoted[at].reading.chance > 10 * RARE || !agreesAt(next + step)) break;
      next += step;
    }
    run.push([quoted[at], next]);
  }
  return run;
}
