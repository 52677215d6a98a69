import { Worker } from "node:worker_threads";
import { distFile } from "../../core/files.ts";
import { OVERHEAD_MB } from "../job.ts";
import type { Log } from "./log.ts";
import { outOfMemory, type Request, type WorkerMessage, type WorkerReply } from "./messages.ts";

const MEGABYTE = 1024 * 1024;
const MEMORY_CHECK_MS = 100;

/** The worker thread in which a host runs TypeScript tasks, one at a time. */
export class Thread {
  readonly memory: number;
  readonly #worker: Worker;
  #task?: { log: Log; settle(reply: WorkerReply): void };

  constructor(memory: number) {
    this.memory = memory;
    const exhausted = { problem: outOfMemory(memory), needsNewHost: true };
    this.#worker = new Worker(distFile("worker.js"), { env: {}, resourceLimits: { maxOldGenerationSizeMb: memory } })
      .on("message", (message: WorkerMessage) =>
        "printed" in message ? this.#task?.log.write(message.printed, message.stream) : this.#task?.settle(message),
      )
      .on("error", (error: NodeJS.ErrnoException) =>
        this.#task?.settle(
          error.code === "ERR_WORKER_OUT_OF_MEMORY"
            ? exhausted
            : { problem: { cause: String(error) }, needsNewHost: true },
        ),
      );
    // Typed arrays live outside the heap, where the worker's own limit does not see them.
    const watch = setInterval(() => {
      if (this.#task && process.memoryUsage.rss() > (memory + OVERHEAD_MB) * MEGABYTE) this.#task.settle(exhausted);
    }, MEMORY_CHECK_MS).unref();
    this.#worker.on("exit", () => clearInterval(watch));
  }

  async run(request: Request, log: Log): Promise<WorkerReply> {
    const reply = await new Promise<WorkerReply>((settle) => {
      this.#task = { log, settle };
      this.#worker.postMessage(request);
    });
    this.#task = undefined;
    return reply;
  }

  stop(): void {
    void this.#worker.terminate();
  }
}
