import { UserError } from "../../core/errors.ts";
import { Pool } from "../local/pool.ts";
import { elementId } from "./answers.ts";
import { Batch, CLAIMING_SECONDS } from "./batch.ts";

/** The work of one element of a job array, on a compute node. */
export async function workOn(folder: string): Promise<void> {
  const batch = Batch.open(folder);
  if (!batch) return;
  const element = elementId(process.env.SLURM_ARRAY_JOB_ID, process.env.SLURM_ARRAY_TASK_ID ?? "0");
  const taken = batch.keys("claims");
  const pool = new Pool(1, () => {});
  try {
    let isFirst = true;
    for (const job of batch.jobs) {
      if (!isFirst && process.uptime() > CLAIMING_SECONDS) break;
      if (taken.has(job.key) || !batch.claim(job.key, element)) continue;
      isFirst = false;
      const reply = await pool.run(job);
      // Slurm may be the killer, for time, memory or another's job, and gives its reason only when the element has ended.
      if ("problem" in reply && /was killed by SIG(KILL|TERM)/.test(reply.problem.cause))
        throw new UserError(reply.problem);
      batch.setReply(job.key, reply);
    }
  } finally {
    await pool.close();
  }
}
