// What a step ran, with what, and what came of it.
import { describeAction, type Step } from "../../../config/step.ts";
import { toJson } from "../../../core/json.ts";
import { PRIVATE } from "../../../core/private-files.ts";
import { counted } from "../../../core/text.ts";
import { fileName, provenancePage } from "../../../document/addresses.ts";
import {
  type Blocks,
  code,
  div,
  heading,
  type Inlines,
  link,
  paragraph,
  separated,
  table,
} from "../../../document/nodes.ts";
import { entry, small } from "../../../document/parts.ts";
import type { Block } from "../../../document/tree.ts";
import { toCsv } from "../../../formats/csv/csv.ts";
import { type Software, withVersion } from "../../../runner/package-versions.ts";
import type { HashedFile } from "../../../runner/results.ts";
import type { StepBox } from "../graph.ts";
import { exportLine } from "./definition.ts";
import { libraryLinks, sourceOf } from "./source.ts";
import type { StepContext } from "./step-context.ts";

const MOST_FILES_LISTED = 20;
const MOST_TASKS_LISTED = 100;
/** More would bury the step itself, and the graph leads to each of them. */
const MOST_NEEDS_DESCRIBED = 4;
/** In characters. Of a longer log the page shows the end, where the results usually are. */
const LONGEST_LOG = 50_000;
const SHORT_HASH = 16;

export function facts(shared: StepContext, box: StepBox): Block {
  const { context, privacy, library } = shared;
  const { pipeline, results } = context.materials;
  const step = box.step as Step;
  const { sources, software, inputs, outputs, hash, tasks } = results.provenance(step.id);
  const settings = (values: object): Inlines[] =>
    Object.entries(values).map(([key, value]) => code(privacy.scrub(`${key} = ${toJson(value)}`, step)));
  const source = ({ path }: HashedFile): Inlines => (privacy.isPrivate(path) ? PRIVATE : link(sourceOf(path), path));
  const stream = !step.matrix && tasks.length > 0 && [", from which its stream is ", shortHash(tasks[0].seed)];
  const packages = versioned(pipeline.root, software).map((name) => privacy.scrub(name, step));
  const items = [
    ...entry("Runs", [action(shared, step)]),
    ...entry("Parameters", settings(step.params)),
    ...entry("Matrix", settings(step.matrix ?? {})),
    ...entry("Seed", [isSeeded(step) && [String(pipeline.seed), stream]]),
    ...entry("Source code", sources.map(source)),
    ...entry("Calls", libraryLinks(library.usedBy(step.id))),
    ...entry("Software", [packages.join(", ")]),
    ...entry("Inputs", fileList(shared, step, "inputs", inputs)),
    ...entry("Outputs", fileList(shared, step, "outputs", outputs)),
    ...entry("Result hash", [hash && ["SHA-256 ", code(hash)]]),
  ];
  return { type: "definitionList", classes: ["facts"], items };
}

/** A figure's own code only draws: the computing is in what it needs. */
export function needsFacts(shared: StepContext, { needs }: StepBox): Blocks {
  if (needs.length > MOST_NEEDS_DESCRIBED) return undefined;
  return needs.map((need) => {
    const name = link(provenancePage(shared.context.materials.pipeline, need), need.name);
    return [heading(2, `from-${need.id}`, ["How ", name, " is made"]), facts(shared, need)];
  });
}

export function logSection({ context, privacy }: StepContext, step: Step): Blocks {
  const { pipeline, results } = context.materials;
  const text = privacy.publishedLog(results, step);
  if (text === undefined) return undefined;
  const isCutShort = text.length > LONGEST_LOG;
  const path = `data/log-${step.kind}-${fileName(pipeline, step)}.txt`;
  return [
    heading(2, "log", "Log"),
    div({ classes: ["log"] }, { type: "codeBlock", text: isCutShort ? `…${text.slice(-LONGEST_LOG)}` : text }),
    isCutShort &&
      paragraph(
        context.download(path, () => `${text}\n`, "The whole log"),
        { classes: ["downloads"] },
      ),
  ];
}

export function taskTable({ context, privacy }: StepContext, step: Step): Blocks {
  const { pipeline, results } = context.materials;
  const { tasks } = results.provenance(step.id);
  const toRow = ({ name, seed, hash }: (typeof tasks)[number]) => ({
    task: privacy.scrub(name, step),
    ...(isSeeded(step) && { stream: seed }),
    resultHash: hash,
  });
  const listed = tasks
    .slice(0, MOST_TASKS_LISTED)
    .map(toRow)
    .map(({ task, stream, resultHash }) => [task, ...(stream ? [shortHash(stream)] : []), shortHash(resultHash)]);
  const path = `data/tasks-${fileName(pipeline, step)}.csv`;
  const all = context.download(path, () => toCsv(tasks.map(toRow)), `All ${tasks.length} tasks as CSV`);
  return [
    heading(2, "tasks", "Tasks"),
    table(["Task", ...(isSeeded(step) ? ["Stream"] : []), "Result hash"], listed),
    paragraph(all, { classes: ["downloads"] }),
  ];
}

/** A script sets its own seed, if it has one. */
function isSeeded({ action }: Step): boolean {
  return action.type === "function" || action.type === "command";
}

function shortHash(hash: string): Inlines {
  return code(hash.slice(0, SHORT_HASH));
}

function action({ context, privacy, readCode }: StepContext, step: Step): Inlines {
  const words = code(privacy.scrub(describeAction(step), step));
  if (step.action.type !== "function") return words;
  const { file, exportName } = step.action;
  const { results } = context.materials;
  // A file that only passes a function on gives no code, and has no page.
  const hasPage = !privacy.isPrivate(file) && results.provenance(step.id).sources.some(({ path }) => path === file);
  return hasPage ? link(sourceOf(file, exportLine(readCode(file), exportName)), words) : words;
}

function versioned(root: string, software: Software[]): string[] {
  const named = software
    .map((each) => withVersion(root, each))
    .map(({ name, version }) => (version ? `${name} ${version}` : name));
  return [...new Set(named)];
}

/** A private file is only counted: even its hash could confirm a guess at what it holds. */
function fileList({ context, privacy, uses }: StepContext, step: Step, role: string, files: HashedFile[]): Inlines[] {
  const { pipeline, results } = context.materials;
  const open = files.filter(({ path }) => !privacy.isPrivate(path) || uses.copies.has(path));
  const lines = open.slice(0, MOST_FILES_LISTED).map(({ path, hash }) => {
    const copy = uses.copies.get(path);
    const producer = results.producerOf(path);
    const origin = producer && producer !== step && ["from ", link(provenancePage(pipeline, producer), producer.name)];
    return separated([copy ? link(copy, path) : path, origin, small(shortHash(hash))], " ");
  });
  const list = `data/${role}-${step.kind}-${fileName(pipeline, step)}.csv`;
  const rows = (): object[] => open.map(({ path, size, hash }) => ({ path, bytes: size, sha256: hash }));
  return [
    ...lines,
    open.length > lines.length && context.download(list, () => toCsv(rows()), `All ${open.length} files as CSV`),
    files.length > open.length && `${counted(files.length - open.length, "file")} ${PRIVATE}`,
  ];
}
