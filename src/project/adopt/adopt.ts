import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Review } from "../../audit/review.ts";
import { loadPipeline, type Pipeline, stepsOfKind } from "../../config/pipeline.ts";
import { PIPELINE_FILE } from "../../config/root.ts";
import { type Problem, throwIfAny, UserError } from "../../core/errors.ts";
import { CHECKOUT_LIST, OwnFiles } from "../../core/own-files.ts";
import { Cache } from "../../runner/cache/cache.ts";
import { canIsolate } from "../../runner/host/command/isolation.ts";
import type { JobFile } from "../../runner/job.ts";
import { type Patch, readPatch } from "../../runner/patch.ts";
import { isRecountsFile } from "../../runner/plan/walk.ts";
import type { Results } from "../../runner/results.ts";
import { Safeguard } from "../../runner/safeguard.ts";
import { computeSteps } from "../compute.ts";
import { reviewOf } from "../review/review.ts";
import { agendaFor } from "./agenda.ts";
import { type Choice, discover } from "./discover.ts";
import { Edits } from "./edits.ts";
import { type ExploreObserver, explore } from "./explore.ts";
import { Package } from "./package.ts";
import { lineToAdd, ProjectFiles, refuseIfBlocked } from "./project-files.ts";
import { readingsOf } from "./readings.ts";
import { Replay } from "./replay.ts";
import { type Missing, missingFor } from "./requirements.ts";
import { toSteps } from "./steps.ts";
import { type Trial, Trials } from "./trials.ts";

/** A longer text is taken to hold numbers. */
const LONGEST_SEARCHED = 10_000;

export interface AdoptObserver extends ExploreObserver {
  chose(choice: Choice): void;
  lacks(missing: Missing[]): void;
  repeats(names: string[]): void;
  log(text: string): void;
}

export interface AdoptOptions {
  /** Whether to leave out the second run, which finds unseeded results. */
  once?: boolean;
  observer: AdoptObserver;
}

export interface Adoption {
  files: string[];
  /** The names of the new steps. */
  steps: string[];
  review: Review;
  /** The line that the first page lacks, if it is the user's own. */
  lineToAdd?: string;
}

/** Runs the scripts on a copy of the package, and writes or adds to a pipeline. It changes none of the package's files. */
export async function adopt(root: string, lines: string[], { once, observer }: AdoptOptions): Promise<Adoption> {
  refuseIfBlocked(root);
  const before = existsSync(join(root, PIPELINE_FILE)) ? loadPipeline({ root }) : undefined;
  const pkg = packageIn(root, before);
  const choice = lines.length === 0 ? discover(pkg) : undefined;
  const { scripts, kept, names } = await agendaFor(pkg, choice?.scripts ?? lines, !choice, before);
  if (scripts.length === 0) {
    const remedy = "Name a script to add, or to adopt afresh.";
    throw new UserError({ cause: "Every script that was found is a step already.", remedy });
  }

  const [cache, edits] = [new Cache(root), new Edits(pkg, patchOf(before))];
  const safeguard = new Safeguard(root, cache, canIsolate() ? [] : pkg.files, (text) => observer.log(text));
  const trials = new Trials(pkg, cache, edits.patch, safeguard);
  try {
    if (choice) observer.chose({ ...choice, scripts: scripts.map(({ line }) => line) });
    observer.lacks(await missingFor(scripts, pkg, edits, trials));
    const made = before ? outputsIn(await computeSteps(before, kept), trials) : new Map<string, JobFile>();
    const tried = await explore(scripts, { pkg, edits, trials, made, observer });
    throwIfAny(tried.flatMap(obstacleTo));
    cache.hashes.save();

    const steps = toSteps(tried, pkg, trials.shipped, new Set(made.keys()));
    const readings = readingsOf(steps, pkg, cache.blobs, names);
    const project = new ProjectFiles(root, before, { steps, readings, edits, shipped: trials.shipped });
    const doubtful = once
      ? []
      : tried.filter((trial) => mayVary(trial, trials, cache)).map(({ script }) => script.name);
    const { files, pipeline } = project.write(doubtful);
    if (doubtful.length > 0) observer.repeats(doubtful);
    const targets = stepsOfKind(pipeline, "experiment");
    const results = await computeSteps(pipeline, targets, { through: (executor) => new Replay(tried, executor) });
    trials.checkPackage();
    throwIfAny(results.failures());
    const review = await reviewOf(pipeline, results);
    // Only a step that has been seen to vary goes on running twice.
    project.write(review.runs.flatMap(({ step, unseeded }) => (unseeded.length > 0 ? step.id : [])));
    return { files, steps: tried.map(({ script }) => script.name), review, lineToAdd: lineToAdd(root) };
  } finally {
    await trials.close();
    safeguard.close();
  }
}

/** What `checkout` has written did not come with the package. */
function packageIn(root: string, pipeline: Pipeline | undefined): Package {
  const copies = new OwnFiles(CHECKOUT_LIST);
  const isCopy = (path: string): boolean => !!pipeline?.outputs.at(path) && copies.has(join(root, path));
  return new Package(
    root,
    (path) => isRecountsFile(pipeline ?? { root, files: [], patches: [] }, path) || isCopy(path),
  );
}

function patchOf(pipeline: Pipeline | undefined): Patch {
  const file = [...(pipeline?.steps.values() ?? [])].find(({ isAdopted }) => isAdopted)?.patch;
  return pipeline && file ? readPatch(pipeline.root, file) : {};
}

function outputsIn(results: Results, trials: Trials): Map<string, JobFile> {
  throwIfAny(results.failures());
  const files = results.tasks().flatMap(({ result }) => Object.entries(result?.files ?? {}));
  const written = files.filter(([path]) => !results.isPrinted(path));
  return new Map(written.map(([path, file]) => [path, trials.made(path, file)]));
}

/** A failure that is no finding, as it says nothing of the script, such as a full disk. */
function obstacleTo({ script, reply, failures: [failure] }: Trial): Problem[] {
  return reply ? [] : [{ ...failure, cause: `${script.line} could not be run: ${failure.cause}` }];
}

/** A file that is the same as the shipped one has been made twice already, and a text with no digit holds no result. */
function mayVary({ reply }: Trial, { shipped }: Trials, { blobs }: Cache): boolean {
  const changed = Object.entries(reply?.files ?? {}).filter(([path, file]) => shipped.get(path)?.hash !== file.hash);
  return changed.some(([, file]) => file.size > LONGEST_SEARCHED || /\d/.test(blobs.readText(file)));
}
