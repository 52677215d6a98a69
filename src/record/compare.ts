// Compares a run with the record, one result or verdict at a time.

import { auditEntries } from "../audit/entries.ts";
import { experimentsOf } from "../config/claim-needs.ts";
import { stepId } from "../config/step.ts";
import { groupBy } from "../core/group.ts";
import { type Agreement, compareValues, worstOf } from "./compare-values.ts";
import { piecesOf } from "./file-content.ts";
import { compareFingerprints } from "./fingerprint.ts";
import type { RunRecord } from "./record.ts";
import { publishedPart, type Result, type Run, resultsOf } from "./run.ts";
import { compareTableCells } from "./table-cells.ts";

export interface Comparison extends Agreement {
  kind: "result" | "verdict" | "observation";
  name: string;
}

const IDENTICAL: Agreement = { status: "identical" };
const NEW: Agreement = { status: "different", detail: "not in the record" };
const GONE: Agreement = { status: "different", detail: "no longer in the pipeline" };

export function compareWithRecord(recorded: RunRecord, run: Run): Comparison[] {
  const now = publishedPart(run);
  // The steps and claims that were compared, and did not agree or could not be told to.
  const doubtful = new Set<string>();
  const verdicts = compareClaims(recorded, now, run, doubtful);
  const all = resultsOf(run);
  const results =
    recorded.version === 1
      ? all.flatMap((result) => compareInFull(recorded, result, run))
      : compareResults(recorded, now, all, run, doubtful);
  const ids = new Set(all.map(({ id }) => id));
  const gone = [...recorded.hashes.keys(), ...recorded.results.keys()].filter((id) => !ids.has(id));
  return [
    ...results,
    ...gone.map((id): Comparison => ({ kind: "result", name: id.replace(/^file:/, ""), ...GONE })),
    ...verdicts,
  ];
}

/** Version 1 has every experiment's result, and nothing of what was published, so no difference is harmless. */
function compareInFull({ results }: RunRecord, { id, name, step }: Result, run: Run): Comparison[] {
  if (step.kind !== "experiment") return [];
  return [{ kind: "result", name, ...(results.has(id) ? compareValues(results.get(id), run.results.value(id)) : NEW) }];
}

function compareClaims(recorded: RunRecord, now: RunRecord, run: Run, doubtful: Set<string>): Comparison[] {
  const compareFinding = (id: string): Agreement => {
    const [before, after] = [recorded, now].map(({ findings }) => findings.get(id));
    if (before === undefined || after === undefined) return { status: "identical" };
    if (typeof before === "number" || typeof after === "number") return compareValues(before, after);
    // Rewording a sentence changes no result.
    const [old, found] = [before, after].map((one) => piecesOf(one.found).filter((piece) => typeof piece === "number"));
    const { status } = compareValues(old, found);
    const sentence =
      status === "identical" ? { status } : { status, detail: `recorded "${before.found}", now "${after.found}"` };
    return worstOf([sentence, compareTableCells(before.table, after.table)]);
  };
  const judged = auditEntries(run.audited).map(({ id, verdict, claim = id }) => {
    const agreement = recorded.verdicts.has(id)
      ? worstOf([compareValues(recorded.verdicts.get(id), verdict), compareFinding(id)])
      : NEW;
    return { claim, kind: "verdict" as const, name: `verdict on ${id}`, ...agreement };
  });
  const observed = run.observed.map(({ claim: { name } }) => {
    const agreement = recorded.findings.has(name) ? compareFinding(name) : NEW;
    return { claim: name, kind: "observation" as const, name: `observation ${name}`, ...agreement };
  });
  const gone = [...recorded.verdicts.keys()].filter((id) => !now.verdicts.has(id));
  return [
    ...[...judged, ...observed].map(({ claim, ...comparison }) => {
      if (comparison.status === "different") doubtful.add(stepId("claim", claim));
      return comparison;
    }),
    ...gone.map((id): Comparison => ({ kind: "verdict", name: `verdict on ${id}`, ...GONE })),
  ];
}

/** Goes from the last result to the first, since whether a difference matters depends on what follows from it. */
function compareResults(
  recorded: RunRecord,
  now: RunRecord,
  all: Result[],
  run: Run,
  doubtful: Set<string>,
): Comparison[] {
  const followers = followersOf(run);
  const shownFiles = new Set(run.published.outputs.map(({ path }) => path));
  const quotes = groupBy(run.published.quotes, ({ task }) => task);

  function compare({ id, step, path, exact, fingerprint }: Result): Agreement {
    const before = recorded.hashes.get(id);
    if (!before) return NEW;
    const quoted = [...(quotes.get(id) ?? []), ...(step.matrix && !path ? (quotes.get(step.id) ?? []) : [])];
    const known = quoted.filter((quote) => recorded.quoted.has(quote.path));
    const published = [
      ...known.map((quote) => compareValues(recorded.quoted.get(quote.path), quote.value, quote.fields)),
      compareTableCells(recorded.shown.get(id), now.shown.get(id)),
    ];
    if (recorded.shown.has(id) && now.shown.has(id)) return worstOf(published);
    const whole = exact === before.exact ? IDENTICAL : compareFingerprints(before, fingerprint());
    const following = [...(followers.get(path ? `file:${path}` : step.id) ?? [])];
    const hasNoEffect =
      whole.status === "different" &&
      following.length + quoted.length > 0 &&
      !following.some((follower) => doubtful.has(follower)) &&
      known.length === quoted.length &&
      !shownFiles.has(path ?? "");
    const excused: Agreement = { status: "without effect", detail: "it differs, but all that follows from it agrees" };
    return worstOf([...published, hasNoEffect ? excused : whole]);
  }

  const comparisons = all.toReversed().map((result): Comparison => {
    const agreement = compare(result);
    if (agreement.status === "different" || agreement.status === "not comparable") doubtful.add(result.step.id);
    return { kind: "result", name: result.name, ...agreement };
  });
  return comparisons.reverse();
}

/** The steps and claims that are given each step's value, and each `file:PATH`. */
function followersOf({ pipeline, results }: Run): Map<string, Set<string>> {
  const followers = new Map<string, Set<string>>();
  function add(given: string, follower: string): void {
    followers.set(given, (followers.get(given) ?? new Set()).add(follower));
  }
  for (const { step, tasks } of results.steps.values()) {
    for (const need of step.needs) add(need, step.id);
    for (const { path } of [...new Set(tasks.map(({ files }) => files))].flat()) add(`file:${path}`, step.id);
  }
  for (const claim of pipeline.claims) for (const name of experimentsOf(claim)) add(name, stepId("claim", claim.name));
  return followers;
}
