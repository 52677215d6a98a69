// A host process runs one task at a time. Its main thread only waits, so it can stop a task that never yields.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { describeFailure, type Problem } from "../../core/errors.ts";
import { optimiseLater } from "../../core/optimiser.ts";
import { Blobs } from "../cache/blobs.ts";
import { type Assignment, DEFAULT_MEMORY_MB, type Success } from "../job.ts";
import type { CommandRunner } from "./command/run-command.ts";
import { endHost } from "./end.ts";
import { Log } from "./log.ts";
import type { HostMessage, Request } from "./messages.ts";
import { Thread } from "./thread.ts";

type Ending = (Success | { problem: Problem }) & { needsNewHost?: boolean };

optimiseLater();

/** The folder for its scratch files. The pool names it, so that either of them can remove it. */
const [temporaryFolder] = process.argv.slice(2);
let assignment: Assignment;
let thread: Thread | undefined;
let commands: CommandRunner | undefined;

function send(message: HostMessage): void {
  if (process.connected) process.send?.(message, () => {});
}

function inTemporaryFolder(name: string): string {
  mkdirSync(temporaryFolder, { recursive: true, mode: 0o700 });
  return join(temporaryFolder, name);
}

async function runTask(request: Request, blobs: Blobs, log: Log): Promise<Ending> {
  if (request.command) {
    const { CommandRunner } = await import("./command/run-command.ts");
    commands ??= new CommandRunner(inTemporaryFolder("."), assignment.root);
    return commands.run({ ...request, assignment }, blobs, log);
  }
  const memory = assignment.memory ?? DEFAULT_MEMORY_MB;
  if (thread?.memory !== memory) {
    thread?.stop();
    thread = new Thread(memory);
  }
  const reply = await thread.run(request, log);
  return "problem" in reply
    ? reply
    : { value: blobs.putText(reply.encoded), files: {}, needsNewHost: reply.needsNewHost };
}

async function withTimeout(task: Promise<Ending>, seconds: number | undefined): Promise<Ending> {
  if (!seconds) return task;
  const problem = { cause: `It timed out after ${seconds} s.`, remedy: "Look for an endless loop, or raise timeout." };
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<Ending>((settle) => {
    timer = setTimeout(() => settle({ problem, needsNewHost: true }), seconds * 1000);
  });
  return Promise.race([task, expiry]).finally(() => clearTimeout(timer));
}

process.on("message", async (request: Request) => {
  assignment = request.assignment ?? assignment;
  const blobs = new Blobs(assignment.blobFolder);
  // What a script prints is kept for `log`, and not shown.
  const echo = request.command?.outputs ? undefined : (printed: string): void => send({ printed });
  const log = new Log(() => inTemporaryFolder("log"), echo);
  const failure = (error: unknown): Ending => ({ problem: describeFailure(error) });
  const { needsNewHost, ...ending } = await withTimeout(
    runTask(request, blobs, log).catch(failure),
    assignment.timeout,
  );
  try {
    send({ reply: { ...ending, ...log.keep(blobs) }, needsNewHost });
  } catch (error) {
    send({ reply: failure(error), needsNewHost });
  }
});

const end = (): void => endHost(process.pid, temporaryFolder);
if (!process.connected) end();
process.on("disconnect", end);
