import { spawnSync } from "node:child_process";
import { $, type Options, type ProcessOutput, usePowerShell } from "zx/core";

if (process.platform === "win32") usePowerShell();

/** Node cuts a synchronous child's output at 1 MB, and zx has no option for that. */
const uncut = ((command, args, options) =>
  spawnSync(command, args, { ...options, maxBuffer: Infinity })) as typeof spawnSync;

/** Runs git in a folder. A failure is in the output, not thrown. */
export function git(cwd: string, args: string[], options: Partial<Pick<Options, "env" | "input">> = {}): ProcessOutput {
  return $({ cwd, sync: true, quiet: true, nothrow: true, spawnSync: uncut, ...options })`git ${args}`;
}
