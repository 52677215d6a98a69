import { withNeeds } from "../config/graph.ts";
import { experimentOf, type Task, tasksOf } from "../config/matrix.ts";
import { type Pipeline, stepsOfKind } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import { UserError } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";

export interface SelectedTasks {
  targets: Step[];
  /** Whether the task is asked for, or needed by one that is. */
  includes(task: Task): boolean;
  /** Whether it is asked for itself. */
  isNamed(task: Task, step: Step): boolean;
}

/** What these names of experiments or tasks ask for, perhaps in one shard of several. */
export function selectTasks(pipeline: Pipeline, names: string[] | "all", shard?: [number, number]): SelectedTasks {
  const needed = names === "all" ? undefined : names.flatMap((name) => withEarlier(pipeline, name));
  const targets = needed?.map((name) => findExperiment(pipeline, name)) ?? stepsOfKind(pipeline, "experiment", "page");
  const wanted = needed && namedTasks(pipeline, needed);
  const dealt = shard && shardTasks(pipeline, targets, ...shard);
  const includes = ({ name }: Task): boolean => (!wanted || wanted.has(name)) && (!dealt || dealt.has(name));
  const isNamed = (task: Task, step: Step): boolean =>
    includes(task) && (names === "all" || names.includes(step.id) || names.includes(task.name));
  return { targets, includes, isNamed };
}

/** A page may read what any script or earlier page writes. */
function withEarlier({ steps }: Pipeline, name: string): string[] {
  if (steps.get(name)?.kind !== "page") return [name];
  const writers = [...steps.values()].flatMap(({ id, action }) => (/script|page/.test(action.type) ? id : []));
  return writers.slice(0, writers.indexOf(name) + 1);
}

/** The experiment or page that has this name, or that has a task of this name. */
function findExperiment(pipeline: Pipeline, name: string): Step {
  const experiments = stepsOfKind(pipeline, "experiment", "page");
  const step = experiments.find(({ id }) => id === name || id === experimentOf(name));
  const names = step ? [step.id, ...tasksOf(step).map((task) => task.name)] : experiments.map(({ id }) => id);
  if (step && names.includes(name)) return step;
  throw new UserError({
    cause: `There is no ${step ? "task" : "experiment"} "${name}".`,
    remedy: suggest(name, names),
  });
}

/** As `findExperiment`, but also a figure, table or claim by its id, such as `figure:forest`. */
export function findStep(pipeline: Pipeline, name: string): Step {
  return pipeline.steps.get(name) ?? findExperiment(pipeline, name);
}

/** The names of the tasks that these names stand for, and of all that those need. */
function namedTasks(pipeline: Pipeline, names: string[]): Set<string> {
  const whole = names.flatMap((name) => {
    const step = findExperiment(pipeline, name);
    return name === step.id ? step : step.needs.map((need) => findExperiment(pipeline, need));
  });
  return new Set([
    ...names,
    ...withNeeds(pipeline.steps, whole).flatMap((step) => tasksOf(step).map(({ name }) => name)),
  ]);
}

/**
 * Deals the tasks out in turn, and gives the names of one shard's. A shard also takes the single experiments
 * that its tasks need. It never takes a whole matrix: what needs one waits until the caches are merged.
 */
function shardTasks(pipeline: Pipeline, targets: Step[], shard: number, count: number): Set<string> {
  const names = new Set<string>();
  let dealt = 0;
  // A page may need any script, and so waits too.
  for (const step of withNeeds(pipeline.steps, targets).filter(({ kind }) => kind !== "page")) {
    const own = tasksOf(step).filter(() => dealt++ % count === shard - 1);
    const upstream = own.length > 0 ? withNeeds(pipeline.steps, [step]).slice(0, -1) : [];
    if (!upstream.some(({ matrix }) => matrix)) for (const { id } of upstream) names.add(id);
    for (const { name } of own) names.add(name);
  }
  return names;
}
