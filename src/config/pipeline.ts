import { join, posix } from "node:path";
import { collect, describePlace, type Place, type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { isFile, projectPath, readText } from "../core/files.ts";
import { type Correction, type NamedPaper, toCorrection, toPapers } from "./checked-paper.ts";
import { type Claim, toClaim } from "./claim.ts";
import { assumingShipped, checkClaims } from "./claim-needs.ts";
import { connect } from "./graph.ts";
import { checkMatrices } from "./matrix.ts";
import { Outputs } from "./outputs.ts";
import { pageSteps } from "./pages/page-steps.ts";
import { PIPELINE_FILE, type Project } from "./root.ts";
import { pipelineSchema } from "./schema.ts";
import { type Declaration, type Kind, type Step, stepId, toFolder, toStep } from "./step.ts";
import { type Locate, parseYaml } from "./yaml.ts";

export interface Pipeline extends Project {
  seed: number;
  /** The YAML files that it was read from. */
  files: string[];
  /** The patches that they name. */
  patches: string[];
  /** The titles of those that have one. */
  groups: Map<string, string>;
  /** By id, in the declared order, and then the pages. */
  steps: Map<string, Step>;
  outputs: Outputs;
  claims: Claim[];
  /** The paper to check, and its supplements. */
  papers: NamedPaper[];
  corrections: Correction[];
}

export function loadPipeline({ root, manuscript }: Project): Pipeline {
  const pipeline: Pipeline = {
    root,
    manuscript,
    seed: 0,
    files: [],
    patches: [],
    groups: new Map(),
    steps: new Map(),
    outputs: new Outputs(root),
    claims: [],
    papers: [],
    corrections: [],
  };
  const problems: Problem[] = [];
  const declared = new Map<string, Locate>();

  function load(file: string, namedAt?: Place): void {
    if (pipeline.files.includes(file)) throw new UserError({ place: namedAt, cause: `${file} is included twice.` });
    pipeline.files.push(file);
    const { data, written, locate } = parseYaml(readText(root, file, namedAt), file, pipelineSchema);
    if (!namedAt) pipeline.seed = data.seed ?? 0;
    else if (data.seed != null) {
      problems.push({ place: locate("seed"), cause: "A project has one seed.", remedy: `Set it in ${PIPELINE_FILE}.` });
    }
    if (data.group) pipeline.groups.set(file, data.group);
    const folder = toFolder(root, posix.dirname(file), data.folder, locate);
    const patch = data.patch ? projectPath(root, folder, data.patch) : undefined;
    if (patch) pipeline.patches.push(patch);
    const shared = { root, folder, patch, isAdopted: data.adopted === true };

    type Section<Entry> = Record<string, Entry> | null | undefined;
    function declare<Entry>(
      kind: Exclude<Kind, "page">,
      section: Section<Entry>,
      add: (declaration: Declaration<Entry>) => void,
    ): void {
      for (const [name, entry] of Object.entries(section ?? {})) {
        const locateEntry: Locate = (...path) => locate(`${kind}s`, name, ...path);
        const earlier = declared.get(stepId(kind, name));
        declared.set(stepId(kind, name), locateEntry);
        const writtenEntry = written[`${kind}s`]?.[name] as Entry | undefined;
        if (earlier) {
          const cause = `The ${kind} "${name}" is already declared at ${describePlace(earlier())}.`;
          problems.push({ place: locateEntry(), cause, remedy: "Rename one of them." });
        } else if (!writtenEntry) {
          const cause = `YAML reads the name of one ${kind} as ${name}, which is not how it is written.`;
          problems.push({ place: locateEntry(), cause, remedy: "Put the name in quotes." });
        } else {
          collect(problems, () => add({ ...shared, name, entry, written: writtenEntry, locate: locateEntry }));
        }
      }
    }
    const addStep = (step: Step): void => void pipeline.steps.set(step.id, step);

    declare("experiment", data.experiments, (experiment) => addStep(toStep("experiment", experiment)));
    declare("figure", data.figures, (figure) => addStep(toStep("figure", figure)));
    declare("table", data.tables, (table) => addStep(toStep("table", table)));
    declare("claim", data.claims, (claim) => {
      pipeline.claims.push(toClaim(claim, data.group ?? undefined));
      if (claim.entry.run) addStep(toStep("claim", claim));
    });
    pipeline.papers.push(...toPapers(root, folder, data.paper ?? [], locate));
    written.corrections?.forEach((correction, at) => {
      collect(problems, () => pipeline.corrections.push(toCorrection(correction, locate("corrections", at))));
    });
    data.include?.forEach((path, index) => {
      collect(problems, () => load(projectPath(root, folder, path), locate("include", index)));
    });
  }

  if (!manuscript || isFile(join(root, PIPELINE_FILE))) load(PIPELINE_FILE);
  for (const step of pageSteps(pipeline, problems)) pipeline.steps.set(step.id, step);
  throwIfAny([...problems, ...checkMatrices([...pipeline.steps.values()])]);
  for (const step of pipeline.steps.values()) collect(problems, () => pipeline.outputs.add(step));
  throwIfAny(problems);
  throwIfAny([...connect(root, pipeline.steps, pipeline.outputs), ...checkClaims(pipeline.claims, pipeline.steps)]);
  pipeline.claims = pipeline.claims.map((claim) => assumingShipped(claim, pipeline.steps));
  return pipeline;
}

export function stepsOfKind({ steps }: Pipeline, ...kinds: Kind[]): Step[] {
  return [...steps.values()].filter((step) => kinds.includes(step.kind));
}
