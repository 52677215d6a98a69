import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import type { Blob } from "../cache/blobs.ts";
import type { Cache } from "../cache/cache.ts";
import type { Manifest } from "../cache/manifest.ts";
import { ABSENT, type Loaded, readProbe } from "./probe.ts";
import { ProjectView } from "./project-view.ts";

const MOST_NAMED = 4;

/** Tells whether what a task turned out to depend on is still as it was. */
export class LoadedChecker {
  readonly #root: string;
  readonly #cache: Cache;
  readonly #view: ProjectView;
  readonly #checked = new Map<string, { reasons: string[]; questions: Loaded["questions"] }>();
  readonly #states = new Map<string, string>();

  constructor(pipeline: Pipeline, cache: Cache) {
    this.#root = pipeline.root;
    this.#cache = cache;
    this.#view = new ProjectView(pipeline);
  }

  changes(step: Step, { loaded }: Manifest): string[] {
    if (!loaded) return [];
    const { reasons, questions } = this.#checked.get(loaded.hash) ?? this.#check(loaded);
    const inProject = questions.flatMap(({ answer, ...question }) => {
      const [before, now] = [new Set(answer), new Set(this.#view.answer(step, question))];
      return [
        ...[...now].filter((path) => !before.has(path)).map((path) => `${path} is new`),
        ...answer.filter((path) => !now.has(path)).map((path) => `${path} is gone`),
      ];
    });
    return [...new Set([...reasons, ...inProject])].slice(0, MOST_NAMED);
  }

  #check(loaded: Blob): { reasons: string[]; questions: Loaded["questions"] } {
    const { probes, questions }: Loaded = JSON.parse(this.#cache.blobs.readText(loaded));
    const reasons = probes.flatMap((probe) => {
      const id = `${probe.kind} ${probe.target}`;
      if (!this.#states.has(id)) this.#states.set(id, readProbe(probe, this.#root, this.#cache.hashes).state);
      if (this.#states.get(id) === probe.state) return [];
      const isNew = probe.state === ABSENT;
      return probe.owner ? `${probe.owner} changed` : `${probe.target} ${isNew ? "is new" : "changed"}`;
    });
    this.#checked.set(loaded.hash, { reasons, questions });
    return { reasons, questions };
  }
}
