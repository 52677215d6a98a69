// Typst blocks its thread for seconds. In one of its own, it leaves this one free to make the Word file.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { type Remote, wrap } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { distFile } from "../../core/files.ts";
import { fontPaths } from "../fonts.ts";
import type { Typst } from "./compile.ts";

/** As much as a main thread has on Linux. */
const STACK_MB = 8;

export async function withTypstThread<Result>(
  root: string,
  work: (typst: Remote<Typst>) => Promise<Result>,
): Promise<Result> {
  const worker = new Worker(distFile("typst.js"), {
    workerData: { root, fonts: fontPaths(root) },
    execArgv: [],
    resourceLimits: { stackSizeMb: STACK_MB },
  });
  const failure = once(worker, "error").then(([error]) => Promise.reject(error));
  try {
    return await Promise.race([work(wrap<Typst>(nodeEndpoint(worker))), failure]);
  } finally {
    void worker.terminate();
  }
}
