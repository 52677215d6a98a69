import { closeSync, openSync, writeFileSync } from "node:fs";
import { toJson } from "../../../core/json.ts";
import { decodeResult } from "../../../core/result.ts";
import type { Blob, Blobs } from "../../cache/blobs.ts";
import type { Job } from "../../job.ts";

/** The stored spellings that JSON for other programs does not share: infinities, NaN and −0. */
const NEEDS_RESPELLING = /1e999|\\u0000|-0[,\]}]|^-0$/;

/** Characters gathered before each write. */
const MOST_PENDING = 1 << 16;

/** Writes a command's JSON to a file, a value at a time, and gives the file's path. */
export function writeStandardInput({ assignment, params, seed }: Job, path: string, blobs: Blobs): string {
  const file = openSync(path, "w");
  let pending = "";
  const write = (text: string): void => {
    pending += text;
    if (pending.length < MOST_PENDING) return;
    writeFileSync(file, pending);
    pending = "";
  };
  const json = (text: string): string => (NEEDS_RESPELLING.test(text) ? toJson(decodeResult(text)) : text);
  const valueJson = (value: Blob): string => json(blobs.readText(value));
  try {
    write(`{"params":${params},"needs":{`);
    for (const [index, [name, need]] of Object.entries(assignment.needs).entries()) {
      write(`${index > 0 ? "," : ""}${JSON.stringify(name)}:`);
      if (!Array.isArray(need)) write(valueJson(need));
      else {
        for (const [at, task] of need.entries())
          write(`${at > 0 ? "," : "["}{"params":${json(task.params)},"result":${valueJson(task.value)}}`);
        write("]");
      }
    }
    writeFileSync(file, `${pending}},"seed":${smallSeed(seed)}}\n`);
    return path;
  } finally {
    closeSync(file);
  }
}

/** From 1 to 2³¹ − 1, which R's set.seed and every other generator accept. */
function smallSeed(seed: string): number {
  return 1 + (Number.parseInt(seed.slice(0, 12), 16) % 0x7fffffff);
}
