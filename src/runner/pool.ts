import { availableParallelism } from "node:os";
import { Host, type Job } from "./host.ts";
import type { Reply } from "./messages.ts";

/** More would often go unused. */
const MOST_SPARES = 4;
const spares: Host[] = [];

/** Starts hosts for a pool that is yet to be made, so that they boot while the pipeline is being read. */
export function startHostsEarly(jobs: number = availableParallelism()): void {
  while (spares.length < Math.min(jobs, MOST_SPARES)) spares.push(new Host());
}

/** Runs jobs in the order given, on at most `size` hosts, which start when they are first needed. */
export class Pool {
  readonly #size: number;
  readonly #log: (text: string) => void;
  readonly #idle = spares.splice(0);
  readonly #queue: (((host: Host) => Promise<void>) | undefined)[] = [];
  #next = 0;
  #busy = 0;
  #closed = false;

  constructor(size: number, log: (text: string) => void) {
    this.#size = size;
    this.#log = log;
  }

  run(job: Job): Promise<Reply> {
    return new Promise((settle) => {
      this.#queue.push((host) => host.run(job, this.#log).then(settle));
      if (this.#busy < this.#size) void this.#drain();
    });
  }

  close(): void {
    this.#next = this.#queue.length;
    for (const host of this.#idle.splice(0)) host.stop();
    this.#closed = true;
  }

  async #drain(): Promise<void> {
    this.#busy++;
    let host = this.#idle.pop();
    while (this.#next < this.#queue.length) {
      const job = this.#queue[this.#next];
      this.#queue[this.#next++] = undefined;
      if (!host?.alive) host = new Host();
      await job?.(host);
    }
    if (this.#closed) host?.stop();
    else if (host) this.#idle.push(host);
    this.#busy--;
  }
}
