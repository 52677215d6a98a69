import { spawnSync } from "node:child_process";
import { UserError } from "./errors.ts";
import { watchable } from "./looks.ts";

export interface GitOptions {
  input?: string;
  env?: NodeJS.ProcessEnv;
}

export interface GitOutput {
  ok: boolean;
  /** Null if git could not start, or was killed. */
  exitCode: number | null;
  stdout: string;
  stderr: string;
}

/** Runs git in a folder. A failure is in the output. No shell is used, as PowerShell calls a missing program a success. */
export const tryGit = watchable("git", (cwd: string, args: string[], options: GitOptions = {}): GitOutput => {
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    ...options,
    cwd,
    encoding: "utf8",
    maxBuffer: Infinity,
    windowsHide: true,
  });
  return { ok: status === 0, exitCode: status, stdout: stdout ?? "", stderr: stderr || (error?.message ?? "") };
});

/** As `tryGit`, for a command that cannot do without git. */
export function git(cwd: string, args: string[], options: GitOptions = {}): GitOutput {
  const output = tryGit(cwd, args, options);
  if (output.exitCode !== null) return output;
  const remedy = "Install git, and check that it is on the PATH.";
  throw new UserError({ cause: `git could not be run: ${output.stderr.trim()}`, remedy });
}
