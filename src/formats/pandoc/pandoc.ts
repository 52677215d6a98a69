// Pandoc is under the GPL, so it is a dependency that runs from its own package and is never bundled.
import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";

export interface PandocJob {
  /** As in one of Pandoc's defaults files. */
  options: { from: string; to: string; "output-file"?: string; [name: string]: unknown };
  input: string;
  /** All that Pandoc can read. Names have no folders. */
  files?: Record<string, string | Uint8Array>;
}

export interface Conversion {
  text: string;
  /** The output file, if the options name one. */
  bytes?: Uint8Array;
  /** Empty if the conversion succeeded. */
  error: string;
  warnings: { type: string; pretty: string; [detail: string]: unknown }[];
}

/**
 * The package starts Haskell with a heap of 64 MB, which it takes a megabyte at a time, and V8 collects its own garbage
 * for each. That takes longer than most jobs do, so Haskell is started with its default options instead.
 */
const WITHOUT_HEAP_OPTION = `
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...given) => {
  const { exports } = (await instantiate(...given)).instance;
  return { instance: { exports: { ...exports, hs_init_with_rtsopts: () => exports.hs_init_with_rtsopts(0, 0) } } };
};`;

// Pandoc blocks its thread, and has one file system, so jobs take turns.
const THREAD = `${WITHOUT_HEAP_OPTION}
const { parentPort, workerData } = require("node:worker_threads");
let queue = import(require("node:url").pathToFileURL(workerData));
parentPort.on("message", ({ options, input, files = {} }) => {
  queue = queue.then(async (pandoc) => {
    for (const name in files) files[name] = new Blob([files[name]]);
    const result = await pandoc.convert(options, input, files);
    const output = result.files[options["output-file"]];
    parentPort.postMessage({
      text: result.stdout,
      bytes: output && new Uint8Array(await output.arrayBuffer()),
      error: result.stderr.replace(/^ERROR: /, ""),
      warnings: result.warnings.filter(({ verbosity }) => verbosity !== "INFO"),
    });
    return pandoc;
  });
});`;

interface Waiter {
  resolve(conversion: Conversion): void;
  reject(error: unknown): void;
}

/** One for each job that has been sent, in order. Nobody waits for one that only warms Pandoc up. */
const waiters: (Waiter | undefined)[] = [];
let thread: Worker | undefined;

export function convert(job: PandocJob): Promise<Conversion> {
  return new Promise((resolve, reject) => send(job, { resolve, reject }));
}

/**
 * Loading Pandoc and compiling the code that a kind of job needs takes most of a second. A small job of that kind,
 * sent early, gets this done while the caller has other work. It does not keep the process alive.
 */
export function warmPandoc(job: PandocJob): void {
  send(job, undefined);
}

/** Gives back Pandoc's 250 MB, unless it has work. The next job starts it again. */
export async function stopPandoc(): Promise<void> {
  if (waiters.some(Boolean)) return;
  const stopped = thread;
  thread = undefined;
  waiters.length = 0;
  await stopped?.removeAllListeners("message").terminate();
}

function send(job: PandocJob, waiter: Waiter | undefined): void {
  thread ??= start();
  waiters.push(waiter);
  if (waiter) thread.ref();
  thread.postMessage(job);
}

function start(): Worker {
  const workerData = createRequire(import.meta.url).resolve("pandoc-wasm");
  const worker = new Worker(THREAD, { eval: true, workerData, execArgv: [] });
  worker.on("message", (conversion: Conversion) => {
    waiters.shift()?.resolve(conversion);
    if (!waiters.some(Boolean)) worker.unref();
  });
  worker.on("error", (error) => {
    thread = undefined;
    for (const waiter of waiters.splice(0)) waiter?.reject(error);
  });
  worker.unref();
  return worker;
}
