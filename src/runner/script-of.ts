// Which file a command runs as code. R and Python say so themselves, through their tracers.
import { basename, resolve } from "node:path";
import type { Task } from "../config/matrix.ts";
import type { Step } from "../config/step.ts";
import { commandOf } from "../config/task-paths.ts";
import { isFile, projectPath, readPart } from "../core/files.ts";

/** Each interpreter, with how its scripts are named. */
const INTERPRETERS: [program: RegExp, script: RegExp][] = [
  [/^(ba|da|k|z)?sh$/, /(\.(ba|k|z)?sh|(^|\/)[^./]+)$/],
  [/^(node|tsx|deno|bun)$/, /\.[cm]?[jt]sx?$/],
  [/^julia$/, /\.jl$/],
  [/^octave(-cli)?$/, /\.m$/],
  [/^x?stata/, /\.do$/],
  [/^sas$/, /\.sas$/],
  [/^ruby$/, /\.rb$/],
  [/^perl$/, /\.pl$/],
];
/** What may come before the script: an option, its number, or a word as in `stata -b do` and `deno run`. */
const BEFORE_SCRIPT = /^(-.*|\d+|auto|do|run)$/;

/** Undefined where that is not certain, as after code in the command itself, whose arguments are data. */
export function scriptOf(root: string, step: Step, task: Task): string | undefined {
  const [program, ...rest] = commandOf(step, task);
  if (program === undefined) return undefined;
  const name = basename(program, ".exe").toLowerCase();
  const scripts = INTERPRETERS.find(([interpreter]) => interpreter.test(name))?.[1];
  if (scripts) {
    const first = rest.find((argument) => !BEFORE_SCRIPT.test(argument));
    return first && scripts.test(first) ? projectPath(root, step.folder, first) : undefined;
  }
  const file = resolve(root, step.folder, program);
  const isScript = /[/\\]/.test(program) && isFile(file) && String(readPart(file, 0, 2)) === "#!";
  return isScript ? projectPath(root, file) : undefined;
}
