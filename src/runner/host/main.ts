// A host process runs one task at a time. Its main thread only waits, so it can stop a task that never yields.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describeFailure, type Problem } from "../../core/errors.ts";
import { Blobs } from "../cache/blobs.ts";
import { type Assignment, DEFAULT_MEMORY_MB, type Success } from "../job.ts";
import { endHost } from "./end.ts";
import { Log } from "./log.ts";
import type { HostMessage, Request } from "./messages.ts";
import { Thread } from "./thread.ts";

type Ending = (Success | { problem: Problem }) & { isUnfit?: boolean };

/** The folder for its scratch files. The pool names it, so that either of them can remove it. */
const [workshop] = process.argv.slice(2);
let assignment: Assignment;
let thread: Thread | undefined;

function send(message: HostMessage): void {
  if (process.connected) process.send?.(message, () => {});
}

function inWorkshop(name: string): string {
  mkdirSync(workshop, { recursive: true, mode: 0o700 });
  return join(workshop, name);
}

async function runTask(request: Request, blobs: Blobs, log: Log): Promise<Ending> {
  if (request.command) {
    const { runCommand } = await import("./command/run-command.ts");
    return runCommand({ ...request, assignment }, inWorkshop("."), blobs, log);
  }
  const memory = assignment.memory ?? DEFAULT_MEMORY_MB;
  if (thread?.memory !== memory) {
    thread?.stop();
    thread = new Thread(memory);
  }
  const reply = await thread.run(request, log);
  return "problem" in reply ? reply : { value: blobs.putText(reply.encoded), files: {}, isUnfit: reply.isUnfit };
}

async function withTimeout(task: Promise<Ending>, seconds: number | undefined): Promise<Ending> {
  if (!seconds) return task;
  const problem = { cause: `It timed out after ${seconds} s.`, remedy: "Look for an endless loop, or raise timeout." };
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<Ending>((settle) => {
    timer = setTimeout(() => settle({ problem, isUnfit: true }), seconds * 1000);
  });
  return Promise.race([task, expiry]).finally(() => clearTimeout(timer));
}

process.on("message", async (request: Request) => {
  assignment = request.assignment ?? assignment;
  const blobs = new Blobs(assignment.blobFolder);
  // A script's chatter is kept for `log`, and not shown.
  const log = new Log(() => inWorkshop("log"), request.command?.outputs ? undefined : (printed) => send({ printed }));
  const failure = (error: unknown): Ending => ({ problem: describeFailure(error) });
  const { isUnfit, ...ending } = await withTimeout(runTask(request, blobs, log).catch(failure), assignment.timeout);
  try {
    send({ reply: { ...ending, ...log.keep(blobs) }, isUnfit });
  } catch (error) {
    send({ reply: failure(error), isUnfit });
  }
});

const end = (): void => endHost(process.pid, workshop);
if (!process.connected) end();
process.on("disconnect", end);
