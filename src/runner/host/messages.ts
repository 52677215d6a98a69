// What the pool, a host process and its worker thread say to one another.
import type { Problem } from "../../core/errors.ts";
import type { Assignment, Job, Reply } from "../job.ts";
import type { Stream } from "./log.ts";

/** The assignment is left out when it is that of the request before. */
export type Request = Omit<Job, "assignment"> & { assignment?: Assignment };

/** `needsNewHost` says that the task has left something behind, so the host must not be given another. */
export type HostMessage = { printed: string } | { reply: Reply; needsNewHost?: boolean };

export type WorkerReply = ({ encoded: string } | { problem: Problem }) & { needsNewHost?: boolean };
export type WorkerMessage = { printed: string; stream: Stream } | WorkerReply;

export function outOfMemory(megabytes: number): Problem {
  const remedy = `Use less, or raise its limit in the pipeline, as in memory: ${2 * megabytes}`;
  return { cause: `It ran out of memory (the limit is ${megabytes} MB).`, remedy };
}
