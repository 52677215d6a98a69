import type { ProcessOutput } from "zx/core";
import type { ShellOptions } from "./shell.ts";

/** Runs git in a folder. A failure is in the output, not thrown. */
export async function git(cwd: string, args: string[], options: ShellOptions = {}): Promise<ProcessOutput> {
  // Most commands never come to run git, and need not wait for zx to load.
  const { runProgram } = await import("./shell.ts");
  return runProgram(["git", ...args], { ...options, cwd });
}
