import { posix } from "node:path";
import type { Place, Problem } from "../../../core/errors.ts";
import type { Exit } from "./launch.ts";

const LINES_SHOWN = 20;
const MISSING_FILE = /no such file|no module|cannot (open|find)|not found|does not exist/i;
const MISSING_REMEDY =
  'A command sees only the files that it names and its inputs: list any other under "inputs", another step\'s output too.';

export function explainExit({ code, signal }: Exit, printed: string, argv: string[], paths: string[]): Problem {
  const ending = signal ? `was killed by ${signal}` : `exited with code ${code}`;
  const lastLines = printed.trimEnd().split("\n").slice(-LINES_SHOWN).join("\n  | ");
  return {
    place: scriptPlace(printed, argv, paths),
    cause: `The command ${ending}.${lastLines && `\n  | ${lastLines}`}`,
    remedy: MISSING_FILE.test(printed) ? MISSING_REMEDY : undefined,
  };
}

/** Finds `fit.py", line 3` or `fit.R:3` in an interpreter's message. R seldom gives a line, so its script must do. */
function scriptPlace(printed: string, argv: string[], paths: string[]): Place | undefined {
  const places = [...printed.matchAll(/([^\s"'(:/\\]+)(?:", line |:|#|: line |: )(\d+)/g)].flatMap(([, name, line]) => {
    const script = paths.find((path) => posix.basename(path) === name);
    return script ? { file: script, line: Number(line) } : [];
  });
  const script = paths.find((path) => /\.r$/i.test(path) && argv.some((word) => word.endsWith(posix.basename(path))));
  const place = printed.includes("most recent call last") ? places.at(-1) : places[0];
  return place ?? (script ? { file: script } : undefined);
}
