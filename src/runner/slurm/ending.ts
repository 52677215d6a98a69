import { existsSync, readFileSync } from "node:fs";
import type { Problem } from "../../core/errors.ts";
import { type ArrayElement, wasInterrupted } from "./answers.ts";
import type { Batch } from "./batch.ts";

export const CHECK_REQUESTS = "Check the step's cpus, memory and timeout, and SBATCH_PARTITION and SBATCH_ACCOUNT.";

/** Why a task has no reply. There is no element if Slurm has forgotten it. */
export function explainEnding(batch: Batch, element: ArrayElement | undefined, interruptions: number): Problem {
  if (!element) return { cause: `Slurm's job ${batch.submission()?.id} is gone, and left no result.` };
  const { id, state, reason } = element;
  if (wasInterrupted(element)) {
    return {
      cause: `The cluster interrupted it ${interruptions} times. The last time, Slurm's job ${id} ended as ${state}.`,
      remedy: "Run again, or choose a steadier partition with SBATCH_PARTITION.",
    };
  }
  const file = batch.outputFile(id);
  const lastLines = existsSync(file) ? readFileSync(file, "utf8").trim().split("\n").slice(-10).join("\n  | ") : "";
  const ending = state === "PENDING" ? "can never start" : `ended as ${state}`;
  return {
    cause: `Slurm's job ${id} ${ending}${reason === "None" ? "" : ` (${reason})`}.${lastLines && `\n  | ${lastLines}`}`,
    remedy: state === "CANCELLED" ? undefined : CHECK_REQUESTS,
  };
}
