import { posix } from "node:path";
import type { Place, Problem } from "../../../core/errors.ts";
import type { Job } from "../../job.ts";

const LINES_SHOWN = 20;
const MISSING_FILE = /no such file|no module|cannot (open|find)|not found|does not exist/i;
const MISSING_REMEDY =
  'A command sees only the files that it names and its inputs: list any other under "inputs", another step\'s output too.';

export function explainExit(
  { code, signal }: { code: number | null; signal: string | null },
  printed: string,
  job: Job,
): Problem {
  const ending = signal ? `was killed by ${signal}` : `exited with code ${code}`;
  const lastLines = printed.trimEnd().split("\n").slice(-LINES_SHOWN).join("\n  | ");
  return {
    place: scriptPlace(printed, job),
    cause: `The command ${ending}.${lastLines && `\n  | ${lastLines}`}`,
    remedy: MISSING_FILE.test(printed) ? MISSING_REMEDY : undefined,
  };
}

/** Finds `fit.py", line 3` or `fit.R:3` in an interpreter's message. R seldom gives a line, so its script must do. */
function scriptPlace(printed: string, { files, command }: Job): Place | undefined {
  const places = [...printed.matchAll(/([^\s"'(:/\\]+)(?:", line |:|#|: line |: )(\d+)/g)].flatMap(([, name, line]) => {
    const script = files.find(({ path }) => posix.basename(path) === name);
    return script ? { file: script.path, line: Number(line) } : [];
  });
  const script = files.find(
    ({ name }) => /\.r$/i.test(name) && command?.argv.some((argument) => argument.endsWith(name)),
  );
  return (printed.includes("most recent call last") ? places.at(-1) : places[0]) ?? (script && { file: script.path });
}
