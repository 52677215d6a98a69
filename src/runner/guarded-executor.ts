import type { Cache } from "./cache/cache.ts";
import { canIsolate } from "./host/command/isolation.ts";
import type { Executor, Job, Reply } from "./job.ts";
import { filesToBackUp, Safeguard } from "./safeguard.ts";

/** Backs the project up before the first command that could reach it, and restores what a command has changed. */
export class GuardedExecutor implements Executor {
  readonly #executor: Executor;
  readonly #cache: Cache;
  readonly #say: (text: string) => void;
  /** Settles once, so that a backup which fails is not tried again for each task. */
  #prepared?: Promise<void>;
  #safeguard?: Safeguard;

  constructor(executor: Executor, cache: Cache, say: (text: string) => void) {
    this.#executor = executor;
    this.#cache = cache;
    this.#say = say;
  }

  async run(job: Job): Promise<Reply> {
    if (!job.command) return this.#executor.run(job);
    this.#prepared ??= this.#prepare(job.assignment.root);
    await this.#prepared;
    if (!this.#safeguard) return this.#executor.run(job);
    const reply = await this.#executor.run({ ...job, isBackedUp: true });
    const problem = reply.changedOriginals && this.#safeguard.restore(reply.changedOriginals);
    return problem ? { ...reply, problem } : reply;
  }

  async close(): Promise<void> {
    await this.#executor.close();
    this.#safeguard?.close();
  }

  async #prepare(root: string): Promise<void> {
    if (!canIsolate()) this.#safeguard = new Safeguard(root, this.#cache, filesToBackUp(root), this.#say);
  }
}
