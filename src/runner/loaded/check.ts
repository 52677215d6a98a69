import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import type { Blob } from "../cache/blobs.ts";
import type { Cache } from "../cache/cache.ts";
import type { Manifest } from "../cache/manifest.ts";
import type { Outcomes } from "../outcome.ts";
import { filesMadeBefore } from "../pages/made-files.ts";
import { ABSENT, type Loaded, type Probe, readProbe } from "./probe.ts";
import { ProjectView } from "./project-view.ts";

const MOST_NAMED = 4;

/** Tells whether what a task turned out to depend on is still as it was. */
export class LoadedChecker {
  readonly #pipeline: Pipeline;
  readonly #cache: Cache;
  readonly #outcomes: Outcomes;
  readonly #view: ProjectView;
  readonly #checked = new Map<string, Loaded & { changed: Loaded["probes"] }>();
  readonly #states = new Map<string, string>();

  constructor(pipeline: Pipeline, cache: Cache, outcomes: Outcomes) {
    this.#pipeline = pipeline;
    this.#cache = cache;
    this.#outcomes = outcomes;
    this.#view = new ProjectView(pipeline, outcomes);
  }

  changes(step: Step, { loaded }: Pick<Manifest, "loaded">): string[] {
    if (!loaded) return [];
    const { probes, changed, questions } = this.#check(loaded);
    const reasons = (step.kind === "page" ? this.#changedFor(step, probes) : changed).map(({ owner, target, state }) =>
      owner ? `${owner} changed` : `${target} ${state === ABSENT ? "is new" : "changed"}`,
    );
    const inProject = questions.flatMap(({ answer, ...question }) => {
      const [before, now] = [new Set(answer), new Set(this.#view.answer(step, question))];
      return [
        ...[...now].filter((path) => !before.has(path)).map((path) => `${path} is new`),
        ...answer.filter((path) => !now.has(path)).map((path) => `${path} is gone`),
      ];
    });
    return [...new Set([...reasons, ...inProject])].slice(0, MOST_NAMED);
  }

  /** The steps whose files a page has read. */
  stepsReadBy(step: Step, { loaded }: Manifest): string[] {
    const made = filesMadeBefore(this.#pipeline, step, this.#outcomes);
    const opened = loaded ? this.#check(loaded).opened : [];
    return [...new Set(opened.flatMap((path) => made.get(path)?.step.id ?? []))];
  }

  /** To a page, a path that an earlier step writes means that step's file. */
  #changedFor(step: Step, probes: Loaded["probes"]): Loaded["probes"] {
    const made = filesMadeBefore(this.#pipeline, step, this.#outcomes);
    return probes.filter((probe) => {
      const isMade = probe.kind === "file" && (made.has(probe.target) || this.#pipeline.outputs.at(probe.target));
      return probe.state !== (isMade ? (made.get(probe.target)?.hash ?? ABSENT) : this.#stateOf(probe));
    });
  }

  #check(blob: Blob): Loaded & { changed: Loaded["probes"] } {
    let checked = this.#checked.get(blob.hash);
    if (!checked) {
      const loaded: Loaded = JSON.parse(this.#cache.blobs.readText(blob));
      checked = { ...loaded, changed: loaded.probes.filter((probe) => this.#stateOf(probe) !== probe.state) };
      this.#checked.set(blob.hash, checked);
    }
    return checked;
  }

  #stateOf(probe: Probe): string {
    const id = `${probe.kind} ${probe.target}`;
    if (!this.#states.has(id)) this.#states.set(id, readProbe(probe, this.#pipeline.root, this.#cache.hashes).state);
    return this.#states.get(id) as string;
  }
}
