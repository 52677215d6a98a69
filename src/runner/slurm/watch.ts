// Follows one batch until each job that is awaited has its reply, has failed, or must go into another batch.
import { describeFailure } from "../../core/errors.ts";
import type { Job, Reply } from "../job.ts";
import { type ArrayElement, canNeverStart, isLive, wasInterrupted } from "./answers.ts";
import type { Batch } from "./batch.ts";
import { cancel, elementsOf } from "./client.ts";
import { explainEnding } from "./ending.ts";
import type { Submitter } from "./submitter.ts";

/** How often a task may be pre-empted or lose its node before it fails. */
const MOST_INTERRUPTIONS = 5;
/** A shared disk may show a file this much later than it was written. */
const DISK_DELAY_MS = 60_000;
// The controller serves everyone, so it is asked less and less often.
const FIRST_PAUSE_MS = 1000;
const LONGEST_PAUSE_MS = 15_000;

export interface Waiter {
  job: Job;
  interruptions: number;
  settle(reply: Reply): void;
}

export class Watch {
  readonly batch: Batch;
  readonly waiters = new Map<string, Waiter>();
  /** Absent if the batch is from another run, whose failures are not this run's. */
  readonly submitter?: Submitter;
  readonly #say: (text: string) => void;
  readonly #began = Date.now();
  readonly #givenBack: Waiter[] = [];
  #askAt: number;
  #overSince?: number;
  #hasCancelledSpares = false;

  constructor(batch: Batch, say: (text: string) => void, submitter?: Submitter) {
    this.batch = batch;
    this.submitter = submitter;
    this.#say = say;
    this.#askAt = this.#began + (submitter ? FIRST_PAUSE_MS : 0);
  }

  start(): Promise<void> {
    return this.#provideFor([...this.waiters.values()], [], 0);
  }

  /** Gives back the jobs that no element of this batch will do. */
  async poll(): Promise<Waiter[]> {
    this.deliver();
    await this.#cancelSpares();
    if (this.waiters.size > 0 && Date.now() >= this.#askAt) {
      // A busy controller times out now and then, which says nothing of our jobs.
      const elements = await elementsOf(this.batch).catch((error) =>
        this.#say(`The queue cannot be read for now. ${describeFailure(error).cause}\n`),
      );
      this.deliver();
      if (elements) await this.#judge(elements);
      this.#askAt = Date.now() + Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS + (Date.now() - this.#began) / 10);
    }
    return this.#givenBack.splice(0);
  }

  deliver(): void {
    for (const key of this.batch.keys("replies")) {
      const waiter = this.waiters.get(key);
      const reply = waiter && this.batch.reply(key);
      if (waiter && reply) this.#settle(waiter, reply);
    }
  }

  async #cancelSpares(): Promise<void> {
    if (this.#hasCancelledSpares) return;
    const isGivenUp = this.submitter?.mayHaveQueued && this.waiters.size === 0;
    if (!isGivenUp && this.batch.keys("claims").size < this.batch.jobs.length) return;
    this.#hasCancelledSpares = true;
    // Elements that could not be cancelled will start, find nothing and end.
    await cancel(this.batch, "PENDING").catch(() => {});
  }

  async #judge(elements: ArrayElement[]): Promise<void> {
    this.submitter?.recognise(elements);
    const live = elements.filter(isLive);
    this.#overSince = live.length === 0 ? (this.#overSince ?? Date.now()) : undefined;
    const byId = new Map(elements.map((element) => [element.id, element]));
    const idle = new Set(live.map(({ id }) => id));
    const claimed = this.batch.keys("claims");
    const unclaimed: Waiter[] = [];
    for (const [key, waiter] of this.waiters) {
      const id = claimed.has(key) ? this.batch.claimant(key) : undefined;
      if (id === undefined) {
        unclaimed.push(waiter);
        continue;
      }
      idle.delete(id);
      const element = byId.get(id);
      if (!element || !isLive(element)) this.#endWithoutReply(waiter, element);
    }
    this.#sayWhyTheyWait(live);
    await this.#provideFor(unclaimed, elements, idle.size);
  }

  /** An array may be smaller than its batch, and each element stops claiming after a while. So jobs may be left over. */
  async #provideFor(unclaimed: Waiter[], elements: ArrayElement[], idleCount: number): Promise<void> {
    const stopped = elements.find((element) => element.state === "CANCELLED" || canNeverStart(element));
    const fruitless = this.submitter?.fruitless(elements);
    if (this.submitter && !stopped && !fruitless) {
      await this.submitter.add(unclaimed.length - idleCount, elements).catch((error) => {
        for (const waiter of unclaimed) this.#settle(waiter, { problem: describeFailure(error) });
      });
    } else if (this.#overSince !== undefined) {
      const culprit = stopped ?? fruitless?.find(wasInterrupted) ?? fruitless?.[0];
      for (const waiter of unclaimed) this.#endWithoutReply(waiter, culprit);
    }
  }

  #endWithoutReply(waiter: Waiter, element: ArrayElement | undefined): void {
    const mayBeOnItsWay = element ? element.state === "COMPLETED" : this.submitter !== undefined;
    if (mayBeOnItsWay && Date.now() - (this.#overSince ?? Date.now()) <= DISK_DELAY_MS) return;
    if (element && wasInterrupted(element) && ++waiter.interruptions < MOST_INTERRUPTIONS) {
      this.#say(`Slurm's job ${element.id} ended as ${element.state}. Its work is submitted again.\n`);
      this.#giveBack(waiter);
    } else this.#settle(waiter, { problem: explainEnding(this.batch, element, waiter.interruptions) });
  }

  #sayWhyTheyWait(live: ArrayElement[]): void {
    for (const { array, state, reason } of live) {
      if (state === "PENDING" && reason !== "None") this.#say(`Slurm's job ${array} is waiting (${reason}).\n`);
      if (state === "SUSPENDED") this.#say(`Slurm has suspended job ${array}.\n`);
    }
  }

  #settle(waiter: Waiter, reply: Reply): void {
    if ("problem" in reply && !this.submitter) this.#giveBack(waiter);
    else {
      this.waiters.delete(waiter.job.key);
      waiter.settle(reply);
    }
  }

  #giveBack(waiter: Waiter): void {
    this.waiters.delete(waiter.job.key);
    this.#givenBack.push(waiter);
  }
}
