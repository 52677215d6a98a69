// The probes for what a command did outside its copy of the project.
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { isReadable, statOf } from "../../core/files.ts";
import { isTracedProgram } from "../code.ts";
import type { TraceLine } from "../job.ts";
import { findOnPath } from "../plan/executable.ts";
import { isBelow, isIncidental, isOfMachine, temporaryFolders } from "../system-paths.ts";
import type { Probe } from "./probe.ts";

const PYTHON_PACKAGE = /(?:site|dist)-packages[/\\]([^/\\.-]+)/;
const R_PACKAGE_PARTS = ["DESCRIPTION", "NAMESPACE", "R", "libs", "data"];
/** A folder with more is not one that a script reads through. */
const MOST_IN_A_PLACE = 10_000;

/** What tells each interpreter where its packages and settings are. */
const VARIABLES: Record<string, string[]> = {
  R: ["R_HOME", "R_LIBS", "R_LIBS_USER", "R_LIBS_SITE", "R_PROFILE_USER", "R_ENVIRON_USER"],
  Python: ["PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE", "PYENV_VERSION"],
};
const PROGRAMS: Record<string, string[]> = { R: ["Rscript", "R"], Python: ["python3", "python"] };

/** `program` is the command's own. */
export function probesFor([kind, target, detail]: TraceLine, program: string): Probe[] {
  switch (kind) {
    case "interpreter":
      return interpreterProbes(target, program);
    case "program":
      return [programProbe(target)];
    case "part":
      return [{ kind: "file", target, owner: detail }];
    case "shadow":
      return [{ kind: "presence", target, owner: detail }];
    case "package":
      return R_PACKAGE_PARTS.map((part) => ({
        kind: "tree",
        target: join(target, part),
        owner: `R package ${basename(target)}`,
      }));
    case "list":
      return [{ kind: detail === "deep" ? "deep listing" : "listing", target }];
    case "place":
      return placeProbes(target);
    // What only some machines see has an owner, which keeps it out of the record.
    case "within":
      return isOfData(target) ? [{ kind: "stamps", target, owner: `something in ${target}` }] : [];
    case "opened":
      return [{ kind: "file", target, owner: target }];
    case "sought":
      return [{ kind: "presence", target, owner: target }];
    case "listed":
      return temporaryFolders().includes(target) ? [] : [{ kind: "listing", target, owner: target }];
    case "test":
    case "look":
      // A reader written in C may go on to open it. What a package seeks in vain is its own affair, such as a font.
      return statOf(target)?.isFile() || !detail ? [{ kind: "file", target }] : [];
    case "mention":
    case "read": {
      const name = PYTHON_PACKAGE.exec(target)?.[1];
      return [{ kind: "file", target, owner: name && `Python package ${name}` }];
    }
    default:
      return [];
  }
}

function programProbe(name: string): Probe {
  return { kind: "program", target: name, owner: `the program ${name}` };
}

function interpreterProbes(name: string, program: string): Probe[] {
  // The command's own program is in the key already. A shell script looks for an interpreter as it runs.
  const sought = isTracedProgram(program) ? [] : PROGRAMS[name];
  // pyenv's python is a stand-in, which reads the chosen version from a file.
  const shims = PROGRAMS[name]
    .flatMap((one) => findOnPath(one) ?? [])
    .filter((path) => basename(dirname(path)) === "shims");
  return [
    ...sought.map(programProbe),
    ...VARIABLES[name].map((target): Probe => ({ kind: "variable", target, owner: `the variable ${target}` })),
    ...shims.map((path): Probe => ({ kind: "file", target: join(path, "../../version"), owner: name })),
  ];
}

/** Whether it is a folder, but none in which much else goes on. */
function isOfData(path: string): boolean {
  const isBusy = [homedir(), ...temporaryFolders()].some((folder) => isBelow(folder, path));
  return (
    !isBusy &&
    !isOfMachine(`${path}/`) &&
    !isIncidental(`${path}/`) &&
    !!statOf(path)?.isDirectory() &&
    isReadable(path)
  );
}

/** A path that code spells out where no tracer follows it. Of a folder, it may read any file. */
function placeProbes(target: string): Probe[] {
  if (!statOf(target)?.isDirectory()) return [{ kind: "file", target }];
  const names = isOfData(target) ? readdirSync(target) : [];
  if (names.length === 0 || names.length > MOST_IN_A_PLACE) return [];
  return [{ kind: "listing", target }, ...names.map((name): Probe => ({ kind: "file", target: join(target, name) }))];
}
