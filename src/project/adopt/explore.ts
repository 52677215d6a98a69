// Runs the scripts in turn, again and again until each has run as its step will: in the right order, in the right
// company, and without the shipped results.
import type { JobFile } from "../../runner/job.ts";
import type { Edits } from "./edits.ts";
import { inOneSession, inOneShell, sessionKind } from "./joined.ts";
import type { Package } from "./package.ts";
import type { Script } from "./scripts.ts";
import type { Trial, Trials, View } from "./trials.ts";
import { findWay, type Try } from "./ways.ts";
import { type Shipped, withoutItsResults, withoutSavedResults } from "./withhold.ts";

const LACKS_A_NAME = /object '.*' not found|could not find function|^NameError/;
/** A package whose outputs have other names in every run would never settle. */
const MOST_ROUNDS = 6;

export interface ExploreObserver {
  /** `why` says how this run differs from the script's last. */
  started(script: Script, why?: string): void;
  ended(trial: Trial, seconds: number): void;
}

export interface Setting {
  pkg: Package;
  edits: Edits;
  trials: Trials;
  /** The outputs of the steps that the pipeline has already. */
  made: Map<string, JobFile>;
  observer: ExploreObserver;
}

export async function explore(chosen: Script[], setting: Setting): Promise<Trial[]> {
  let scripts = chosen;
  const written = new Set<string>();
  const refused = new Set<string>();
  for (let round = 1; ; round++) {
    const trials = await runInTurn(scripts, written, setting);
    const overwritten = trials.flatMap(({ files }) => Object.keys(files)).filter((path) => setting.pkg.files.has(path));
    const hasLearnt = overwritten.some((path) => !written.has(path));
    for (const path of overwritten) written.add(path);
    const ways = trials.map(({ script }) => script);
    const next = reordered(trials) ?? (await inSessions(trials, refused, setting)) ?? withSharedFilesJoined(trials);
    if ((!next && !hasLearnt) || round >= MOST_ROUNDS + chosen.length) return trials;
    scripts = next ?? ways;
  }
}

function attemptWith({ trials, observer }: Setting): Try {
  return async (script, view, why) => {
    let began: number | undefined;
    const trial = await trials.run(script, view, () => {
      began = performance.now();
      observer.started(script, why);
    });
    if (began !== undefined) observer.ended(trial, (performance.now() - began) / 1000);
    return trial;
  };
}

async function runInTurn(scripts: Script[], written: Set<string>, setting: Setting): Promise<Trial[]> {
  const { pkg, edits, trials } = setting;
  const attempt = attemptWith(setting);
  const shipped: Shipped = {
    pkg,
    has: (file) => trials.shipped.get(file.path) === file,
    isWritten: (path) => written.has(path),
    sourceOf: (trial, path) => trials.made(path, trial.files[path]).source,
  };
  let view: View = { files: new Map([...trials.shipped, ...setting.made]), folders: pkg.emptyFolders };
  const done: Trial[] = [];
  for (const script of scripts) {
    const first = await withoutItsResults(script, view, shipped, (given) =>
      findWay(script, given, pkg, edits, attempt),
    );
    const trial = await withoutSavedResults(first, shipped, attempt);
    const files = new Map(view.files);
    for (const path of trial.footprint.removed) files.delete(path);
    for (const [path, file] of Object.entries(trial.files)) files.set(path, trials.made(path, file));
    const madeFolders = (trial.reply?.folders ?? []).map((path) => `${path}/`);
    view = { files, folders: [...new Set([...trial.view.folders, ...madeFolders])] };
    done.push(trial);
  }
  return done;
}

/** What it read, or failed for want of. */
function pathsUsedBy({ footprint, failures }: Trial): Set<string> {
  return new Set([...footprint.read, ...(failures.length > 0 ? footprint.sought : [])]);
}

/** A script that wants what only a later one makes goes after that one, unless each wants the other's. */
function reordered(trials: Trial[]): Script[] | undefined {
  const wanted = new Map(trials.map((trial) => [trial, pathsUsedBy(trial)]));
  const makersFor = (trial: Trial): Trial[] =>
    [...(wanted.get(trial) as Set<string>)].flatMap((path) => {
      const makers = trials.filter((other) => path in other.files);
      const earlier = makers.filter((other) => trials.indexOf(other) < trials.indexOf(trial));
      // One that reads the file too only changes it.
      return earlier.length > 0 ? earlier : makers.filter((other) => !wanted.get(other)?.has(path)).slice(0, 1);
    });
  const makers = new Map(trials.map((trial) => [trial, [...new Set(makersFor(trial))]]));
  const upstreamOf = (trial: Trial): Set<Trial> => {
    const found = new Set(makers.get(trial));
    for (const one of found) for (const next of makers.get(one) ?? []) found.add(next);
    return found;
  };
  const order = new Set<Trial>();
  function place(trial: Trial): void {
    if (order.has(trial)) return;
    for (const maker of makers.get(trial) ?? []) if (!upstreamOf(maker).has(trial)) place(maker);
    order.add(trial);
  }
  trials.forEach(place);
  return [...order].some((trial, at) => trial !== trials[at]) ? [...order].map(({ script }) => script) : undefined;
}

/** A script that lacks a variable is tried in one session with its neighbours in the same language. */
async function inSessions(trials: Trial[], refused: Set<string>, setting: Setting): Promise<Script[] | undefined> {
  const scripts = trials.map(({ script }) => script);
  const lacksAName = ({ failures }: Trial, script: Script): boolean =>
    failures.some(({ cause, place }) => LACKS_A_NAME.test(cause) && (!place || script.files.includes(place.file)));
  for (const [at, trial] of trials.entries()) {
    const kind = sessionKind(trial.script);
    if (!kind || refused.has(trial.script.line) || !lacksAName(trial, trial.script)) continue;
    refused.add(trial.script.line);
    const isOther = (script: Script): boolean => sessionKind(script) !== kind;
    const first = scripts.slice(0, at).findLastIndex(isOther) + 1;
    const last = trials.findLastIndex(
      (other, index) => !scripts.slice(at, index + 1).some(isOther) && lacksAName(other, other.script),
    );
    if (first === at) continue;
    const session = inOneSession(scripts.slice(first, last + 1), kind);
    const joined = await attemptWith(setting)(session, trials[first].view, undefined);
    const failedBefore = trials.slice(first, last + 1).filter((other) => other.failures.length > 0).length;
    const helps = kind === "R" ? joined.failures.length < failedBefore : joined.failures.length === 0;
    if (helps) return scripts.toSpliced(first, last + 1 - first, session);
  }
  return undefined;
}

/** A path has one maker. So two scripts become one step, with those between, if the first one's version is used. */
function withSharedFilesJoined(trials: Trial[]): Script[] | undefined {
  const scripts = trials.map(({ script }) => script);
  for (const [last, trial] of trials.entries()) {
    for (const path of Object.keys(trial.files)) {
      const first = trials.findLastIndex((other, at) => at < last && path in other.files);
      const between = trials.slice(first + 1, last + 1);
      const isUsed = (): boolean => between.some(({ footprint }) => footprint.read.includes(path));
      const hasGrown = (): boolean =>
        trial.files[path].size > trials[first].files[path].size && !/\.(pdf|png|jpe?g|svg)$/i.test(path);
      if (first >= 0 && (isUsed() || hasGrown())) {
        return scripts.toSpliced(first, last + 1 - first, inOneShell(scripts.slice(first, last + 1)));
      }
    }
  }
  return undefined;
}
