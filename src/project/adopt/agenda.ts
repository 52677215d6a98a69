// What to run in a project that has a pipeline already.
import { posix } from "node:path";
import type { Pipeline } from "../../config/pipeline.ts";
import { describeAction, type Step } from "../../config/step.ts";
import type { Results } from "../../runner/results.ts";
import { planSteps } from "../compute.ts";
import type { Package } from "./package.ts";
import { Names, type Script, toScripts } from "./scripts.ts";
import { PRINTED_FOLDER } from "./trials.ts";

export interface Agenda {
  scripts: Script[];
  /** The scripts' steps that stay as they are. */
  kept: Step[];
  /** With those of all these taken. */
  names: Names;
}

/**
 * A script that is a step already is adopted afresh, and so is each step that follows from it. Of those that the user
 * has not `named`, that goes only for one that has failed or is stale.
 */
export async function agendaFor(pkg: Package, lines: string[], named: boolean, before?: Pipeline): Promise<Agenda> {
  const steps = [...(before?.steps.values() ?? [])];
  // What a step prints must not take the place of a shipped file.
  const printed = [...pkg.files]
    .filter((path) => path.startsWith(PRINTED_FOLDER))
    .map((path) => posix.parse(path).name);
  const [{ root }, names] = [pkg, new Names([...steps.map(({ name }) => name), ...printed])];
  if (!before) return { scripts: toScripts(root, lines, names), kept: [], names };
  const results = await planSteps(before);
  const adopted = new Map(steps.filter(({ isAdopted }) => isAdopted).map((step) => [step, asScript(step, results)]));
  const found = toScripts(root, lines, new Names()).map(
    (script) => [...adopted].find(([, own]) => runs(own, script))?.[0],
  );
  const isSound = ({ id }: Step): boolean =>
    !!results.steps.get(id)?.tasks.every(({ result }) => result && !result.failures);
  const again = new Set(found.flatMap((step) => (step && (named || !isSound(step)) ? step : [])));
  const hasWork = again.size > 0 || found.includes(undefined);
  for (const step of adopted.keys()) {
    // What it took as shipped may now be made.
    const mayGainResult = hasWork && step.shipped.length > 0;
    if (mayGainResult || step.needs.some((id) => again.has(before.steps.get(id) as Step))) again.add(step);
  }
  const fresh = toScripts(
    root,
    lines.filter((_, at) => !found[at]),
    names,
  );
  return {
    scripts: [...[...adopted].flatMap(([step, script]) => (again.has(step) ? script : [])), ...fresh],
    kept: steps.filter((step) => step.action.type === "script" && !again.has(step)),
    names,
  };
}

function asScript(step: Step, results: Results): Script {
  const argv = step.action.type === "script" ? step.action.argv : [];
  const given = results.steps.get(step.id)?.tasks[0].files.map(({ path }) => path) ?? [];
  const files = given.filter((path) => argv.some((word) => word.includes(posix.basename(path))));
  return { line: files[0] ?? describeAction(step), name: step.name, files, folder: step.folder, argv };
}

function runs(step: Script, { argv, files, line }: Script): boolean {
  return String(step.argv) === String(argv) || (line === files[0] && step.files.includes(line));
}
