// A result may differ from the record though its code and data do not. Only a second run here can tell another
// machine's fonts or versions from a missing seed.
import type { Step } from "../config/step.ts";
import type { Compared } from "./compare.ts";
import { isInDoubt } from "./compare-values.ts";
import { hasSameOrigin, isRepeated } from "./fingerprint.ts";
import { publishedIn } from "./published.ts";
import type { RunRecord } from "./record.ts";
import { type RecordItem, resultsOf } from "./results.ts";
import type { Run } from "./run.ts";

const UNSEEDED = { status: "not reproducible", detail: "two runs here disagree" } as const;

export async function withSecondRun(
  comparisons: Compared[],
  recorded: RunRecord,
  run: Run,
  runAgain: (steps: Set<Step>) => Promise<Run>,
): Promise<Compared[]> {
  const unexplained = comparisons.filter(isInDoubt);
  if (unexplained.length === 0) return comparisons;
  const first = entriesOf(run);
  const suspects = unexplained.flatMap(({ id }) => {
    const [before, entry] = [recorded.published.get(id) ?? recorded.hashes.get(id), first.get(id)];
    return before && entry?.maker && hasSameOrigin(before, entry) ? entry : [];
  });
  if (suspects.length === 0) return comparisons;

  const second = entriesOf(await runAgain(new Set(suspects.flatMap(({ maker }) => maker ?? []))));
  const unseeded = new Set<string>();
  for (const entry of suspects) {
    const again = second.get(entry.id);
    const tolerance = recorded.published.has(entry.id) ? "published" : "unpublished";
    if (!again || !(await isRepeated(entry, again, tolerance))) unseeded.add(entry.id);
  }
  return comparisons.map((comparison) => (unseeded.has(comparison.id) ? { ...comparison, ...UNSEEDED } : comparison));
}

function entriesOf(run: Run): Map<string, RecordItem> {
  return new Map([...resultsOf(run), ...publishedIn(run)].map((entry) => [entry.id, entry]));
}
