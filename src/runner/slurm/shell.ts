import { $, type Options, type ProcessOutput } from "zx/core";

interface ShellOptions extends Partial<Pick<Options, "env" | "detached">> {
  input?: string;
}

/** Runs a program on the PATH. Its failure is in the output, not thrown. */
export async function runProgram(
  argv: string[],
  { input = "", ...options }: ShellOptions = {},
): Promise<ProcessOutput> {
  // zx leaves stdin open if it is given an empty string.
  const running = $({ ...options, input: Buffer.from(input), quiet: true, nothrow: true })`${argv}`;
  // zx decodes each chunk by itself, which would break a character that lies across two.
  running.child?.stdout?.setEncoding("utf8");
  // A program may end before it has read its input, and its exit code then says why.
  running.child?.stdin?.on("error", () => {});
  return running;
}
