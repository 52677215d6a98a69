// The main thread of a host process. It never computes, so it can stop a task that never yields.
import { Worker } from "node:worker_threads";
import { DEFAULT_MEMORY_MB } from "../../config/step.ts";
import { shipped } from "../../core/files.ts";
import { type Assignment, type Message, outOfMemory, type Request } from "../messages.ts";

const MEGABYTE = 1024 * 1024;
// Room for the runtime, and for garbage that V8 has not yet had to collect.
const OVERHEAD_MB = 256;

let assignment: Assignment;
let workerMemory = DEFAULT_MEMORY_MB;
// Most tasks will want this one, and it can boot before the first arrives.
let worker = startWorker(workerMemory);

function send(message: Message): void {
  if (process.connected) process.send?.(message, () => {});
}

function startWorker(memory: number): Worker {
  return new Worker(shipped("worker.js"), { env: {}, resourceLimits: { maxOldGenerationSizeMb: memory } })
    .on("message", send)
    .on("error", (error: NodeJS.ErrnoException) =>
      send(
        error.code === "ERR_WORKER_OUT_OF_MEMORY"
          ? outOfMemory(memory)
          : { problem: { cause: String(error) }, spent: true },
      ),
    );
}

process.on("message", async (request: Request) => {
  assignment = request.assignment ?? assignment;
  if (assignment.command) {
    const { runCommand } = await import("./command.ts");
    return send(await runCommand(assignment, request, (log) => send({ log })));
  }
  if (workerMemory !== assignment.memory) {
    void worker.terminate();
    workerMemory = assignment.memory;
    worker = startWorker(workerMemory);
  }
  worker.postMessage(request);
});

// Typed arrays live outside the heap, where the worker's own limit does not see them.
setInterval(() => {
  if (assignment?.program && process.memoryUsage.rss() > (workerMemory + OVERHEAD_MB) * MEGABYTE) {
    send(outOfMemory(workerMemory));
  }
}, 100).unref();

// The host leads a process group, so this also ends whatever a command has started.
function endGroup(): void {
  process.emit("exit", 0);
  process.kill(process.platform === "win32" ? process.pid : -process.pid, "SIGKILL");
}
if (!process.connected) endGroup();
process.on("disconnect", endGroup);
