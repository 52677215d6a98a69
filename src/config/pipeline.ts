import { posix } from "node:path";
import { collect, describePlace, type Place, type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { projectPath, readText } from "../core/files.ts";
import { type Claim, toClaim } from "./claim.ts";
import { checkNeeds, selfContained } from "./graph.ts";
import { checkMatrices } from "./matrix.ts";
import { PIPELINE_FILE } from "./root.ts";
import { pipelineSchema } from "./schema.ts";
import { type Kind, type Step, stepId, toStep } from "./step.ts";
import { type Locate, parseYaml } from "./yaml.ts";

export interface Pipeline {
  root: string;
  seed: number;
  /** By id, in the declared order. */
  steps: Map<string, Step>;
  claims: Claim[];
}

/** Given the experiments that are `wanted`, it reads included files only until it has those and their needs. */
export function loadPipeline(root: string, wanted: string[] = []): Pipeline {
  const pipeline: Pipeline = { root, seed: 0, steps: new Map(), claims: [] };
  const problems: Problem[] = [];
  const files = new Set<string>();
  const declared = new Map<string, Place>();
  let enough: Pipeline["steps"] | undefined;

  function load(file: string, namedAt?: Place): void {
    if (files.has(file)) throw new UserError({ place: namedAt, cause: `${file} is included twice.` });
    files.add(file);
    const { data, locate } = parseYaml(readText(root, file, namedAt), file, pipelineSchema);
    if (!namedAt) pipeline.seed = data.seed ?? 0;
    else if (data.seed != null) {
      problems.push({ place: locate("seed"), cause: "A project has one seed.", remedy: `Set it in ${PIPELINE_FILE}.` });
    }

    function declare(kind: Kind, name: string, add: (locateEntry: Locate) => void): void {
      const locateEntry: Locate = (...path) => locate(`${kind}s`, name, ...path);
      const earlier = declared.get(stepId(kind, name));
      declared.set(stepId(kind, name), locateEntry());
      if (!earlier) return void collect(problems, () => add(locateEntry));
      const cause = `The ${kind} "${name}" is already declared at ${describePlace(earlier)}.`;
      problems.push({ place: locateEntry(), cause, remedy: "Rename one of them." });
    }
    const addStep = (step: Step): void => void pipeline.steps.set(step.id, step);

    for (const kind of ["experiment", "figure", "table"] as const) {
      for (const [name, entry] of Object.entries(data[`${kind}s`] ?? {})) {
        declare(kind, name, (at) => addStep(toStep(root, kind, name, entry, at)));
      }
    }
    for (const [name, entry] of Object.entries(data.claims ?? {})) {
      declare("claim", name, (at) => {
        pipeline.claims.push(toClaim(root, name, entry, at, data.group ?? undefined));
        if (entry.run) addStep(toStep(root, "claim", name, entry, at));
      });
    }
    data.include?.forEach((path, index) => {
      if (wanted.length > 0) enough ??= selfContained(pipeline.steps, wanted);
      if (!enough)
        collect(problems, () => load(projectPath(root, posix.dirname(file), path), locate("include", index)));
    });
  }

  load(PIPELINE_FILE);
  throwIfAny(problems);
  if (enough) pipeline.steps = enough;
  throwIfAny([...checkNeeds(pipeline.steps), ...checkMatrices([...pipeline.steps.values()])]);
  return pipeline;
}

export function stepsOfKind({ steps }: Pipeline, ...kinds: Kind[]): Step[] {
  return [...steps.values()].filter((step) => kinds.includes(step.kind));
}
