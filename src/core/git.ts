import { $, type Options, type ProcessOutput, usePowerShell } from "zx/core";

if (process.platform === "win32") usePowerShell();

/** Runs git in a folder. A failure is in the output, not thrown. */
export function git(cwd: string, args: string[], options: Partial<Pick<Options, "env" | "input">> = {}): ProcessOutput {
  return $({ cwd, sync: true, quiet: true, nothrow: true, ...options })`git ${args}`;
}
