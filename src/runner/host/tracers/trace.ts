// R and Python each load a small tracer as they start, however the command comes to call them, and a shell script finds
// a stand-in for each interpreter on its PATH. They append lines of a kind, a target and details, with tabs between:
//
//   interpreter  R or Python, and its version     read     a file that the task opened
//   program      an interpreter that it sought    test     a path of which it asked whether it exists, and who asked
//   part         a file of the interpreter's      look     any other that it looked up, and which package did
//   package      an R package's folder            list     a folder that it listed, perhaps "deep"
//   library      a folder of R's that it listed   search   a folder in which it sought a module or the project's root
//   version      a Python package, and its own    write    a file that it wrote or removed
//   shadow       where a package is not, but      refused  a file of the project itself that it tried to write
//                would be found first             crashed  the script in which an error ended it, the error, its line,
//   ran          a file that it ran as code                and the helper that the line is in, if it is in one
//                                                 exited   a script that failed, and its exit code
//
// system-calls.ts adds `opened`, `sought` and `listed`. From the text of code come `mention`, `place` and `within`.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { isFile } from "../../../core/files.ts";
import type { Scratch } from "../command/scratch.ts";
import bashEnv from "./bash-env.sh";
import interpreter from "./interpreter.sh";
import python from "./sitecustomize.py";
import r from "./startup.R";

const INTERPRETERS = "python python3 Rscript R sh bash julia octave octave-cli node perl ruby".split(" ");

export type Traced = [kind: string, target: string, ...details: string[]];

/** Writes the tracers out, and gives the variables that make a command load them. */
export function installTracers(scratch: Scratch): Record<string, string> {
  const folder = scratch.ownFile("tracers");
  const { PATH = "", PYTHONPATH } = process.env;
  const hasShell = process.platform !== "win32";
  mkdirSync(folder);
  const files = { "startup.R": r, "sitecustomize.py": python, "bash-env.sh": bashEnv, "interpreter.sh": interpreter };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text, { mode: 0o755 });
  // A script may ask whether a program is installed.
  const isInstalled = (name: string): boolean => PATH.split(delimiter).some((place) => isFile(join(place, name)));
  for (const name of hasShell ? INTERPRETERS.filter(isInstalled) : [])
    symlinkSync("interpreter.sh", join(folder, name));
  return {
    ...(hasShell && { PATH: folder + delimiter + PATH }),
    BASH_ENV: join(folder, "bash-env.sh"),
    R_TESTS: join(folder, "startup.R"),
    PYTHONPATH: [folder, PYTHONPATH].filter(Boolean).join(delimiter),
    RECOUNT_TRACE: scratch.ownFile("trace"),
    RECOUNT_PROJECT: scratch.root,
  };
}

/** What the last command's tracers reported, each line once. */
export function takeTrace(scratch: Scratch): Traced[] {
  const file = scratch.ownFile("trace");
  if (!existsSync(file)) return [];
  const lines = new Set(readFileSync(file, "utf8").split(/\r?\n/));
  rmSync(file);
  return [...lines].map((line) => line.split("\t") as Traced).filter(({ length }) => length > 1);
}
