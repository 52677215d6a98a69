// The worker thread: it runs one TypeScript task at a time.
import { createRequire } from "node:module";
import { compileFunction } from "node:vm";
import { type MessagePort, parentPort } from "node:worker_threads";
import { UserError } from "../../core/errors.ts";
import { decodeText, shipped } from "../../core/files.ts";
import { decodeResult, encodeResult } from "../../core/result.ts";
import { suggest } from "../../core/suggest.ts";
import type { Context, Input } from "../../core/types.ts";
import { readRows } from "../../csv/csv.ts";
import type { Assignment, Message, Reply, Request } from "../messages.ts";
import type { Program } from "../program.ts";
import type { Snapshot } from "../recipe.ts";
import { makePortable } from "./portable.ts";
import { seededRandom } from "./random.ts";
import { Sandbox } from "./sandbox.ts";
import { PROGRAM_NAME, Tracer } from "./tracer.ts";

type Compute = (context: Context) => unknown;

/** A step's program, ready for its tasks. */
interface Loaded {
  assignment: Assignment;
  tracer: Tracer;
  instantiate(): Compute;
}

const port = parentPort as MessagePort;
const require = createRequire(import.meta.url);
const send = (message: Message): void => port.postMessage(message);
const sandbox = new Sandbox();
let loaded: Loaded;

function load(assignment: Assignment): Loaded {
  const { code, sourceMap, libraries } = assignment.program as Program;
  // Loaded before any task starts: a library may draw from Math.random as it loads, and only does so once.
  const modules = new Map(Object.entries(libraries).map(([name, file]) => [name, require(shipped(file))]));
  const evaluate = compileFunction(code, ["module", "require"], { filename: PROGRAM_NAME });
  return {
    assignment,
    tracer: new Tracer(sourceMap),
    // Evaluated afresh for each task, so that module-level state cannot pass from one to the next.
    instantiate() {
      const module = { exports: { default: undefined as unknown } };
      evaluate(module, (name: string) => modules.get(name) ?? sandbox.require(name));
      const compute = module.exports.default;
      if (typeof compute !== "function") {
        throw new UserError({ cause: "What it runs is not a function.", remedy: "Export a function by that name." });
      }
      return assignment.kind === "figure" ? require(shipped("draw.js")).wrap(compute) : compute;
    },
  };
}

function toInput({ file, bytes }: Snapshot): Input {
  return {
    text: () => decodeText(bytes, file),
    bytes: () => new Uint8Array(bytes),
    rows: <T>(columns?: string[]) => readRows(bytes, file, columns) as T[],
  };
}

/** A record in which a name that was not declared is an error with its remedy, not `undefined`. */
function declared<T, U>(section: string, record: Record<string, T>, convert: (value: T) => U): Record<string, U> {
  const values = Object.fromEntries(Object.entries(record).map(([name, value]) => [name, convert(value)]));
  return new Proxy(values, {
    get(target, name) {
      if (typeof name === "symbol" || name in target || name === "then" || name === "toJSON") {
        return Reflect.get(target, name);
      }
      const remedy = `List it under "${section}" in the pipeline. ${suggest(name, Object.keys(target))}`;
      throw new UserError({ cause: `"${name}" is not among its ${section}.`, remedy });
    },
  });
}

async function runTask({ params, seed }: Request): Promise<Reply> {
  const { assignment, tracer, instantiate } = loaded;
  const random = seededRandom(seed);
  try {
    const result = await sandbox.run(random, tracer, () =>
      instantiate()({
        params: decodeResult(params),
        needs: declared("needs", assignment.needs, decodeResult),
        inputs: declared("inputs", assignment.inputs, toInput),
        random,
      }),
    );
    return { result: encodeResult(result) };
  } catch (error) {
    return { problem: tracer.explain(error) };
  }
}

port.on("message", async (request: Request) => {
  if (request.assignment) loaded = load(request.assignment);
  // With nothing else to keep the thread alive, a promise that can never settle brings on "beforeExit".
  port.unref();
  const reply = await runTask(request);
  // One turn of the loop, in which a rejection that nobody awaited comes to light.
  await new Promise(setImmediate);
  port.ref();
  send({ ...reply, spent: process.getActiveResourcesInfo().includes("Timeout") });
});

process.on("uncaughtException", (error) => {
  if (!loaded) throw error;
  send({ problem: loaded.tracer.explain(error), spent: true });
});
process.on("beforeExit", () =>
  send({ problem: { cause: "It waits for a promise that can never settle." }, spent: true }),
);
for (const stream of [process.stdout, process.stderr]) {
  stream.write = (chunk: string | Uint8Array): boolean => {
    send({ log: Buffer.from(chunk).toString() });
    return true;
  };
}
makePortable();
