import { posix } from "node:path";
import { describeAction, type Step } from "../../config/step.ts";
import { toJson } from "../../core/json.ts";
import { toCsv } from "../../csv/csv.ts";
import type { HashedFile } from "../../runner/results.ts";
import { fileName, provenanceOf } from "../addresses.ts";
import type { Materials, PageContext } from "../context.ts";
import {
  blocks,
  code,
  div,
  heading,
  type Inlines,
  inlines,
  link,
  paragraph,
  plain,
  separated,
  table,
} from "../nodes.ts";
import type { Report } from "../report.ts";
import type { Block } from "../tree.ts";
import { stepLabel } from "./pipeline.ts";
import { PRIVATE, scrub } from "./privacy.ts";

/** Only the project's own code is published. Data, wherever it is read or imported, is named and hashed. */
const PUBLISHED_SOURCE = /^(?!\.|.*node_modules\/).*\.([cm]?[jt]sx?|r|py|jl|sh|do|m|stan|sas|rb|pl)$/i;
const MOST_TASKS_LISTED = 100;
const SHORT_HASH = 16;

/** A page outside the reading order. Its blocks are made only when it is written. */
export interface SidePage {
  path: string;
  title: string;
  blocks(context: PageContext): Block[];
}

/** A page for each step, and one for each source file that a step runs. A page's `blocks` may call `report`. */
export function provenancePages(
  materials: Materials,
  privateFiles: ReadonlySet<string>,
  _report: () => Report,
): SidePage[] {
  const { pipeline, results } = materials;
  const steps = [...results.steps.values()].map(({ step }) => step);
  const sources = new Set(steps.flatMap(({ id }) => results.provenance(id).sources.map(({ path }) => path)));
  const page = (path: string, title: string, body: SidePage["blocks"]): SidePage => ({
    path,
    title,
    blocks: (context) => [
      paragraph(link({ path: "pipeline.html" }, "← The whole pipeline"), { classes: ["downloads"] }),
      heading(1, "page-title", title),
      ...body(context),
    ],
  });
  return [
    ...steps.map((step) =>
      page(provenanceOf(pipeline, step).path, `Provenance of ${stepLabel(step)}`, (context) =>
        stepBlocks(context, step, privateFiles),
      ),
    ),
    ...[...sources]
      .filter((file) => PUBLISHED_SOURCE.test(file) && !privateFiles.has(file))
      .map((file) => page(sourcePath(file), file, () => [listing(file, String(results.readFile(file) ?? ""))])),
  ];
}

function stepBlocks(context: PageContext, step: Step, privateFiles: ReadonlySet<string>): Block[] {
  const { pipeline, results, labels } = context.materials;
  const label = stepLabel(step);
  const needs = step.needs.flatMap((id) => pipeline.steps.get(id) ?? []);
  const { log } = results.provenance(step.id);
  return blocks(
    step.kind !== "experiment" &&
      labels.has(label) &&
      paragraph(["Shown as ", { type: "reference", label, form: "named", content: [] }, "."]),
    facts(context, step, privateFiles),
    step.matrix && taskTable(context, step),
    log !== undefined && [
      heading(2, "log", "Log"),
      { type: "codeBlock", text: scrub(log.trimEnd(), { root: pipeline.root, folder: step.folder, privateFiles }) },
    ],
    needs.map((need) => [
      heading(2, `from-${need.id}`, ["From experiment ", link(provenanceOf(pipeline, need), need.name)]),
      facts(context, need, privateFiles),
    ]),
  );
}

function facts(
  { materials: { pipeline, results } }: PageContext,
  step: Step,
  privateFiles: ReadonlySet<string>,
): Block {
  const { sources, software, inputs, outputs, hash, tasks } = results.provenance(step.id);
  const scrubbed = (text: string): Inlines =>
    code(scrub(text, { root: pipeline.root, folder: step.folder, privateFiles }));
  const settings = (values: object): Inlines[] =>
    Object.entries(values).map(([key, value]) => scrubbed(`${key} = ${toJson(value)}`));
  const hashed = ({ path, hash }: HashedFile): Inlines => [
    privateFiles.has(path) ? PRIVATE : path,
    " ",
    code(hash.slice(0, SHORT_HASH)),
  ];
  const source = ({ path }: HashedFile): Inlines => {
    if (privateFiles.has(path)) return PRIVATE;
    return PUBLISHED_SOURCE.test(path) ? link({ path: sourcePath(path) }, path) : path;
  };
  const needs = step.needs
    .flatMap((id) => pipeline.steps.get(id) ?? [])
    .map((need) => link(provenanceOf(pipeline, need), need.name));
  const stream = !step.matrix &&
    tasks.length > 0 && [", from which its stream is ", code(tasks[0].seed.slice(0, SHORT_HASH))];
  const rows: [string, Inlines[]][] = [
    ["Runs", [scrubbed(describeAction(step))]],
    ["Parameters", settings(step.params)],
    ["Matrix", settings(step.matrix ?? {})],
    ["Seed", [[String(pipeline.seed), stream]]],
    ["Inputs", inputs.map(hashed)],
    ["Outputs", outputs.map(hashed)],
    ["Needs", needs.length > 0 ? [separated(needs, ", ")] : []],
    ["Source code", sources.map(source)],
    ["Software", software.map(({ name, version }) => [scrubbed(name), version && ` ${version}`])],
    ["Result hash", [["SHA-256 ", code(hash)]]],
  ];
  const items = rows
    .filter(([, lines]) => lines.length > 0)
    .map(([name, lines]) => ({
      term: inlines(name),
      definitions: [{ content: lines.map((line) => div({}, plain(line))) }],
    }));
  return { type: "definitionList", classes: ["facts"], items };
}

function taskTable(context: PageContext, step: Step): Block[] {
  const { pipeline, results } = context.materials;
  const where = { root: pipeline.root, folder: step.folder, privateFiles: new Set<string>() };
  const rows = results
    .provenance(step.id)
    .tasks.map(({ name, seed, hash }) => ({ task: scrub(name, where), stream: seed, resultHash: hash }));
  const listed = rows
    .slice(0, MOST_TASKS_LISTED)
    .map(({ task, stream, resultHash }) => [
      task,
      ...[stream, resultHash].map((hex) => code(hex.slice(0, SHORT_HASH))),
    ]);
  const all = context.download(
    `data/tasks-${fileName(pipeline, step)}.csv`,
    () => toCsv(rows),
    `All ${rows.length} tasks as CSV`,
  );
  return [
    heading(2, "tasks", "Tasks"),
    table(["Task", "Stream", "Result hash"], listed),
    paragraph(all, { classes: ["downloads"] }),
  ];
}

function listing(file: string, text: string): Block {
  return {
    type: "codeBlock",
    classes: [posix.extname(file).slice(1), "numberLines"],
    text: text.trimEnd().replaceAll("\r\n", "\n"),
  };
}

function sourcePath(file: string): string {
  return `provenance/source/${file}.html`;
}
