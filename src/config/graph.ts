import { collect, type Problem, UserError } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";
import { tasksOf } from "./matrix.ts";
import type { Outputs } from "./outputs.ts";
import { literalPattern, type PathPattern } from "./path-pattern.ts";
import type { Step } from "./step.ts";
import { argumentsOf, inputsOf, shippedOf } from "./task-paths.ts";

type Steps = Map<string, Step>;

/** Adds to each step's needs the steps whose outputs it names, and finds unknown names and cycles. */
export function connect(root: string, steps: Steps, outputs: Outputs): Problem[] {
  const problems = [...steps.values()].flatMap((step) => checkListedNeeds(step, steps));
  if (problems.length > 0) return problems;
  const folderNeeds = new Map<Step, Set<Step>>();
  for (const step of steps.values()) collect(problems, () => folderNeeds.set(step, addPathNeeds(root, step, outputs)));
  // A folder or glob brings only the outputs that can be made first: later steps often write to the same folder.
  // Going backwards puts the step that is declared first upstream, where two name the same folder.
  for (const [step, makers] of [...folderNeeds].reverse()) {
    for (const maker of makers) if (!withNeeds(steps, [maker]).includes(step)) addNeed(step, maker);
  }
  return [...problems, ...findCycles(steps)];
}

/** The targets and all that they rest on, each after its needs. */
export function withNeeds(steps: Steps, targets: Step[]): Step[] {
  const seen = new Set<Step>();
  const ordered: Step[] = [];
  function visit(step: Step): void {
    if (seen.has(step)) return;
    seen.add(step);
    for (const name of step.needs) visit(steps.get(name) as Step);
    ordered.push(step);
  }
  targets.forEach(visit);
  return ordered;
}

export function experimentNames(steps: Steps): string[] {
  return [...steps.values()].flatMap(({ kind, id }) => (kind === "experiment" ? id : []));
}

function checkListedNeeds(step: Step, steps: Steps): Problem[] {
  return step.listedNeeds.flatMap((name, index): Problem[] => {
    const needed = steps.get(name);
    if (needed?.kind !== "experiment") {
      const cause = `There is no experiment "${name}".`;
      return [{ place: step.locate("needs", index), cause, remedy: suggest(name, experimentNames(steps)) }];
    }
    if (step.action.type !== "function" || needed.action.type !== "script") return [];
    const cause = `"${name}" is a script, which gives files and no value.`;
    return [{ place: step.locate("needs", index), cause, remedy: 'List the files that you read under "inputs".' }];
  });
}

/** Gives back the makers of the outputs in its folders and globs, which it may or may not need. */
function addPathNeeds(root: string, step: Step, outputs: Outputs): Set<Step> {
  const inFolders = new Set<Step>();
  if (step.action.type === "function" && !step.inputs) return inFolders;
  const seen = new Set<string>();
  const isNew = (text: string): boolean => {
    if (seen.has(text)) return false;
    seen.add(text);
    return true;
  };
  const add = (path: string, pattern: PathPattern): void => {
    const named = outputs.at(path);
    if (named) addNeed(step, named.step);
    else for (const output of outputs.matching(pattern)) inFolders.add(output.step);
  };
  for (const task of tasksOf(step)) {
    for (const { path, written, place } of inputsOf(root, step, task).filter(({ path }) => isNew(`input ${path}`))) {
      if (outputs.at(path)?.step === step) {
        const remedy = "Have the script write to another path than it reads, or make its steps separate ones.";
        throw new UserError({ place, cause: `${written} is both an input and an output of ${step.id}.`, remedy });
      }
      add(path, outputs.pattern(path));
    }
    const shipped = shippedOf(root, step, task).map(({ path }) => path);
    for (const { path } of argumentsOf(root, step, task))
      if (isNew(`argument ${path}`) && !shipped.includes(path)) add(path, literalPattern(path));
  }
  return inFolders;
}

function addNeed(step: Step, need: Step): void {
  if (need !== step && !step.needs.includes(need.id)) step.needs.push(need.id);
}

function findCycles(steps: Steps): Problem[] {
  const problems: Problem[] = [];
  const checked = new Set<Step>();
  const trail: string[] = [];

  function visit(step: Step): void {
    if (checked.has(step)) return;
    trail.push(step.id);
    for (const name of step.needs) {
      if (!trail.includes(name)) {
        visit(steps.get(name) as Step);
        continue;
      }
      const listedAt = step.listedNeeds.indexOf(name);
      problems.push({
        place: listedAt >= 0 ? step.locate("needs", listedAt) : step.locate("inputs"),
        cause: `The needs form a cycle: ${[...trail.slice(trail.indexOf(name)), name].join(" → ")}.`,
        remedy: listedAt >= 0 ? "Remove one of these needs." : `Take the output of ${name} out of its inputs.`,
      });
    }
    trail.pop();
    checked.add(step);
  }

  for (const step of steps.values()) visit(step);
  return problems;
}
