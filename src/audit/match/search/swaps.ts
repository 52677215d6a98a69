// Cells that changed places. Each still agrees with an output, and so would pass by its value.
import { groupBy } from "../../../core/group.ts";
import type { Aligned } from "./align.ts";
import { agreesWith } from "./cells.ts";
import type { Sources } from "./sources.ts";
import type { Judged } from "./verdicts.ts";
import type { Candidate } from "./weigh.ts";

const MISPLACED = "belongs to another cell of this table";

export function withSwapsFound(aligned: Aligned[], judged: Judged[], sources: Sources): Judged[] {
  const kept = [...judged];
  const misfits = aligned.flatMap((each, at) => {
    const expected = each.sought.paper.cell && expectedInVain(each, sources);
    return expected ? { at, sought: each.sought, expected } : [];
  });
  for (const inTable of groupBy(misfits, ({ sought }) => sought.paper.table).values()) {
    const claimants = new Map(inTable.map((misfit) => [misfit.expected.source, misfit]));
    for (const { at, expected } of inTable) {
      const { verdict, candidate } = judged[at];
      const claimant = verdict === "reproduced" && claimants.get((candidate as Candidate).source);
      if (!claimant) continue;
      kept[at] = agreesWith(claimant.sought, expected.source, sources)
        ? { verdict: "not-reproduced", candidate: expected }
        : { verdict: "plausible", candidate, caveat: MISPLACED };
    }
  }
  return kept;
}

/** The source that a cell most likely has by its place, if it does not agree with it. */
function expectedInVain({ sought, expectation: { guess }, weights }: Aligned, sources: Sources): Candidate | undefined {
  const { differs } = weights.best;
  if (!differs || agreesWith(sought, differs.source, sources)) return undefined;
  const chance = guess.sources.reduce(
    (sum, source, at) => sum + (source === differs.source ? guess.chances[at] : 0),
    0,
  );
  return chance > 0.5 ? differs : undefined;
}
