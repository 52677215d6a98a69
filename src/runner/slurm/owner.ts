// A batch belongs to the run that alone may cancel it. A process on another login node cannot be seen from here, so
// each run signs its batches again and again, and one that has long stopped doing so is taken to be dead.
import { hostname } from "node:os";
import { isRunning } from "../../core/process.ts";
import type { Batch } from "./batch.ts";

export const THIS_RUN = `${hostname()} ${process.pid}`;
export const SIGNING_INTERVAL_MS = 30_000;
/** Far longer, as a shared disk may stall and two nodes' clocks may differ. */
const SILENCE_OF_THE_DEAD_MS = 600_000;

/** Signs the batch if it is this run's or a dead run's, and says whether it did. */
export function keepOrTakeOver(batch: Batch): boolean {
  try {
    const { run, signedAt } = batch.owner();
    if (run !== THIS_RUN && isAlive(run, signedAt)) return false;
    batch.setOwner(THIS_RUN);
    return true;
  } catch {
    // Its owner has removed it, or the disk is away for now.
    return false;
  }
}

function isAlive(run: string, signedAt: number): boolean {
  const [host, pid] = run.split(" ");
  return host === hostname() ? isRunning(Number(pid)) : Date.now() - signedAt < SILENCE_OF_THE_DEAD_MS;
}
