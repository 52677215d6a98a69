// Follows one batch until each job that is awaited has its reply, has failed, or must be submitted again.
import { existsSync, readFileSync } from "node:fs";
import type { Problem } from "../../core/errors.ts";
import type { Job, Reply } from "../job.ts";
import type { Batch } from "./batch.ts";
import { type ArrayElement, cancel, elementsOf } from "./client.ts";

const LIVE =
  /^(PENDING|CONFIGURING|RUNNING|COMPLETING|SUSPENDED|STOPPED|SIGNALING|RESIZING|STAGE_OUT|RE(QUEUE|SV_DEL_HOLD).*)$/;
/** Slurm leaves a job pending for ever when it asks for more than its partition or account allows. */
const NEVER_STARTS = /^(Partition(Config|TimeLimit|NodeLimit)|Invalid\w+|BadConstraints|(QOS|Assoc)Max\w*PerJob\w*)$/;
/** A shared disk may show a file this much later than it was written. */
const DISK_DELAY_MS = 60_000;
// The controller serves everyone, so it is asked less and less often.
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;

export interface Waiter {
  job: Job;
  settle(reply: Reply): void;
}

export class Watch {
  readonly batch: Batch;
  readonly waiters = new Map<string, Waiter>();
  /** Left by another run, whose failures are not this run's. */
  readonly #isInherited: boolean;
  readonly #began = Date.now();
  #askAt: number;
  #overSince?: number;
  #hasCancelledSpares = false;

  constructor(batch: Batch, isInherited: boolean) {
    this.batch = batch;
    this.#isInherited = isInherited;
    this.#askAt = this.#began + (isInherited ? 0 : FIRST_PAUSE_MS);
  }

  /** Gives back the jobs that no element of this batch will do. */
  async poll(): Promise<Waiter[]> {
    const again = this.deliver();
    if (!this.#hasCancelledSpares && this.batch.keys("claims").size === this.batch.jobs.length) {
      this.#hasCancelledSpares = true;
      // Elements that could not be cancelled will start, find nothing and end.
      await cancel(this.batch, "PENDING").catch(() => {});
    }
    if (this.waiters.size === 0 || Date.now() < this.#askAt) return again;
    this.#askAt = Date.now() + Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS + (Date.now() - this.#began) / 10);
    // A busy controller times out now and then, which says nothing of our jobs.
    const elements = await elementsOf(this.batch).catch(() => undefined);
    return [...again, ...this.deliver(), ...(elements ? this.#judge(elements) : [])];
  }

  deliver(): Waiter[] {
    const again: Waiter[] = [];
    for (const key of this.batch.keys("replies")) {
      const waiter = this.waiters.get(key);
      const reply = waiter && this.batch.reply(key);
      if (!waiter || !reply) continue;
      this.waiters.delete(key);
      if (this.#isInherited && "problem" in reply) again.push(waiter);
      else waiter.settle(reply);
    }
    return again;
  }

  /** Fails each job whose element has ended without a reply, or gives it back if it deserves another try. */
  #judge(elements: ArrayElement[]): Waiter[] {
    const isLive = ({ state, reason }: ArrayElement): boolean =>
      LIVE.test(state) && !(state === "PENDING" && NEVER_STARTS.test(reason));
    const byIndex = new Map(elements.map((element) => [element.index, element]));
    const isOver = !elements.some(isLive);
    this.#overSince = isOver ? (this.#overSince ?? Date.now()) : undefined;
    const isLate = this.#overSince !== undefined && Date.now() - this.#overSince > DISK_DELAY_MS;
    const claimed = this.batch.keys("claims");
    const stopped = elements.find(({ state }) => state === "CANCELLED" || state === "PENDING");
    const again: Waiter[] = [];
    for (const [key, waiter] of this.waiters) {
      const index = claimed.has(key) ? this.batch.claimant(key) : undefined;
      const element = index === undefined ? (stopped ?? elements[0]) : byIndex.get(index);
      const mayYetBeDone = index === undefined ? !isOver : element && isLive(element);
      if (mayYetBeDone) continue;
      // Each element stops claiming after a while, so all may end well and leave jobs over.
      const wasNotReached = index === undefined && claimed.size > 0 && !stopped;
      if (!wasNotReached && element?.state === "COMPLETED" && !isLate) continue;
      this.waiters.delete(key);
      if (wasNotReached || this.#isInherited) again.push(waiter);
      else waiter.settle({ problem: this.#explain(element) });
    }
    return again;
  }

  #explain(element: ArrayElement | undefined): Problem {
    const job = `Slurm's job ${this.batch.submission()?.id}`;
    if (!element) return { cause: `${job} is gone, and left no result.` };
    const { index, state, reason } = element;
    const file = this.batch.outputFile(index);
    const lastLines = existsSync(file) ? readFileSync(file, "utf8").trim().split("\n").slice(-10).join("\n  | ") : "";
    const ending = state === "PENDING" ? "can never start" : `ended as ${state}`;
    return {
      cause: `${job}_${index} ${ending}${reason === "None" ? "" : ` (${reason})`}.${lastLines && `\n  | ${lastLines}`}`,
      remedy:
        state === "CANCELLED" ? undefined : "Check the step's cpus, memory and timeout against the cluster's limits.",
    };
  }
}
