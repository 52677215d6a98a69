import type { Executor, Job, Reply } from "../job.ts";
import { HostProcess } from "./host-process.ts";

/** Runs jobs on this machine, in the order given, within a number of cores. Hosts start when they are first needed. */
export class Pool implements Executor {
  readonly #cores: number;
  readonly #echo: (text: string) => void;
  readonly #hosts: HostProcess[] = [];
  readonly #idle: HostProcess[] = [];
  readonly #queue: ({ job: Job; settle(reply: Reply): void } | undefined)[] = [];
  #next = 0;
  #freeCores: number;
  #isClosed = false;

  constructor(cores: number, echo: (text: string) => void) {
    this.#cores = cores;
    this.#freeCores = cores;
    this.#echo = echo;
  }

  run(job: Job): Promise<Reply> {
    return new Promise((settle) => {
      this.#queue.push({ job, settle });
      this.#startWhatFits();
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const host of this.#hosts) host.stop();
  }

  #startWhatFits(): void {
    for (let waiting = this.#queue[this.#next]; waiting && !this.#isClosed; waiting = this.#queue[this.#next]) {
      const { job, settle } = waiting;
      // A task that wants more cores than there are runs alone.
      const cores = Math.min(job.assignment.cpus, this.#cores);
      if (cores > this.#freeCores) return;
      this.#queue[this.#next++] = undefined;
      this.#freeCores -= cores;
      const host = this.#takeHost();
      void host.run(job).then((reply) => {
        this.#freeCores += cores;
        this.#idle.push(host);
        this.#startWhatFits();
        settle(reply);
      });
    }
  }

  #takeHost(): HostProcess {
    for (let host = this.#idle.pop(); host; host = this.#idle.pop()) if (host.isAlive) return host;
    const host = new HostProcess(this.#echo);
    this.#hosts.push(host);
    return host;
  }
}
