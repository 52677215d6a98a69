import type { Problem } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";
import type { Step } from "./step.ts";

type Steps = Map<string, Step>;

/** Finds unknown names and cycles among the `needs`. */
export function checkNeeds(steps: Steps): Problem[] {
  const experiments = new Map([...steps].filter(([, step]) => step.kind === "experiment"));
  const problems: Problem[] = [];
  const checked = new Set<Step>();
  const trail: string[] = [];

  function visit(step: Step): void {
    if (checked.has(step)) return;
    trail.push(step.id);
    for (const [index, name] of step.needs.entries()) {
      const needed = experiments.get(name);
      const report = (cause: string, remedy: string): number =>
        problems.push({ place: step.locate("needs", index), cause, remedy });
      if (!needed) report(`There is no experiment "${name}".`, suggest(name, experiments.keys()));
      else if (!trail.includes(name)) visit(needed);
      else {
        const cycle = [...trail.slice(trail.indexOf(name)), name].join(" → ");
        report(`The needs form a cycle: ${cycle}.`, "Remove one of these needs.");
      }
    }
    trail.pop();
    checked.add(step);
  }

  for (const step of steps.values()) visit(step);
  return problems;
}

/** The targets and all that they rest on, each after its needs. */
export function withNeeds(steps: Steps, targets: Step[]): Step[] {
  const ordered = new Set<Step>();
  function visit(step: Step): void {
    if (ordered.has(step)) return;
    for (const name of step.needs) visit(steps.get(name) as Step);
    ordered.add(step);
  }
  targets.forEach(visit);
  return [...ordered];
}

/** The named steps and all that they rest on, in the declared order; undefined while any of these is undeclared. */
export function selfContained(steps: Steps, names: string[]): Steps | undefined {
  const reached = new Set(names);
  for (const name of reached) {
    const step = steps.get(name);
    if (!step) return undefined;
    for (const need of step.needs) reached.add(need);
  }
  return new Map([...steps].filter(([id]) => reached.has(id)));
}
