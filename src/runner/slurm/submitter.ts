// Submits the arrays that work on one batch. They all bear its name, and a job can be claimed only once, so an array
// too many does no harm.
import { describeFailure } from "../../core/errors.ts";
import { counted } from "../../core/text.ts";
import { type ArrayElement, isLive, isOutOfService, queueLimitIn } from "./answers.ts";
import { type Batch, CLAIMING_SECONDS, type Submission } from "./batch.ts";
import { submit } from "./client.ts";

export interface Cluster {
  /** How many elements of a batch may run at once. */
  atOnce?: number;
  arrayLimit(): Promise<number>;
  say(text: string): void;
}

export class Submitter {
  /** False while Slurm has plainly refused every array. */
  mayHaveQueued = false;
  readonly #batch: Batch;
  readonly #cluster: Cluster;
  /** The size to try. What the user's other jobs leave of the limits is learnt only by being refused. */
  #room = Infinity;
  /** How things stood at the last attempt. */
  #last = { time: 0, elements: new Set<string>(), claims: 0, wasAccepted: false };

  constructor(batch: Batch, cluster: Cluster) {
    this.#batch = batch;
    this.#cluster = cluster;
  }

  /** Asks for up to `wanted` elements beside those that are listed. Throws if a refusal will last. */
  async add(wanted: number, listed: ArrayElement[]): Promise<void> {
    const live = listed.filter(isLive);
    const isTooSoon = Date.now() - this.#last.time < CLAIMING_SECONDS * 1000;
    if (live.length > 0 && (isTooSoon || live.some(({ state }) => state === "PENDING"))) return;
    // Slurm throttles each array by itself.
    const size = live.length > 0 ? Math.min(wanted, (this.#cluster.atOnce ?? Infinity) - live.length) : wanted;
    if (size < 1) return;
    const elements = new Set(listed.map(({ id }) => id));
    this.#last = { time: Date.now(), elements, claims: this.#batch.keys("claims").size, wasAccepted: false };
    await this.#submit(size);
  }

  /** Takes an array for accepted if it is in the queue, though sbatch never said so. */
  recognise(listed: ArrayElement[]): void {
    const [found] = this.#latestOf(listed);
    if (found && !this.#last.wasAccepted) this.#accept({ ...this.#batch.submission(), id: found.array });
  }

  /** The elements of the last array, if no job has been claimed since it was submitted. */
  fruitless(listed: ArrayElement[]): ArrayElement[] | undefined {
    const { wasAccepted, claims } = this.#last;
    return wasAccepted && this.#batch.keys("claims").size === claims ? this.#latestOf(listed) : undefined;
  }

  async #submit(wanted: number): Promise<void> {
    const { arrayLimit, atOnce, say } = this.#cluster;
    let size = Math.min(wanted, this.#room);
    try {
      size = Math.min(size, await arrayLimit());
      this.#accept(await submit(this.#batch, size, atOnce));
      this.#room *= 2;
    } catch (error) {
      const { cause } = describeFailure(error);
      const limit = queueLimitIn(cause);
      if (limit) {
        this.#room = Math.ceil(size / 2);
        if (size > 1) return this.#submit(wanted);
        say(`Slurm takes no more jobs for now (${limit}). Waiting for room in the queue.\n`);
      } else if (isOutOfService(cause)) {
        this.mayHaveQueued = true;
        say(`${cause}\nThat may pass, so recount keeps trying.\n`);
      } else throw error;
    }
  }

  #accept(submission: Submission): void {
    this.mayHaveQueued = true;
    this.#last.wasAccepted = true;
    this.#batch.setSubmission(submission);
    this.#cluster.say(
      `Slurm's job ${submission.id} has ${counted(this.#batch.jobs.length - this.#last.claims, "task")}.\n`,
    );
  }

  #latestOf(listed: ArrayElement[]): ArrayElement[] {
    return listed.filter(({ id }) => !this.#last.elements.has(id));
  }
}
