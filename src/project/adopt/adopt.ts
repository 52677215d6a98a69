import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Review } from "../../audit/review.ts";
import { loadPipeline, type Pipeline } from "../../config/pipeline.ts";
import { PIPELINE_FILE } from "../../config/root.ts";
import { describeAction, type Step } from "../../config/step.ts";
import { throwIfAny, UserError } from "../../core/errors.ts";
import { isFile, projectPath } from "../../core/files.ts";
import { type Files, removeFolder, writeFiles } from "../../core/folder.ts";
import { Cache } from "../../runner/cache/cache.ts";
import type { JobFile } from "../../runner/job.ts";
import { isRecountsFile } from "../../runner/plan/walk.ts";
import type { Results } from "../../runner/results.ts";
import { computeSteps, planSteps } from "../compute.ts";
import { reviewOf } from "../review/review.ts";
import { SHIPPED_LIST, shippedCopyOf, withShipped } from "../review/shipped-list.ts";
import { type Choice, discover } from "./discover.ts";
import { Edits } from "./edits.ts";
import { type ExploreObserver, explore } from "./explore.ts";
import { Package } from "./package.ts";
import { INDEX_FILE, pageFiles, pipelineFiles, REPORT_LINE, refuseIfBlocked } from "./project-files.ts";
import { readingsOf } from "./readings.ts";
import { Replay } from "./replay.ts";
import { type Missing, missingFor } from "./requirements.ts";
import { BACKUP_FOLDER, Safeguard } from "./safeguard.ts";
import { Names, type Script, toScripts } from "./scripts.ts";
import { type AdoptedStep, toSteps } from "./steps.ts";
import { Trials } from "./trials.ts";

export interface AdoptObserver extends ExploreObserver {
  chose(choice: Choice): void;
  lacks(missing: Missing[]): void;
  repeats(names: string[]): void;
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
  const before = existsSync(join(root, PIPELINE_FILE)) ? loadPipeline(root) : undefined;
  const pkg = new Package(root, (path) => isRecountsFile(before ?? { files: [], patches: [] }, path));
  const choice = lines.length === 0 ? discover(pkg) : undefined;
  const { scripts, kept, names } = await whatToRun(root, choice?.scripts ?? lines, before, choice !== undefined);

  const cache = new Cache(root);
  const edits = new Edits(pkg);
  const safeguard = new Safeguard(pkg);
  const trials = new Trials(pkg, cache, edits.patch, safeguard);
  try {
    if (choice) observer.chose({ ...choice, scripts: scripts.map(({ line }) => line) });
    observer.lacks(await missingFor(scripts, pkg, edits, trials));
    const made = before ? outputsIn(await computeSteps(before, kept), trials) : new Map<string, JobFile>();
    const tried = await explore(scripts, { pkg, edits, trials, made, observer });
    throwIfAny(
      tried.flatMap(({ script, reply, failures: [failure] }) =>
        reply ? [] : { ...failure, cause: `${script.line} could not be run: ${failure.cause}` },
      ),
    );
    const steps = toSteps(tried, pkg, trials.shipped, new Set(made.keys()));
    const read = new Set(tried.flatMap(({ script, footprint }) => [...script.files, ...footprint.read]));
    const patch = Object.fromEntries(Object.entries(edits.patch).filter(([path]) => read.has(path)));
    const known = new Set([...(before?.steps.values() ?? [])].flatMap((step) => readBy(root, step) ?? []));
    const readings = new Map([...readingsOf(steps, pkg, cache.blobs, names)].filter(([, path]) => !known.has(path)));
    const shipped = steps
      .flatMap(({ outputs }) => outputs)
      .flatMap((path) => trials.shipped.get(shippedCopyOf(path)) ?? []);
    const write = (twice: string[]): Files => {
      const entries = steps.map(
        ({ trial: { script }, entry }) =>
          [script.name, { ...entry, twice: twice.includes(script.name) || undefined }] as const,
      );
      return pipelineFiles(root, before, { steps: new Map(entries), readings }, patch);
    };
    const doubtful = once
      ? []
      : steps.filter((step) => mayVary(step, trials, cache)).map(({ trial }) => trial.script.name);
    const files = new Map([...write(doubtful), ...pageFiles(root)]);
    if (shipped.length > 0) files.set(SHIPPED_LIST, withShipped(root, shipped));
    cache.hashes.save();
    const pipeline = writeProject(root, files);

    if (doubtful.length > 0) observer.repeats(doubtful);
    const targets = [...pipeline.steps.values()].filter(({ kind }) => kind === "experiment");
    const results = await computeSteps(pipeline, targets, { through: (executor) => new Replay(tried, executor) });
    const damage = safeguard.restore();
    throwIfAny([...(damage ? [damage] : []), ...results.failures()]);
    const review = await reviewOf(pipeline, results);
    // Only a step that has been seen to vary goes on running twice.
    writeFiles(root, write(review.runs.flatMap(({ step, unseeded }) => (unseeded.length > 0 ? step.id : []))));
    const hasLine = readFileSync(join(root, INDEX_FILE), "utf8").includes(REPORT_LINE);
    return {
      files: [...files.keys()],
      steps: tried.map(({ script }) => script.name),
      review,
      lineToAdd: hasLine ? undefined : REPORT_LINE,
    };
  } finally {
    await trials.close();
    safeguard.restore();
    removeFolder(join(root, BACKUP_FOLDER));
  }
}

/** A script that is a step already is adopted afresh, with the steps that had to take its results as shipped. */
async function whatToRun(
  root: string,
  lines: string[],
  before: Pipeline | undefined,
  skipsSound: boolean,
): Promise<{ scripts: Script[]; kept: Step[]; names: Names }> {
  const steps = [...(before?.steps.values() ?? [])];
  const names = new Names(steps.map(({ name }) => name));
  if (!before) return { scripts: toScripts(root, lines, names), kept: [], names };
  const results = await planSteps(before);
  const isSound = (step: Step): boolean =>
    results.steps.get(step.id)?.tasks.every(({ result }) => result && !result.failures) ?? false;
  const adopted = steps.filter(({ isAdopted }) => isAdopted);
  const asScript = (step: Step): Script => {
    const argv = step.action.type === "script" ? step.action.argv : [];
    const files = results.steps.get(step.id)?.tasks[0].files.map(({ path }) => path) ?? [];
    const own = files.filter((path) => argv.some((word) => word.includes(path.split("/").at(-1) as string)));
    return { line: own[0] ?? describeAction(step), name: step.name, files: own, folder: step.folder, argv };
  };
  const stepOf = ({ argv, files, line }: Script): Step | undefined =>
    adopted.find(
      (step) =>
        String(asScript(step).argv) === String(argv) || (line === files[0] && asScript(step).files.includes(line)),
    );
  const typed = toScripts(root, lines, new Names());
  const again = new Set(
    typed.flatMap((script) => stepOf(script) ?? []).filter((step) => !skipsSound || !isSound(step)),
  );
  for (const step of adopted) {
    const makers = step.shipped.map(({ written }) => before.outputs.at(projectPath(root, step.folder, written))?.step);
    if ([...makers, ...step.needs.map((id) => before.steps.get(id))].some((other) => again.has(other as Step)))
      again.add(step);
  }
  const fresh = toScripts(
    root,
    lines.filter((_, at) => !stepOf(typed[at])),
    names,
  );
  if (fresh.length + again.size === 0) {
    throw new UserError({
      cause: "Every script that was found is a step already.",
      remedy: "Name a script to add, or to adopt afresh.",
    });
  }
  const kept = steps.filter((step) => step.action.type === "script" && !again.has(step));
  return { scripts: [...adopted.filter((step) => again.has(step)).map(asScript), ...fresh], kept, names };
}

function outputsIn(results: Results, trials: Trials): Map<string, JobFile> {
  throwIfAny(results.failures());
  const files = results.tasks().flatMap(({ result }) => Object.entries(result?.files ?? {}));
  return new Map(
    files
      .filter(([path]) => !path.startsWith("pipeline/printed/"))
      .map(([path, file]) => [path, trials.made(path, file)]),
  );
}

function readBy(root: string, { action, folder, inputs = [] }: Step): string | undefined {
  return action.type === "file" ? projectPath(root, folder, inputs[0].written) : undefined;
}

/** A file that is the same as the shipped one has been made twice already, and a text with no digit holds no result. */
function mayVary({ trial }: AdoptedStep, { shipped }: Trials, { blobs }: Cache): boolean {
  return Object.entries(trial.reply?.files ?? {}).some(
    ([path, file]) => shipped.get(path)?.hash !== file.hash && (file.size > 10_000 || /\d/.test(blobs.readText(file))),
  );
}

/** A pipeline that does not load is taken back. */
function writeProject(root: string, files: Files): Pipeline {
  const present = [...files.keys()].filter((path) => isFile(join(root, path)));
  const before: Files = new Map(present.map((path) => [path, readFileSync(join(root, path))]));
  writeFiles(root, files);
  try {
    return loadPipeline(root);
  } catch (error) {
    for (const path of files.keys()) rmSync(join(root, path));
    writeFiles(root, before);
    throw error;
  }
}
