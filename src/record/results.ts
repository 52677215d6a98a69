// Every result of a run, published or not, as the record sees it.

import { withNeeds } from "../config/graph.ts";
import { cellsOf } from "../config/pages/read-page.ts";
import { describeAction, type Step } from "../config/step.ts";
import { hash } from "../core/hash.ts";
import { encodeResult } from "../core/result.ts";
import type { Table } from "../core/types.ts";
import { Memo } from "../document/memo.ts";
import type { TaskOutcome } from "../runner/outcome.ts";
import type { PageResult } from "../runner/pages/result.ts";
import type { HashedFile } from "../runner/results.ts";
import { contentOf, variesByItself } from "./file-content.ts";
import { type Fingerprinted, shortHash } from "./fingerprint.ts";
import { ofInlineValues } from "./page-outputs.ts";
import type { Tolerance } from "./rounding.ts";
import type { Run } from "./run.ts";
import { type RunTimes, runTimesIn } from "./stamps.ts";

/** Something that has a line of hashes in the record. */
export interface RecordItem extends Fingerprinted {
  /** Its name in the record. */
  id: string;
  /** Its name for the user. */
  name: string;
  /** The step to run again to see whether it repeats. Absent where recount itself makes sure of that. */
  maker?: Step;
}

/** One task's value, or one file of a script. */
export interface Result extends RecordItem {
  step: Step;
  path?: string;
}

type Computed = Pick<Run, "pipeline" | "results">;

/** A larger file is compared by its bytes alone, as it would take longer to read than most take to make. */
const LARGEST_READ = 64e6;

/** A step may have thousands of files, which share what is known of it. */
const memos = new WeakMap<Run["results"], Memo>();

/** Every result of an experiment, figure or table, each after those that it rests on. */
export function resultsOf(run: Computed): Result[] {
  const { results } = run;
  function ofTask(step: Step, { name, result, files }: TaskOutcome): Result[] {
    const ofFile = (file: HashedFile): Result => ({
      ...fileEntry(run, file, () => results.readFile(file.path) as Buffer),
      step,
    });
    if (!result?.value) {
      return Object.entries(result?.files ?? {}).map(([path, file]) => ({ ...ofFile({ ...file, path }), path }));
    }
    if (step.kind === "page") {
      return [
        { id: name, name, step, ...ofInlineValues(step, results.valueIn(result) as PageResult), ...madeBy(run, step) },
      ];
    }
    if (step.kind === "experiment") {
      const content = () => ({ says: [results.valueIn(result)] });
      const maker = step.action.type === "command" ? step : undefined;
      return [{ id: name, name, step, exact: result.value.hash, content, ...madeBy(run, maker) }];
    }
    // A picture has no rows, and nor has a table that a script has laid out.
    const { rows } = results.value(name) as Partial<Table>;
    return [rows ? { id: name, name, step, ...ofValue(rows) } : { ...ofFile(files[0]), id: name, name }];
  }

  return [...results.steps.values()].flatMap(({ step, tasks }) =>
    step.kind === "claim" ? [] : tasks.flatMap((task) => ofTask(step, task)),
  );
}

export function ofValue(value: unknown): Fingerprinted {
  return { exact: hash(encodeResult(value)), content: () => ({ says: [value] }) };
}

export function fileEntry(run: Computed, { path, hash: exact, size }: HashedFile, read: () => Buffer): RecordItem {
  const maker = run.results.producerOf(path);
  const unread = variesByItself(path) ? { looks: [exact] } : {};
  const content = (tolerance: Tolerance) =>
    size <= LARGEST_READ ? contentOf(read(), path, runTimesOf(run, maker), tolerance) : unread;
  return { id: `file:${recordedPath(run, path)}`, name: path, exact, content, ...madeBy(run, maker) };
}

/** A name that a script chooses may be data, as with a file for each patient. So only a declared one is kept. */
function recordedPath({ pipeline, results }: Computed, path: string): string {
  const output = pipeline.outputs.at(path);
  if (output) return output.path === path ? path : `${output.path}/#${shortHash(path)}`;
  // A pre-render script declares nothing.
  const isPreRendered = [...results.steps.values()].some(
    ({ step, tasks }) => step.kind === "page" && step.action.type === "script" && tasks[0].result?.files[path],
  );
  return isPreRendered ? `#${shortHash(path)}` : path;
}

/** When the step ran, and those before it, whose time stamps it may have copied. */
export function runTimesOf({ pipeline, results }: Computed, step: Step | undefined): RunTimes {
  return memoOf(results).get(`times ${step?.id}`, [], () => {
    const tasks = withNeeds(pipeline.steps, step ? [step] : []).flatMap(({ id }) => results.steps.get(id)?.tasks ?? []);
    return runTimesIn(tasks.flatMap(({ result }) => (result?.period ? [result.period] : [])));
  });
}

export function madeBy(run: Computed, maker: Step | undefined): Pick<RecordItem, "maker" | "origin"> {
  return maker ? { maker, origin: () => originOf(run, maker) } : {};
}

/** Covers the commands, code and data behind a step, but no program's version, which differs between machines. */
export function originOf({ pipeline, results }: Computed, step: Step): string {
  return memoOf(results).get(`origin ${step.id}`, [], () => {
    const parts = withNeeds(pipeline.steps, [step]).map((one) => {
      const files = results.provenance(one.id).used.filter(({ path }) => !results.producerOf(path));
      // Where the files outside the project lie is this machine's affair.
      const outside = results.provenance(one.id).outside.map((file) => file.hash);
      const hashes = [...files.map((file) => `${file.path} ${file.hash}`), ...outside].sort();
      const code = one.action.type === "page" ? cellsOf(one.action.page).map(({ id }) => id) : describeAction(one);
      return [code, one.params, one.matrix, hashes];
    });
    return shortHash(JSON.stringify([pipeline.seed, parts]));
  });
}

function memoOf(results: Run["results"]): Memo {
  if (!memos.has(results)) memos.set(results, new Memo());
  return memos.get(results) as Memo;
}
