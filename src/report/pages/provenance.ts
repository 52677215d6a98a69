import { describeAction, type Step } from "../../config/step.ts";
import { toJson } from "../../core/json.ts";
import { toCsv } from "../../csv/csv.ts";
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
  const steps = [...report.results.steps.values()].map(({ step }) => step);
  const files = [
    ...new Set(steps.flatMap(({ id }) => report.results.provenance(id).sources.map(({ path }) => path))),
  ].filter((file) => PUBLISHED_SOURCE.test(file));
  return [...steps.map((step) => stepPage(report, step)), ...files.map((file) => sourcePage(report, file))];
}

function stepPage(report: Report, step: Step): SidePage {
  const path = provenancePath(step);
  const writer = new Writer(report, path);
  const title = `Provenance of ${stepLabel(step)}`;
  const needs = step.needs.map((name) => {
    const need = report.pipeline.steps.get(name) as Step;
    return html`<h2>From experiment <a href="${writer.address(provenancePath(need))}">${name}</a></h2>${facts(writer, need)}`;
  });
  const shown =
    report.outline.labels.has(stepLabel(step)) && html`<p>Shown as ${writer.reference(stepLabel(step))}.</p>`;
  const body = html`<h1>${title}</h1>${shown}${facts(writer, step)}${step.matrix && taskTable(writer, step)}${needs}`;
  return { path, title, body };
}

function facts(writer: Writer, step: Step): Html {
  const { sources, software, inputs, hash, tasks } = writer.report.results.provenance(step.id);
  const { pipeline } = writer.report;
  const code = (text: string): Html => html`<code>${text}</code>`;
  const lines = (items: Content[]): Content => items.map((item) => html`<div>${item}</div>`);
  const settings = (values: object): Content =>
    lines(Object.entries(values).map(([key, value]) => code(`${key} = ${toJson(value)}`)));
  const stream = !step.matrix && html`, from which its stream is ${code(tasks[0].seed.slice(0, SHORT_HASH))}`;
  const rows: [string, Content][] = [
    ["Runs", code(describeAction(step))],
    ["Parameters", settings(step.params)],
    ["Matrix", settings(step.matrix ?? {})],
    ["Seed", html`${pipeline.seed}${stream}`],
    ["Inputs", lines(inputs.map(({ path, hash }) => html`${path} ${code(hash.slice(0, SHORT_HASH))}`))],
    [
      "Needs",
      step.needs.map((name, index) => [
        index > 0 && ", ",
        html`<a href="${writer.address(provenancePath({ kind: "experiment", name }))}">${name}</a>`,
      ]),
    ],
    [
      "Source code",
      lines([...sources.map(({ path }) => sourceLink(writer, path)), ...software.map(({ name }) => name)]),
    ],
    ["Result hash", html`SHA-256 ${code(hash)}`],
  ];
  const given = rows.filter(([, value]) => !Array.isArray(value) || value.length > 0);
  return html`<dl class="facts">${given.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>\n`)}</dl>`;
}

function taskTable(writer: Writer, step: Step): Html {
  const { tasks } = writer.report.results.provenance(step.id);
  const rows = tasks.map((task) => ({
    task: task.name,
    stream: task.seed,
    resultHash: task.hash,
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

function sourcePage({ results }: Report, file: string): SidePage {
  const lines = String(results.readFile(file)).trimEnd().split(/\r?\n/);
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

function sourceLink(writer: Writer, file: string): Content {
  const isPublished = PUBLISHED_SOURCE.test(file);
  return isPublished ? html`<a href="${writer.address(sourcePath(file))}">${file}</a>` : file;
}

function sourcePath(file: string): string {
  return `provenance/source/${file}.html`;
}
