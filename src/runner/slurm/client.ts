// Slurm's own programs. Partition, account and the like come from its SBATCH_ variables.

import { quote } from "zx/core";
import { UserError } from "../../core/errors.ts";
import { distFile } from "../../core/files.ts";
import { type Assignment, OVERHEAD_MB } from "../job.ts";
import { type ArrayElement, elementId } from "./answers.ts";
import { type Batch, CLAIMING_SECONDS, type Submission } from "./batch.ts";
import { CHECK_REQUESTS } from "./ending.ts";
import { runProgram } from "./shell.ts";

/** slurm.conf's default. */
const USUAL_ARRAY_LIMIT = 1001;
/** For an element to start, and to copy its files. */
const SPARE_SECONDS = 30;

/** The options that ask for what a task needs. Jobs with the same ones can share an array. */
export function requestsOf({ cpus, memory, timeout, program }: Assignment): string[] {
  return [
    `--cpus-per-task=${cpus}`,
    ...(memory ? [`--mem=${Math.ceil(memory + (program ? OVERHEAD_MB : 0))}M`] : []),
    ...(timeout ? [`--time=${Math.ceil((timeout + CLAIMING_SECONDS + SPARE_SECONDS) / 60)}`] : []),
  ];
}

/** The most elements that one array may have. Indices start at 0, and must lie below MaxArraySize. */
export async function arrayLimit(): Promise<number> {
  const config = await slurm(["scontrol", "show", "config"]);
  const limits = [/^MaxArraySize\s*=\s*(\d+)/m, /max_array_tasks=(\d+)/].flatMap(
    (pattern) => pattern.exec(config)?.[1] ?? [],
  );
  return limits.length > 0 ? Math.max(1, Math.min(...limits.map(Number))) : USUAL_ARRAY_LIMIT;
}

export async function submit(batch: Batch, elements: number, atOnce: number | undefined): Promise<Submission> {
  const command = [process.execPath, distFile("cli.js"), "slurm-job", batch.folder];
  const printed = await slurm(
    [
      "sbatch",
      "--parsable",
      `--job-name=${batch.name}`,
      `--array=0-${elements - 1}${atOnce ? `%${atOnce}` : ""}`,
      // Relative, since Slurm would read a % in the project's path as a pattern.
      `--chdir=${batch.folder}`,
      "--output=output/%A_%a",
      "--nodes=1",
      "--ntasks=1",
      // A task that is interrupted has been claimed, so we submit it again ourselves.
      "--no-requeue",
      "--export=ALL",
      ...requestsOf(batch.jobs[0].assignment),
    ],
    `#!/usr/bin/env bash\nexec ${command.map(quote).join(" ")}\n`,
  );
  // It prints "id" or "id;cluster", and a site's own filters may print before it.
  const [id, cluster] = (printed.trim().split("\n").at(-1) ?? "").split(";");
  return { id, cluster };
}

/** Slurm forgets an element some minutes after it ends. */
export async function elementsOf(batch: Batch): Promise<ArrayElement[]> {
  const options = ["--noheader", "--array", "--all", "--states=all", "--format=%K|%T|%r|%F|%P"];
  const lines = (await slurm(["squeue", ...selection(batch), ...options])).split("\n");
  // With --clusters, a line that names the cluster comes first.
  return lines
    .filter((line) => line.includes("|"))
    .map((line) => {
      const [index, state, reason, array = "", partitions = ""] = line.trim().split("|");
      return { id: elementId(array, index), array, state, reason, partitions: partitions.split(",") };
    });
}

export async function cancel(batch: Batch, state?: "PENDING"): Promise<void> {
  await slurm(["scancel", "--quiet", ...selection(batch), ...(state ? [`--state=${state}`] : [])]);
}

function selection(batch: Batch): string[] {
  // Where sbatch has given no answer, the array may be on any cluster that it was offered.
  const cluster = batch.submission()?.cluster ?? process.env.SBATCH_CLUSTERS;
  return [`--name=${batch.name}`, ...(cluster ? [`--clusters=${cluster}`] : [])];
}

async function slurm(command: string[], input = ""): Promise<string> {
  // The user's own filters would hide our jobs, and SBATCH_WAIT would keep sbatch from returning.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(SQUEUE_|SCANCEL_|SBATCH_WAIT$)/.test(name)),
  );
  // Detached, so that Ctrl-C cannot cut a submission off half way.
  const { exitCode, stdout, stderr } = await runProgram(command, { env, input, detached: true });
  if (exitCode === 0) return stdout;
  throw new UserError(
    exitCode === 127
      ? { cause: `Slurm's ${command[0]} is not on the PATH.`, remedy: "Run this on the cluster's login node." }
      : { cause: `Slurm refused: ${stderr.trim()}`, remedy: CHECK_REQUESTS },
  );
}
