// Whether a command failed, where, and why. A script that crashes inside another counts, whatever the exit code.

import { basename, posix, resolve } from "node:path";
import type { Place, Problem } from "../../../core/errors.ts";
import { readPart, statOf } from "../../../core/files.ts";
import { groupBy } from "../../../core/group.ts";
import { patternOf } from "../../../core/text.ts";
import type { Command, Job } from "../../job.ts";
import type { Traced } from "../tracers/trace.ts";
import type { Exit } from "./launch.ts";
import { mentionsOf } from "./path-mentions.ts";
import type { Remarks } from "./remarks.ts";
import type { Scratch } from "./scratch.ts";
import type { Code } from "./task-code.ts";

const LINES_SHOWN = 20;
const LOG_ENDING = 2000;
const MISSING_FILE = /no such file|no module|cannot (open|find)|not found|does not exist/i;
const MISSING_REMEDY = 'If it needs another step\'s output, or a file that it was not given, list that under "inputs".';

export interface Ending {
  exit: Exit;
  trace: Traced[];
  /** Absent unless its system calls were watched. */
  calls?: Traced[];
  remarks: Remarks;
  /** The last of what it printed. */
  tail: string;
}

/** Its place is the script that it ended, though it may have been raised in a function of another file. */
type Crash = Problem & { inHelper?: Place };

type Examined = Ending & { code: Code };

/** For an adopted script, whose failures are findings: each crash with its own error, where that is known. */
export function findingsOf(job: Job, ending: Examined, scratch: Scratch): Problem[] {
  const crashes = crashesIn(job, ending, scratch).map(({ inHelper: _, ...crash }) => crash);
  if (crashes.length > 0) return crashes;
  const failure = failureOf(job, ending, scratch);
  return failure ? [failure] : [];
}

export function failureOf(job: Job, ending: Examined, scratch: Scratch): Problem | undefined {
  const { command, files } = job;
  const { argv, executable } = command as Command;
  const { exit, tail } = ending;
  if (exit.obstacle) return couldNotStart(argv[0], executable, exit.obstacle);
  const [crash] = crashesIn(job, ending, scratch).map(({ inHelper, place, cause }) => ({
    place: inHelper ?? place,
    cause,
  }));
  if (exit.code === 0 && !crash) return stataError(job, scratch);
  if (exit.code === 0) return { ...crash, cause: `The command went on after a failure.\n  | ${crash.cause}` };
  const how = exit.signal ? `was killed by ${exit.signal}` : `exited with code ${exit.code}`;
  const lastLines = tail.trimEnd().split("\n").slice(-LINES_SHOWN).join("\n  | ");
  const paths = files.map(({ path }) => path);
  return {
    place: crash?.place?.line ? crash.place : (placeInMessage(tail, paths) ?? crash?.place),
    cause: `The command ${how}.${lastLines && `\n  | ${lastLines}`}`,
    remedy: MISSING_FILE.test(tail) ? MISSING_REMEDY : undefined,
  };
}

function couldNotStart(name: string, executable: string | undefined, code: string): Problem {
  const remedy = /\.(bat|cmd)$/i.test(executable ?? name)
    ? "Windows starts a batch file only through its shell: begin the command with cmd, /c."
    : "Install it, and check that it is on the PATH and executable.";
  return { cause: `The program "${name}" could not start (${code}).`, remedy };
}

/** Only the project's own scripts count: one may well try `python -c "import x"` to see whether that fails. */
function crashesIn({ command, files }: Job, { trace, remarks, tail, code }: Examined, scratch: Scratch): Crash[] {
  const ofKind = (wanted: string): Traced[] =>
    trace.flatMap(([kind, target, ...details]): Traced[] => {
      const file = kind === wanted && target ? scratch.copyPath(resolve(target)) : undefined;
      return file ? [[kind, file, ...details]] : [];
    });
  const errors = [...groupBy(ofKind("crashed"), ([, file]) => file).values()].map(
    ([[, file, cause, written, helper]]): Crash => {
      const [line, helperFile] = [Number(written) || undefined, helper && scratch.copyPath(resolve(helper))];
      return {
        place: { file, line: helper ? undefined : line },
        inHelper: helperFile ? { file: helperFile, line } : undefined,
        cause: cause.replace(mentionsOf(scratch.seenRoot), "."),
      };
    },
  );
  // A library may try a program in the same way, and do without it.
  const isOwn = (script: string, name: string): boolean =>
    files.some(({ path }) => posix.basename(path) === posix.basename(script)) ||
    !!command?.argv
      .join(" ")
      .split(/[\s;&|()]/)
      .includes(name);
  const missingPrograms = remarks.missingPrograms.flatMap(({ line, script, name }) =>
    isOwn(script, name) ? { cause: line } : [],
  );
  // An error ends each script that led to it, so an exit code alone is told only where there is nothing better.
  if (errors.length > 0 || missingPrograms.length > 0) return [...errors, ...missingPrograms];
  const lastLine = tail.trimEnd().split("\n").at(-1);
  const isCondition = (file: string): boolean =>
    new RegExp(String.raw`(^|\s)(if|elif|while|until|!)\s[^;\n]*${patternOf(posix.basename(file))}`).test(
      code.untraced,
    );
  const exits = ofKind("exited").filter(([, file]) => !isCondition(file));
  return exits
    .slice(0, 1)
    .map(([, file, status]) => ({ place: { file }, cause: `It exited with code ${status}. ${lastLine}`.trim() }));
}

/** Finds `fit.py", line 3` or `fit.R:3` in an interpreter's message. */
function placeInMessage(printed: string, paths: string[]): Place | undefined {
  const places = [...printed.matchAll(/([^\s"'(:]+)(?:", line |:|#|: line |: )(\d+)/g)].flatMap(([, spelled, line]) => {
    const tail = spelled.replaceAll("\\", "/").replace(/^(\.\.?\/)+/, "");
    const script = paths.find((path) => `/${path}`.endsWith(`/${tail}`));
    return script ? { file: script, line: Number(line) } : [];
  });
  return printed.includes("most recent call last") ? places.at(-1) : places[0];
}

/** Python without its tracer would leave a result that cannot go stale. */
export function untracedPython({ command }: Job, read: string[], { trace, code }: Examined): Problem | undefined {
  const isPython = /^python[\d.]*(\.exe)?$/.test(basename(command?.argv[0] ?? ""));
  const mayHaveRun = isPython || (/python/i.test(code.untraced) && read.some((path) => path.endsWith(".py")));
  if (!mayHaveRun || trace.some(([kind, name]) => kind === "interpreter" && name === "Python")) return undefined;
  return {
    cause: "Python did not report what it loaded, so its result could go stale.",
    remedy: "Use Python 3.8 or later, without the options -I, -E and -S. Add to PYTHONPATH instead of replacing it.",
  };
}

/** In a batch Stata exits with 0 whatever happens, and ends its log with the code of an error. */
function stataError({ command, assignment }: Job, scratch: Scratch): Problem | undefined {
  const { argv } = command as Command;
  const script = /stata/i.test(basename(argv[0])) && argv.find((word) => word.endsWith(".do"));
  const log = script && scratch.path(posix.join(assignment.folder, `${basename(script, ".do")}.log`));
  const size = log ? statOf(log)?.size : undefined;
  if (!log || !size) return undefined;
  const end = String(readPart(log, Math.max(0, size - LOG_ENDING), LOG_ENDING)).trimEnd();
  const [, message, code] = (/\nr\(\d+\);$/.test(end) && /([^\n]*)\r?\n(r\(\d+\));/.exec(end)) || [];
  return code
    ? { place: { file: posix.join(assignment.folder, script) }, cause: `Error ${code}: ${message.trim()}` }
    : undefined;
}
