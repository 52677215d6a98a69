import { type ChildProcess, fork } from "node:child_process";
import type { Socket } from "node:net";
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
export class Host {
  alive = true;
  readonly #process: ChildProcess;
  #assignment?: Assignment;
  #settle?: (reply: Reply) => void;
  #log?: (text: string) => void;

  constructor() {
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
    this.#process.on("message", (message: Message) =>
      "log" in message ? this.#log?.(message.log) : this.#finish(message),
    );
    this.#process.on("error", ({ message }) => this.#finish({ problem: { cause: message }, spent: true }));
    this.#process.on("close", (code, signal) =>
      this.#finish(
        /out of memory|invalid size/i.test(lastWords)
          ? outOfMemory(this.#assignment?.memory ?? 0)
          : { problem: { cause: `Its process ended (${signal ?? `code ${code}`}). ${lastWords}`.trim() }, spent: true },
      ),
    );
    // A host that never gets a job must not keep this process from ending.
    for (const handle of this.#handles()) handle?.unref();
  }

  async run({ assignment, timeout, params, seed }: Job, log: (text: string) => void): Promise<Reply> {
    for (const handle of this.#handles()) handle?.ref();
    this.#log = log;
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

  #handles(): (Pick<ChildProcess, "ref" | "unref"> | null | undefined)[] {
    return [this.#process, this.#process.channel, this.#process.stderr as Socket | null];
  }

  #finish(reply: Reply): void {
    if (reply.spent) this.stop();
    this.#settle?.(reply);
  }
}
