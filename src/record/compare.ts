// Compares a run with the record: what is published first, and then each result by what follows from it.
import { auditEntries } from "../audit/entries.ts";
import { paperEntries } from "../audit/paper/report.ts";
import { reviewEntries } from "../audit/review.ts";
import { experimentsOf } from "../config/claim-needs.ts";
import { stepId } from "../config/step.ts";
import { groupBy } from "../core/group.ts";
import { spellField } from "../runner/value-path.ts";
import { type Agreement, compareValues, IDENTICAL, isInDoubt, worstOf } from "./compare-values.ts";
import { compareWithFingerprint } from "./fingerprint.ts";
import { figureRowsAsRecorded, recordedValue, resultsAsRecorded } from "./older-records.ts";
import { type Published, publishedIn } from "./published.ts";
import type { RunRecord } from "./record.ts";
import type { Result } from "./results.ts";
import { keptInFull, type Run } from "./run.ts";
import { asShown } from "./shown-text.ts";
import { compareTableCells, showSameDigits, toTableCells } from "./table-cells.ts";
import { wordsAndNumbers } from "./text-content.ts";

export interface Comparison extends Agreement {
  kind: "result" | "verdict" | "observation";
  name: string;
}

/** With the id of its line in the record. */
export type Compared = Comparison & { id: string };

const NEW: Agreement = { status: "different", detail: "not in the record" };
const GONE: Agreement = { status: "different", detail: "no longer in the pipeline" };
const EXCUSED: Agreement = { status: "without effect", detail: "it differs, but all that follows from it agrees" };

export async function compareWithRecord(recorded: RunRecord, run: Run): Promise<Compared[]> {
  const now = keptInFull(run);
  const published = publishedIn(run);
  const ofPublished = new Map<string, Agreement | undefined>();
  for (const item of published) ofPublished.set(item.id, await comparePublished(recorded, item));
  const claims = compareClaims(recorded, now, run, ofPublished);
  const all = resultsAsRecorded(recorded, run);
  const results = await compareResults(recorded, now, run, all, ofPublished, claims);
  const ids = new Set(all.map(({ id }) => id));
  const others = published.flatMap(({ id, kind, name }): Compared[] => {
    const agreement = kind !== "finding" && !ids.has(id) && ofPublished.get(id);
    return agreement ? [{ id, kind: "result", name: kind === "log" ? `log of ${name}` : name, ...agreement }] : [];
  });
  const gone = [...recorded.hashes.keys(), ...recorded.results.keys()].filter((id) => !ids.has(id));
  return [
    ...results,
    ...others,
    ...gone.map((id): Compared => ({ id, kind: "result", name: id.replace(/^file:/, ""), ...GONE })),
    ...claims,
  ];
}

/** Undefined for a record from before version 3, which covers only results. */
export async function comparePublished(recorded: RunRecord, item: Published): Promise<Agreement | undefined> {
  if (recorded.version < 3) return undefined;
  const before = recorded.published.get(item.id);
  return before ? compareWithFingerprint(before, item, "published") : NEW;
}

/** Each has the id of its claim's step. */
function compareClaims(
  recorded: RunRecord,
  now: RunRecord,
  run: Run,
  ofPublished: Map<string, Agreement | undefined>,
): Compared[] {
  function compareFinding(name: string): Agreement {
    const [before, after] = [recorded, now].map(({ findings }) => findings.get(name));
    if (before === undefined || after === undefined) return IDENTICAL;
    if (typeof before === "number" || typeof after === "number") return compareValues(before, after, "published");
    const { status } = compareValues(wordsAndNumbers(before.found), wordsAndNumbers(after.found), "published");
    const detail = status === "identical" ? undefined : `recorded "${before.found}", now "${after.found}"`;
    return worstOf([{ status, detail }, compareTableCells(before.table, after.table)]);
  }
  const whole = (name: string): Agreement => ofPublished.get(stepId("claim", name)) ?? IDENTICAL;
  const judged = [...auditEntries(run.audited), ...reviewEntries(run.review), ...paperEntries(run.paper)].map(
    ({ id: name, verdict, claim = name }): Compared => {
      const agreement = recorded.verdicts.has(name)
        ? worstOf([compareValues(recorded.verdicts.get(name), verdict, "published"), compareFinding(name), whole(name)])
        : NEW;
      return { id: stepId("claim", claim), kind: "verdict", name: `verdict on ${name}`, ...agreement };
    },
  );
  const observed = run.observed.map(({ claim: { name } }): Compared => {
    const agreement = recorded.findings.has(name) ? worstOf([compareFinding(name), whole(name)]) : NEW;
    return { id: stepId("claim", name), kind: "observation", name: `observation ${name}`, ...agreement };
  });
  const gone = [...recorded.verdicts.keys()].filter((name) => !now.verdicts.has(name));
  return [
    ...judged,
    ...observed,
    ...gone.map(
      (name): Compared => ({ id: stepId("claim", name), kind: "verdict", name: `verdict on ${name}`, ...GONE }),
    ),
  ];
}

/** Goes from the last result to the first, since whether a difference matters depends on what follows from it. */
async function compareResults(
  recorded: RunRecord,
  now: RunRecord,
  run: Run,
  all: Result[],
  ofPublished: Map<string, Agreement | undefined>,
  claims: Compared[],
): Promise<Compared[]> {
  const followers = followersOf(run);
  const quotes = groupBy(run.report.quotes, ({ task }) => task);
  // The steps and claims that did not agree, or could not be told to.
  const doubtful = new Set(claims.filter(isInDoubt).map(({ id }) => id));

  async function compare(result: Result): Promise<Agreement> {
    const { id, step, path } = result;
    const quoted = [...(quotes.get(id) ?? []), ...(step.matrix && !path ? (quotes.get(step.id) ?? []) : [])];
    const known = quoted.flatMap((quote) => {
      const before = recordedValue(recorded, quote, run);
      const place = quote.fields.map((field) => (typeof field === "string" ? field : spellField(field)));
      if (before === undefined) return [];
      const [old, shown] = [before, quote.value].map((value) => asShown(value, quote.format, "prose"));
      return unlessSeen(compareValues(before, quote.value, "published", place), old === shown);
    });
    // Version 1 has nothing of what was published, so no difference is harmless.
    if (recorded.version === 1) {
      if (!recorded.results.has(id)) return NEW;
      return worstOf([compareValues(recorded.results.get(id), run.results.value(id), "unpublished"), ...known]);
    }
    const before = recorded.hashes.get(id);
    if (!before) return NEW;
    const rows = figureRowsAsRecorded(recorded, id, run);
    const [oldCells, newCells] = [recorded.shown.get(id), rows ? toTableCells({ rows }) : now.shown.get(id)];
    const isSameToReader = step.kind !== "table" || !oldCells || !newCells || showSameDigits(oldCells, newCells);
    const cells = unlessSeen(compareTableCells(oldCells, newCells), isSameToReader);
    const published = ofPublished.get(id);
    if (published) return worstOf([cells, published]);
    const whole = await compareWithFingerprint(before, result, "unpublished");
    const following = [...(followers.get(path ? `file:${path}` : step.id) ?? [])];
    const hasNoEffect =
      isInDoubt(whole) &&
      following.length + quoted.length > 0 &&
      !following.some((follower) => doubtful.has(follower)) &&
      known.length === quoted.length &&
      // Version 2 has no hash of it as a published thing.
      !ofPublished.has(id);
    // The record cannot vouch for a newly quoted value, unless the whole result is as it was.
    const unvouched = known.length < quoted.length && whole.status === "within rounding" ? NEW : IDENTICAL;
    return worstOf([...known, cells, hasNoEffect ? EXCUSED : whole, unvouched]);
  }

  const comparisons: Compared[] = [];
  for (const result of all.toReversed()) {
    if (recorded.version === 1 && result.step.kind !== "experiment") continue;
    const agreement = await compare(result);
    if (isInDoubt(agreement)) doubtful.add(result.step.id);
    comparisons.push({ id: result.id, kind: "result", name: result.name, ...agreement });
  }
  return comparisons.reverse();
}

/** Even rounding can move a printed digit, as from 0.12 to 0.13. */
function unlessSeen(agreement: Agreement, isSameToReader: boolean): Agreement {
  return isSameToReader || agreement.status !== "within rounding" ? agreement : { ...agreement, status: "different" };
}

/** The steps and claims that are given each step's value, and each `file:PATH`. */
function followersOf({ pipeline, results, paper }: Run): Map<string, Set<string>> {
  const followers = new Map<string, Set<string>>();
  function add(given: string, follower: string): void {
    followers.set(given, (followers.get(given) ?? new Set()).add(follower));
  }
  for (const { step, tasks } of results.steps.values()) {
    for (const need of step.needs) add(need, step.id);
    const given =
      step.kind === "page" ? results.provenance(step.id).inputs : [...new Set(tasks.map(({ files }) => files))].flat();
    for (const { path } of given) add(`file:${path}`, step.id);
  }
  for (const claim of pipeline.claims) for (const name of experimentsOf(claim)) add(name, stepId("claim", claim.name));
  for (const part of paper?.parts ?? [])
    for (const { id } of part.steps) {
      const files = results.provenance(id).outputs.map(({ path }) => `file:${path}`);
      for (const given of [id, ...files]) add(given, stepId("claim", part.id));
    }
  return followers;
}
