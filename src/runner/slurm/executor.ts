import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { describeFailure } from "../../core/errors.ts";
import { groupBy } from "../../core/group.ts";
import { CACHE_FOLDER } from "../../core/store.ts";
import type { Executor, Job, Reply } from "../job.ts";
import { Batch } from "./batch.ts";
import { arrayLimit, cancel, requestsOf } from "./client.ts";
import { keepOrTakeOver, SIGNING_INTERVAL_MS, THIS_RUN } from "./owner.ts";
import { Submitter } from "./submitter.ts";
import { type Waiter, Watch } from "./watch.ts";

const POLL_MS = 200;

/** Runs jobs as Slurm job arrays, on nodes that share the project's disk. */
export class SlurmExecutor implements Executor {
  readonly #folder: string;
  readonly #atOnce?: number;
  readonly #say: (text: string) => void;
  readonly #watches = new Set<Watch>();
  /** The jobs that other runs have submitted, by key. */
  readonly #inherited = new Map<string, Watch>();
  readonly #loop: Promise<void>;
  readonly #signing: NodeJS.Timeout;
  #unsent: Waiter[] = [];
  #limit?: number;
  #isClosed = false;

  constructor(root: string, atOnce: number | undefined, say: (text: string) => void) {
    this.#folder = join(root, CACHE_FOLDER, "slurm");
    this.#atOnce = atOnce;
    this.#say = withoutRepeats(say);
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
      const batch = Batch.open(join(this.#folder, name));
      if (!batch) continue;
      keepOrTakeOver(batch);
      const watch = new Watch(batch, this.#say);
      this.#watches.add(watch);
      for (const { key } of batch.jobs) this.#inherited.set(key, watch);
    }
    // On a timer of its own, since sbatch may hold up the loop for minutes.
    this.#signing = setInterval(() => {
      for (const { batch } of this.#watches) keepOrTakeOver(batch);
    }, SIGNING_INTERVAL_MS).unref();
    this.#loop = this.#work();
  }

  run(job: Job): Promise<Reply> {
    return new Promise((settle) => {
      const watch = this.#inherited.get(job.key);
      const waiter = { job, settle, interruptions: 0 };
      if (watch) {
        this.#say(`Taking up Slurm's job ${watch.batch.submission()?.id ?? watch.batch.name}, from another run.\n`);
        watch.waiters.set(job.key, waiter);
      } else this.#unsent.push(waiter);
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#loop;
    clearInterval(this.#signing);
    for (const watch of this.#watches) await this.#retire(watch);
  }

  async #work(): Promise<void> {
    // The pause also lets the jobs that become ready together go as one array.
    for (await pause(0); !this.#isClosed; await pause(POLL_MS)) {
      const groups = groupBy(this.#unsent.splice(0), ({ job }) => requestsOf(job.assignment).join());
      for (const waiters of groups.values()) await this.#submit(waiters);
      for (const watch of this.#watches) for (const waiter of await watch.poll()) this.#unsent.push(waiter);
    }
  }

  async #submit(waiters: Waiter[]): Promise<void> {
    const cluster = {
      atOnce: this.#atOnce,
      say: this.#say,
      arrayLimit: async () => (this.#limit ??= await arrayLimit()),
    };
    try {
      const jobs = waiters.map(({ job }) => job);
      const batch = Batch.create(this.#folder, jobs, THIS_RUN);
      const watch = new Watch(batch, this.#say, new Submitter(batch, cluster));
      for (const waiter of waiters) watch.waiters.set(waiter.job.key, waiter);
      this.#watches.add(watch);
      await watch.start();
    } catch (error) {
      for (const { settle } of waiters) settle({ problem: describeFailure(error) });
    }
  }

  /** A batch that cannot be cancelled is left for the next run to take up. */
  async #retire(watch: Watch): Promise<void> {
    const { batch, submitter } = watch;
    if (!keepOrTakeOver(batch)) return;
    try {
      // An element with its last reply written is about to end by itself.
      const isDone = batch.keys("replies").size === batch.jobs.length;
      if (!submitter || submitter.mayHaveQueued) await cancel(batch, isDone ? "PENDING" : undefined);
      watch.deliver();
      batch.remove();
    } catch (error) {
      this.#say(`${batch.name} could not be cancelled. ${describeFailure(error).cause}\n`);
    }
  }
}

/** Each look at the queue finds much the same as the last. */
function withoutRepeats(say: (text: string) => void): (text: string) => void {
  const said = new Set<string>();
  return (text) => {
    if (!said.has(text)) say(text);
    said.add(text);
  };
}
