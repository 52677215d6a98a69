import { readFileSync } from "node:fs";
import { join } from "node:path";
import { toCsv } from "../../core/csv.ts";
import { toJson } from "../../core/json.ts";
import { taskSeed } from "../../runner/key.ts";
import type { StepOutcome } from "../../runner/outcome.ts";
import { provenancePath } from "../addresses.ts";
import type { Report } from "../context.ts";
import { type Content, type Html, html, joined } from "../html.ts";
import { renderGrid } from "../table.ts";
import { Writer } from "../writer.ts";
import { stepLabel } from "./pipeline.ts";

/** Only the project's own code is published. Data, wherever it is read or imported, is named and hashed. */
const PUBLISHED_SOURCE = /^(?!\.|.*node_modules\/).*\.([cm]?[jt]sx?|r|py|jl|sh|do|m|stan|sas|rb|pl)$/i;
const MOST_TASKS_LISTED = 100;
const SHORT_HASH = 16;

export interface SidePage {
  path: string;
  title: string;
  body: Html;
}

/** A page for each step, and one for each source file that a step runs. */
export function provenancePages(report: Report): SidePage[] {
  const outcomes = [...report.results.outcomes.values()];
  const files = [...new Set(outcomes.flatMap(codeFiles))].filter((file) => PUBLISHED_SOURCE.test(file));
  return [...outcomes.map((outcome) => stepPage(report, outcome)), ...files.map((file) => sourcePage(report, file))];
}

function stepPage(report: Report, outcome: StepOutcome): SidePage {
  const { step } = outcome;
  const path = provenancePath(step);
  const writer = new Writer(report, path);
  const title = `Provenance of ${stepLabel(step)}`;
  const needs = step.needs.map((name) => {
    const need = report.results.outcomes.get(name) as StepOutcome;
    return html`<h2>From experiment <a href="${writer.address(provenancePath(need.step))}">${name}</a></h2>${facts(writer, need)}`;
  });
  const shown =
    report.outline.labels.has(stepLabel(step)) && html`<p>Shown as ${writer.reference(stepLabel(step))}.</p>`;
  const body = html`<h1>${title}</h1>${shown}${facts(writer, outcome)}${step.matrix && taskTable(writer, outcome)}${needs}`;
  return { path, title, body };
}

function facts(writer: Writer, outcome: StepOutcome): Html {
  const { step, inputs, result, tasks, program } = outcome;
  const { pipeline } = writer.report;
  const { action } = step;
  const code = (text: string): Html => html`<code>${text}</code>`;
  const lines = (items: Content[]): Content => items.map((item) => html`<div>${item}</div>`);
  const settings = (values: object): Content =>
    lines(Object.entries(values).map(([key, value]) => code(`${key} = ${toJson(value)}`)));
  const sources = new Set(codeFiles(outcome).map((file) => file.replace(/.*node_modules\/((@[^/]+\/)?[^/]+).*/, "$1")));
  const libraries = Object.keys(program?.libraries ?? {}).filter((name) => name.startsWith("recount"));
  const stream =
    !step.matrix &&
    html`, from which its stream is ${code(taskSeed(pipeline.seed, step, tasks[0]).slice(0, SHORT_HASH))}`;
  const rows: [string, Content][] = [
    ["Runs", code("command" in action ? action.command.join(" ") : `${action.file}#${action.exportName}`)],
    ["Parameters", settings(step.params)],
    ["Matrix", settings(step.matrix ?? {})],
    ["Seed", html`${pipeline.seed}${stream}`],
    ["Inputs", lines(Object.values(inputs).map(({ file, hash }) => html`${file} ${code(hash.slice(0, SHORT_HASH))}`))],
    [
      "Needs",
      step.needs.map((name, index) => [
        index > 0 && ", ",
        html`<a href="${writer.address(provenancePath({ kind: "experiment", name }))}">${name}</a>`,
      ]),
    ],
    ["Source code", lines([...sources, ...libraries].map((file) => sourceLink(writer, file, outcome)))],
    ["Result hash", html`SHA-256 ${code(result?.hash ?? "")}`],
  ];
  const given = rows.filter(([, value]) => !Array.isArray(value) || value.length > 0);
  return html`<dl class="facts">${given.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>\n`)}</dl>`;
}

function taskTable(writer: Writer, { step, tasks }: StepOutcome): Html {
  const rows = tasks.map((task) => ({
    task: task.name,
    stream: taskSeed(writer.report.pipeline.seed, step, task),
    resultHash: task.result?.hash ?? "",
  }));
  const grid = renderGrid({
    head: [html`Task`, html`Stream`, html`Result hash`],
    rows: rows
      .slice(0, MOST_TASKS_LISTED)
      .map(({ task, stream, resultHash }) => [
        html`${task}`,
        ...[stream, resultHash].map((hex) => html`<code>${hex.slice(0, SHORT_HASH)}</code>`),
      ]),
  });
  const all = writer.download(`data/tasks-${step.name}.csv`, toCsv(rows), `All ${rows.length} tasks as CSV`);
  return html`<h2>Tasks</h2>${grid}<p class="downloads">${all}</p>`;
}

function sourcePage({ pipeline }: Report, file: string): SidePage {
  const lines = readFileSync(join(pipeline.root, file), "utf8").trimEnd().split(/\r?\n/);
  const listing = joined(
    lines.map((line) => html`<span>${line}</span>`),
    "\n",
  );
  return {
    path: sourcePath(file),
    title: file,
    body: html`<h1>${file}</h1><pre class="listing" tabindex="0"><code>${listing}</code></pre>`,
  };
}

function sourceLink(writer: Writer, file: string, outcome: StepOutcome): Content {
  const isPublished = PUBLISHED_SOURCE.test(file) && codeFiles(outcome).includes(file);
  return isPublished ? html`<a href="${writer.address(sourcePath(file))}">${file}</a>` : file;
}

function sourcePath(file: string): string {
  return `provenance/source/${file}.html`;
}

function codeFiles({ program, scripts }: StepOutcome): string[] {
  return program?.files.toReversed() ?? Object.values(scripts).map(({ file }) => file);
}
