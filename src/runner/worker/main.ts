// The worker thread: it runs one TypeScript task at a time.
import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { type MessagePort, parentPort } from "node:worker_threads";
import { UserError } from "../../core/errors.ts";
import { distFile } from "../../core/files.ts";
import { decodeResult, encodeResult } from "../../core/result.ts";
import type { Context, StepFile } from "../../core/types.ts";
import type { Request, WorkerMessage, WorkerReply } from "../host/messages.ts";
import type { Assignment } from "../job.ts";
import type { Program } from "../plan/program.ts";
import { LARGEST_VALUE, valueTooLarge } from "../value-limit.ts";
import { declared, decodeNeeds, readData, sharedNeeds, toInput } from "./context.ts";
import { makePortable } from "./portable.ts";
import { seededRandom } from "./random.ts";
import { Sandbox } from "./sandbox.ts";
import { PROGRAM_NAME, StackMapper } from "./stack-mapper.ts";

type Compute = (context: Context) => unknown;

/** A step's program, ready for its tasks. */
interface Prepared {
  assignment: Assignment;
  stacks: StackMapper;
  instantiate(): Compute;
  sharedNeeds?: Record<string, unknown>;
}

const port = parentPort as MessagePort;
const require = createRequire(import.meta.url);
const send = (message: WorkerMessage): void => port.postMessage(message);
const sandbox = new Sandbox();
let prepared: Prepared;

function prepare(assignment: Assignment): Prepared {
  const { code, sourceMap = "", libraries, adapter } = assignment.program as Program;
  // Loaded before any task starts: a library may draw from Math.random as it loads, and only does so once.
  const modules = new Map(Object.entries(libraries).map(([name, file]) => [name, require(distFile(file))]));
  const { wrap = (compute: Compute) => compute, fromFile = readData } = adapter ? require(distFile(adapter)) : {};
  const evaluate = code && compileFunction(code, ["module", "require"], { filename: PROGRAM_NAME });
  return {
    assignment,
    stacks: new StackMapper(sourceMap),
    sharedNeeds: sharedNeeds(assignment),
    // Evaluated afresh for each task, so that module-level state cannot pass from one to the next.
    instantiate() {
      if (!evaluate) return ({ inputs, params }) => fromFile(onlyFile(inputs), params);
      const module = { exports: { default: undefined as unknown } };
      evaluate(module, (name: string) => modules.get(name) ?? sandbox.require(name));
      if (typeof module.exports.default === "function") return wrap(module.exports.default);
      throw new UserError({ cause: "What it runs is not a function.", remedy: "Export a function by that name." });
    },
  };
}

function onlyFile(inputs: Context["inputs"]): StepFile {
  const files = Object.values(inputs) as StepFile[];
  if (files.length === 1) return files[0];
  throw new UserError({ cause: `"file" names ${files.length} files.`, remedy: "Name one." });
}

async function runTask(request: Request): Promise<WorkerReply> {
  const { assignment, stacks, instantiate } = prepared;
  const random = seededRandom(request.seed);
  try {
    const context: Context = {
      params: decodeResult(request.params),
      needs: declared("needs", prepared.sharedNeeds ?? decodeNeeds(assignment)),
      inputs: declared("inputs", Object.fromEntries(request.files.map((file) => [file.name, toInput(file)]))),
      random,
    };
    return { encoded: encode(await sandbox.run(random, stacks, () => instantiate()(context))) };
  } catch (error) {
    if (!prepared.sharedNeeds) return { problem: stacks.explain(error) };
    // It may have tried to change its needs, as by sorting them. From now on each task gets a copy of its own.
    prepared.sharedNeeds = undefined;
    return runTask(request);
  }
}

function encode(result: unknown): string {
  try {
    const text = encodeResult(result);
    if (text.length <= LARGEST_VALUE) return text;
  } catch (error) {
    // V8 refuses to make so long a string.
    if (!(error instanceof RangeError)) throw error;
  }
  throw valueTooLarge();
}

port.on("message", async (request: Request) => {
  if (request.assignment) prepared = prepare(request.assignment);
  // With nothing else to keep the thread alive, a promise that can never settle brings on "beforeExit".
  port.unref();
  const reply = await runTask(request);
  // One turn of the loop, in which a rejection that nobody awaited comes to light.
  await new Promise(setImmediate);
  port.ref();
  send({ ...reply, needsNewHost: process.getActiveResourcesInfo().includes("Timeout") });
});

process.on("uncaughtException", (error) => {
  if (!prepared) throw error;
  send({ problem: prepared.stacks.explain(error), needsNewHost: true });
});
process.on("beforeExit", () =>
  send({ problem: { cause: "It waits for a promise that can never settle." }, needsNewHost: true }),
);
for (const stream of ["stdout", "stderr"] as const) {
  process[stream].write = (chunk: string | Uint8Array): boolean => {
    send({ printed: Buffer.from(chunk).toString(), stream });
    return true;
  };
}
makePortable();
