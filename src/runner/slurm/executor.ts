import { existsSync, readdirSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { describeFailure } from "../../core/errors.ts";
import { groupBy } from "../../core/group.ts";
import { isRunning } from "../../core/process.ts";
import { CACHE_FOLDER } from "../../core/store.ts";
import { counted } from "../../core/text.ts";
import type { Executor, Job, Reply } from "../job.ts";
import { Batch } from "./batch.ts";
import { arrayLimit, cancel, requestsOf, submit } from "./client.ts";
import { type Waiter, Watch } from "./watch.ts";

const POLL_MS = 200;
const THIS_RUN = `${hostname()} ${process.pid}`;

/** Runs jobs as Slurm job arrays, on nodes that share the project's disk. */
export class SlurmExecutor implements Executor {
  readonly #folder: string;
  readonly #atOnce?: number;
  readonly #say: (text: string) => void;
  readonly #watches = new Set<Watch>();
  /** The jobs that other runs have submitted, by key. */
  readonly #inherited = new Map<string, Watch>();
  readonly #loop: Promise<void>;
  #unsent: Waiter[] = [];
  #limit?: number;
  #isClosed = false;

  constructor(root: string, atOnce: number | undefined, say: (text: string) => void) {
    this.#folder = join(root, CACHE_FOLDER, "slurm");
    this.#atOnce = atOnce;
    this.#say = say;
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
      const batch = Batch.open(join(this.#folder, name));
      if (!batch) continue;
      if (!isAlive(batch.owner())) batch.setOwner(THIS_RUN);
      const watch = new Watch(batch, true);
      this.#watches.add(watch);
      for (const { key } of batch.jobs) this.#inherited.set(key, watch);
    }
    this.#loop = this.#work();
  }

  run(job: Job): Promise<Reply> {
    return new Promise((settle) => {
      const watch = this.#inherited.get(job.key);
      if (watch?.waiters.size === 0)
        this.#say(`Taking up Slurm's job ${watch.batch.submission()?.id ?? watch.batch.name}, from an earlier run.\n`);
      if (watch) watch.waiters.set(job.key, { job, settle });
      else this.#unsent.push({ job, settle });
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#loop;
    for (const watch of this.#watches) await this.#retire(watch);
  }

  async #work(): Promise<void> {
    // The pause also lets the jobs that become ready together go as one array.
    for (await pause(0); !this.#isClosed; await pause(POLL_MS)) {
      const groups = groupBy(this.#unsent.splice(0), ({ job }) => requestsOf(job.assignment).join());
      for (const waiters of groups.values()) await this.#submit(waiters);
      for (const watch of this.#watches) this.#unsent = this.#unsent.concat(await watch.poll());
    }
  }

  async #submit(waiters: Waiter[]): Promise<void> {
    let batch: Batch | undefined;
    try {
      this.#limit ??= await arrayLimit();
      batch = Batch.create(
        this.#folder,
        waiters.map(({ job }) => job),
        THIS_RUN,
      );
      const submission = await submit(batch, Math.min(waiters.length, this.#limit), this.#atOnce);
      batch.setSubmission(submission);
      const watch = new Watch(batch, false);
      for (const waiter of waiters) watch.waiters.set(waiter.job.key, waiter);
      this.#watches.add(watch);
      this.#say(`Slurm's job ${submission.id} has ${counted(waiters.length, "task")}.\n`);
    } catch (error) {
      batch?.remove();
      for (const { settle } of waiters) settle({ problem: describeFailure(error) });
    }
  }

  /** A batch that cannot be cancelled is left for the next run to take up. */
  async #retire(watch: Watch): Promise<void> {
    const { batch } = watch;
    if (batch.owner() !== THIS_RUN) return;
    try {
      // An element with its last reply written is about to end by itself.
      await cancel(batch, batch.keys("replies").size === batch.jobs.length ? "PENDING" : undefined);
      watch.deliver();
      batch.remove();
    } catch (error) {
      this.#say(`${batch.name} could not be cancelled. ${describeFailure(error).cause}\n`);
    }
  }
}

/** A run on another login node cannot be seen from here, and is taken to be dead. */
function isAlive(owner = ""): boolean {
  const [host, pid] = owner.split(" ");
  return host === hostname() && isRunning(Number(pid));
}
