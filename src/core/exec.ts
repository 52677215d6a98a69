import { type SpawnOptions, spawn } from "node:child_process";
import { $, type Options, type ProcessOutput } from "zx/core";
import { UserError } from "./errors.ts";

/** Runs a program to its end, with no shell. Only a failure to start throws; the output has the exit code. */
export async function exec(
  [program, ...args]: string[],
  options: Partial<Pick<Options, "cwd" | "env" | "input" | "timeout">> = {},
): Promise<ProcessOutput> {
  let failure: string | undefined;
  // zx would pass a line to a shell; the arguments go straight to the program instead.
  const direct = (_line: string, _args: string[], spawnOptions: SpawnOptions) => {
    const child = spawn(program, args, { ...spawnOptions, shell: false });
    child.on("error", (error: NodeJS.ErrnoException) => {
      failure = error.code;
    });
    // A program may finish without reading its input.
    child.stdin?.on("error", () => {});
    return child;
  };
  const settings = { spawn: direct as typeof spawn, shell: true, quote: String, quiet: true, nothrow: true } as const;
  const output = await $({ ...options, ...settings })`${program}`;
  if (!failure) return output;
  const remedy = "Install it, and check that it is on the PATH and executable.";
  throw new UserError({ cause: `The program "${program}" could not start (${failure}).`, remedy });
}
