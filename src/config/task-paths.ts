// The command and the paths of one task, with its parameters put in.
import { resolve } from "node:path";
import { type Place, UserError } from "../core/errors.ts";
import { projectPath } from "../core/files.ts";
import { suggest } from "../core/suggest.ts";
import { spellParam, type Task } from "./matrix.ts";
import type { Step, WrittenPath } from "./step.ts";

// A shell's ${name} is the shell's own.
const PLACEHOLDER = /(?<!\$)\{([A-Za-z_][\w.-]*)\}/g;

export interface TaskPath extends WrittenPath {
  /** From the project's root. */
  path: string;
}

export function commandOf({ action }: Step, { params }: Task): string[] {
  if (action.type !== "script" && action.type !== "command") return [];
  // Braces around any other word belong to the program, as in awk's {print}. So do those within the arguments of a
  // command that reads its parameters as JSON, as in Python's f"{n}".
  const fill = (argument: string): string =>
    argument.replace(PLACEHOLDER, (whole, name) => {
      const isOurs = Object.hasOwn(params, name) && (action.type === "script" || whole === argument);
      return isOurs ? spellParam(params[name]) : whole;
    });
  return action.argv.map(fill);
}

export function inputsOf(root: string, step: Step, task: Task): TaskPath[] {
  return (step.inputs ?? []).map((input) => resolvePath(root, step, task, input));
}

export function shippedOf(root: string, step: Step, task: Task): TaskPath[] {
  return step.shipped.map((file) => resolvePath(root, step, task, file));
}

export function outputsOf(root: string, step: Step, task: Task): TaskPath[] {
  if (step.action.type !== "script") return [];
  const { outputs, stdout } = step.action;
  return [...outputs, ...(stdout ? [stdout] : [])].map((output) => resolvePath(root, step, task, output));
}

/** Whatever in the command could be a path, alone or as in --file=fit.R. A program on the PATH is not one. */
export function argumentsOf(root: string, step: Step, task: Task): TaskPath[] {
  const [program, ...rest] = commandOf(step, task);
  if (program === undefined) return [];
  const place = step.locate("command");
  return [...(/[/\\]/.test(program) ? [program] : []), ...rest.map((argument) => argument.replace(/^-[^=]*=/, ""))]
    .filter((written) => written !== "" && !written.includes("\0"))
    .map((written) => ({ written, place, path: projectPath(root, step.folder, written) }));
}

function resolvePath(root: string, step: Step, { params }: Task, { written, place }: WrittenPath): TaskPath {
  const filled = written.replace(PLACEHOLDER, (whole, name) => {
    if (Object.hasOwn(params, name)) return spellParam(params[name]);
    // With no parameters at all, braces can only be part of a name.
    const known = Object.keys(params);
    return step.action.type === "script" && known.length > 0 ? unknownParameter(name, known, place) : whole;
  });
  return { written: filled, place, path: projectPath(root, step.folder, filled) };
}

function unknownParameter(name: string, known: string[], place: Place): never {
  throw new UserError({
    place,
    cause: `{${name}} is not one of this step's parameters.`,
    remedy: suggest(name, known),
  });
}

/** A path from the root, as a step in that folder would write it. A folder keeps its closing slash, and "/" is the root. */
export function nameFrom(root: string, { folder }: Pick<Step, "folder">, path: string): string {
  const bare = path.replace(/\/$/, "");
  return (projectPath(resolve(root, folder), root, bare) || ".") + path.slice(bare.length);
}
