import { type ChildProcess, fork } from "node:child_process";
import { shipped } from "../core/files.ts";
import { hostEnvironment } from "./environment.ts";
import { type Assignment, type Message, outOfMemory, type Reply, type Request } from "./messages.ts";

export interface Job extends Omit<Request, "assignment"> {
  assignment: Assignment;
  /** In seconds. */
  timeout?: number;
}

/**
 * A process that holds one worker thread. A thread alone would not do: when V8 cannot grow an array it aborts
 * the whole process, and with it every other task. A host ends itself and its children when this process goes.
 */
class Host {
  alive = true;
  readonly #process: ChildProcess;
  #assignment?: Assignment;
  #settle?: (reply: Reply) => void;

  constructor(log: (text: string) => void) {
    let lastWords = "";
    this.#process = fork(shipped("host.js"), {
      execArgv: [],
      env: hostEnvironment(),
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      serialization: "advanced",
      detached: true,
    });
    this.#process.stderr?.on("data", (chunk) => {
      lastWords += chunk;
    });
    this.#process.on("message", (message: Message) => ("log" in message ? log(message.log) : this.#finish(message)));
    this.#process.on("error", ({ message }) => this.#finish({ problem: { cause: message }, spent: true }));
    this.#process.on("close", (code, signal) =>
      this.#finish(
        /out of memory|invalid size/i.test(lastWords)
          ? outOfMemory(this.#assignment?.memory ?? 0)
          : { problem: { cause: `Its process ended (${signal ?? `code ${code}`}). ${lastWords}`.trim() }, spent: true },
      ),
    );
  }

  async run({ assignment, timeout, params, seed }: Job): Promise<Reply> {
    const request: Request = { assignment: assignment === this.#assignment ? undefined : assignment, params, seed };
    this.#assignment = assignment;
    const problem = {
      cause: `It timed out after ${timeout} s.`,
      remedy: "Look for an endless loop, or raise timeout.",
    };
    const timer = timeout && setTimeout(() => this.#finish({ problem, spent: true }), timeout * 1000);
    const reply = await new Promise<Reply>((settle) => {
      this.#settle = settle;
      this.#process.send(request);
    });
    clearTimeout(timer);
    return reply;
  }

  stop(): void {
    this.alive = false;
    if (this.#process.connected) this.#process.disconnect();
  }

  #finish(reply: Reply): void {
    if (reply.spent) this.stop();
    this.#settle?.(reply);
  }
}

/** Runs jobs in the order given, on at most `size` hosts, which start when they are first needed. */
export class Pool {
  readonly #size: number;
  readonly #log: (text: string) => void;
  readonly #idle: Host[] = [];
  readonly #queue: (((host: Host) => Promise<void>) | undefined)[] = [];
  #next = 0;
  #busy = 0;
  #closed = false;

  constructor(size: number, log: (text: string) => void) {
    this.#size = size;
    this.#log = log;
  }

  /** Starts hosts now, so that they boot while the code is being bundled. */
  warm(count: number): void {
    while (this.#idle.length < Math.min(count, this.#size)) this.#idle.push(new Host(this.#log));
  }

  run(job: Job): Promise<Reply> {
    return new Promise((settle) => {
      this.#queue.push((host) => host.run(job).then(settle));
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
      if (!host?.alive) host = new Host(this.#log);
      await job?.(host);
    }
    if (this.#closed) host?.stop();
    else if (host) this.#idle.push(host);
    this.#busy--;
  }
}
