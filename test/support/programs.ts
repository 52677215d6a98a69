import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

/** Whether the command runs. A test that needs it is skipped if not, except under .ci/run, which installs them all. */
export function has(program, ...args) {
  return (
    Boolean(process.env.RECOUNT_TEST_ALL) || spawnSync(program, args.length > 0 ? args : ["--version"]).status === 0
  );
}

export function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    // A zombie has ended, and only waits for a parent to say so.
    return process.platform !== "linux" || !readFileSync(`/proc/${pid}/stat`, "utf8").includes(") Z");
  } catch {
    return false;
  }
}
