import { type Task, tasksOf } from "../../config/matrix.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import { commandOf, outputsOf } from "../../config/task-paths.ts";
import { collect, type Problem, throwIfAny } from "../../core/errors.ts";
import type { FileHashes } from "../cache/file-hashes.ts";
import type { Command } from "../job.ts";
import { pageCommand } from "../pages/command.ts";
import { type Patch, readPatch } from "../patch.ts";
import { findExecutable, portablePath } from "./executable.ts";
import { type Adapters, buildPrograms, type Program } from "./program.ts";
import { FileSelector, type Selection } from "./task-files.ts";

export const ALL_THAT_IT_WRITES = [{ path: "", written: "./" }];

export interface TaskRecipe {
  task: Task;
  selection: Selection;
  command?: Command;
  /** Where the command's program lies, and its hash. */
  executableState?: string;
}

/** All that a step's results depend on that can be known before any task runs. */
export interface Recipe {
  step: Step;
  program?: Program;
  tasks: TaskRecipe[];
}

export async function gatherRecipes(
  pipeline: Pipeline,
  steps: Step[],
  adapters: Adapters,
  hashes: FileHashes,
): Promise<Recipe[]> {
  const { root } = pipeline;
  const selector = new FileSelector(pipeline, hashes);
  const patches = new Map<string, Patch>();
  const executables = new Map<string, { executable?: string; executableState?: string }>();

  function findProgram(folder: string, name: string): { executable?: string; executableState?: string } {
    const id = `${folder}\0${name}`;
    if (!executables.has(id)) {
      const executable = findExecutable(root, folder, name, (path) => !!pipeline.outputs.at(path));
      const executableState = executable && `${portablePath(root, executable)} ${hashes.of(executable)?.hash}`;
      executables.set(id, { executable, executableState });
    }
    return executables.get(id) ?? {};
  }

  function gather(step: Step, task: Task): TaskRecipe {
    if (step.action.type === "page") {
      const { argv, page } = pageCommand(root, step.action);
      const { executable, executableState } = findProgram(step.folder, argv[0]);
      const command = { argv, executable, emptyFolders: [], outputs: ALL_THAT_IT_WRITES, page };
      return { task, command, executableState, selection: selector.select(step, task) };
    }
    const argv = commandOf(step, task);
    if (argv.length === 0) return { task, selection: selector.select(step, task) };
    const { executable, executableState } = findProgram(step.folder, argv[0]);
    const selection = selector.select(step, task, executable);
    const { patch, isAdopted } = step;
    if (patch && !patches.has(patch)) patches.set(patch, readPatch(root, patch, step.locate()));
    const command: Command = { argv, executable, emptyFolders: selection.emptyFolders, isAdopted };
    if (patch) command.patch = patches.get(patch);
    if (step.kind === "page") command.outputs = ALL_THAT_IT_WRITES;
    else if (step.action.type === "script") {
      command.outputs = outputsOf(root, step, task).map(({ path, written }) => ({ path, written }));
      if (step.action.stdout) command.stdout = command.outputs.at(-1)?.path;
    }
    return { task, command, executableState, selection };
  }

  const problems: Problem[] = [];
  const tasks = steps.map((step) =>
    collect(problems, () => tasksOf(step).map((task) => gather(step, task)), step.locate()),
  );
  throwIfAny(problems);
  const programs = await buildPrograms(root, steps, adapters, hashes);
  return steps.map((step, index) => ({ step, program: programs.get(step), tasks: tasks[index] ?? [] }));
}
