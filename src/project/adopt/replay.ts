// Hands the runner what the trials gave, so that its cache is filled without running anything again.
import { isWithin } from "../../config/path-pattern.ts";
import type { Executor, Job, Reply } from "../../runner/job.ts";
import { unseenBy } from "./steps.ts";
import { stdoutOf, type Trial } from "./trials.ts";

export class Replay implements Executor {
  readonly #trials: Map<string, Trial>;
  readonly #executor: Executor;

  /** `executor` runs what no trial stands for. */
  constructor(trials: Trial[], executor: Executor) {
    this.#trials = new Map(trials.map((trial) => [stdoutOf(trial.script), trial]));
    this.#executor = executor;
  }

  async run(job: Job): Promise<Reply> {
    const { stdout = "", outputs = [] } = job.command ?? {};
    const trial = this.#trials.get(stdout);
    if (!trial?.reply || job.isRepeat || !isGivenTheSame(trial, job)) return this.#executor.run(job);
    const isDeclared = (path: string): boolean => outputs.some((output) => isWithin(path, output.path));
    const files = Object.fromEntries(Object.entries(trial.reply.files).filter(([path]) => isDeclared(path)));
    return { ...trial.reply, files, folders: trial.reply.folders?.filter(isDeclared) };
  }

  close(): Promise<void> {
    return this.#executor.close();
  }
}

function isGivenTheSame(trial: Trial, job: Job): boolean {
  const { footprint, view } = trial;
  const given = new Map(job.files.map(({ path, hash }) => [path, hash]));
  return [...footprint.read, ...unseenBy(trial)].every((path) => given.get(path) === view.files.get(path)?.hash);
}
