// R and Python each load a small tracer as they start, however the command comes to call them. It appends lines
// of a kind, a target and a detail, with tabs between:
//
//   interpreter  R or Python, and its version     read     a file that the task opened or looked up
//   part         a file of the interpreter's      list     a folder that it listed
//   package      an R package's folder            write    a file that it wrote outside the project
//   version      a Python package, and its own    refused  a file of the project that it tried to write
//   shadow       where a package is not, but would be found first
//   ran          a file that it ran as code
//   search       a folder in which it looked for a module or for the project's root
//
// Of what lies in the scratch folder, this module keeps `opened`, `listed` and `searched`. Those and `ran` have paths
// from the root.
// It adds `mention`, an absolute path that the task's code spells out.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve, sep } from "node:path";
import { UserError } from "../../../core/errors.ts";
import { isFile, projectPath } from "../../../core/files.ts";
import type { TraceLine } from "../../job.ts";
import type { Scratch } from "../command/scratch.ts";
import python from "./sitecustomize.py";
import r from "./startup.R";

const SOURCE = /\.(r|py)$/i;
const QUOTED_PATH = /["']((?:~?\/|[A-Za-z]:[/\\])[^"'\n]+\.\w+)["']/g;

/** The variables that make R and Python load the tracers. */
export function tracingVariables(scratch: Scratch): Record<string, string> {
  const folder = join(scratch.temporaryFolder, "tracers");
  if (!existsSync(folder)) {
    mkdirSync(folder);
    writeFileSync(join(folder, "startup.R"), r);
    writeFileSync(join(folder, "sitecustomize.py"), python);
  }
  return {
    R_TESTS: join(folder, "startup.R"),
    PYTHONPATH: [folder, process.env.PYTHONPATH].filter(Boolean).join(delimiter),
    RECOUNT_TRACE: scratch.ownFile("trace"),
    RECOUNT_SCRATCH: scratch.top,
    RECOUNT_PROJECT: scratch.root,
    RECOUNT_COPY: scratch.path(""),
  };
}

export function readTrace(scratch: Scratch): TraceLine[] {
  if (!existsSync(scratch.ownFile("trace"))) return [];
  const lines = new Set(readFileSync(scratch.ownFile("trace"), "utf8").trimEnd().split(/\r?\n/));
  const written = new Set<string>();
  return [...lines].flatMap((line): TraceLine[] => {
    const [kind, target, detail] = line.split("\t");
    if (kind === "interpreter" || kind === "version") return [[kind, target, detail]];
    if (kind === "refused") {
      const remedy = 'Have it write by a relative path, and list that under "outputs".';
      throw new UserError({ cause: `It tried to write ${target}, and a run changes no file of the project.`, remedy });
    }
    const path = scratch.outsidePath(resolve(target ?? ""));
    if (kind === "ran") return [[kind, projectPath(path ? scratch.root : scratch.path(""), path ?? target)]];
    if (!path) return insideLines(scratch, kind, resolve(target));
    if (kind === "write") written.add(path);
    // Reading back what it wrote is no dependency, and nor is the tracer itself.
    const isOwn = (kind === "read" && written.has(path)) || path.startsWith(scratch.temporaryFolder + sep);
    return isOwn ? [] : [[kind, path, detail]];
  });
}

function insideLines(scratch: Scratch, kind: string, file: string): TraceLine[] {
  if (file.startsWith(scratch.ownFile("tmp"))) return [];
  const path = projectPath(scratch.path(""), file);
  if (kind === "list" || kind === "search") return [[`${kind}ed`, path]];
  if (kind !== "read" || !isFile(file)) return [];
  // A reader written in C, such as HDF5's, opens files unseen, so the paths that the code spells out count too.
  const mentioned = SOURCE.test(file) ? [...readFileSync(file, "utf8").matchAll(QUOTED_PATH)] : [];
  return [
    ["opened", path],
    ...mentioned.map(([, quoted]): TraceLine => ["mention", resolve(quoted.replace(/^~/, homedir()))]),
  ];
}
