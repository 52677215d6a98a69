import { stepsOfKind } from "../config/pipeline.ts";
import { type Step, stepId } from "../config/step.ts";
import { collect, UserError } from "../core/errors.ts";
import { checkTable } from "../core/shape.ts";
import { suggest } from "../core/suggest.ts";
import type { Table } from "../core/types.ts";
import { toCsv } from "../csv/csv.ts";
import { provenancePath } from "./addresses.ts";
import { standaloneSvg, svgElement } from "./figure/compose.ts";
import type { DrawnFigure } from "./figure/draw.ts";
import { type Content, type Html, html, joined, raw } from "./html.ts";
import { renderTable } from "./table.ts";
import type { SlotOf } from "./template.ts";
import type { Writer } from "./writer.ts";

/** Beyond this a figure's values are only a download. */
const MOST_ROWS_UNDER_A_FIGURE = 60;

/** A numbered figure or table. With no body of its own, it shows the pipeline's step of the same name. */
export function renderFloat(writer: Writer, slot: SlotOf<"float">, body: Html, caption: Html): Html {
  const { pipeline, outline, problems } = writer.report;
  const { label } = slot;
  const kind = label.startsWith("fig-") ? "figure" : "table";
  const step = pipeline.steps.get(stepId(kind, label.slice(4)));
  if (!step === !body.text.trim()) {
    const labels = stepsOfKind(pipeline, kind).map(({ name }) => label.slice(0, 4) + name);
    throw new UserError(
      step
        ? { cause: `${label} is in the pipeline, and has content here too.`, remedy: "Keep only its caption here." }
        : { cause: `The pipeline has no ${kind} "${label.slice(4)}".`, remedy: suggest(label, labels) },
    );
  }
  const parts = step ? collect(problems, () => computed(writer, step, label), step.locate()) : { body };
  const name = html`<span class="caption-label">${outline.labels.get(label)?.name}.</span>`;
  const figcaption = html`<figcaption>${name} ${caption}${parts?.links}</figcaption>`;
  const content = kind === "figure" ? [parts?.body, figcaption] : [figcaption, parts?.body];
  return html`<figure class="${kind}" id="${label}">${content}</figure>${parts?.values}\n`;
}

function computed(writer: Writer, step: Step, label: string): { body?: Html; links?: Html; values?: Content } {
  const result = writer.report.results.value<Table>(step.id);
  if (result === undefined) return {};
  checkTable(result);
  const table = (): Html => renderTable(result, (text) => writer.phrase(text, step.locate()));
  const figure = step.kind === "figure" ? (result as DrawnFigure) : undefined;
  const downloads = [
    writer.download(`data/${label}.csv`, toCsv(result.rows), "CSV"),
    ...(figure ? [writer.download(`data/${label}.svg`, standaloneSvg(figure, figure.alt), "SVG")] : []),
    html`<a href="${writer.address(provenancePath(step))}">Provenance</a>`,
  ];
  const links = html` <span class="downloads">${joined(downloads, " · ")}</span>`;
  if (!figure) return { body: table(), links };
  const isShown = result.rows.length > 0 && result.rows.length <= MOST_ROWS_UNDER_A_FIGURE;
  const summary = html`<summary>Values in ${writer.report.outline.labels.get(label)?.name}</summary>`;
  return {
    body: drawing(figure),
    links,
    values: isShown && html`<details class="values">${summary}${table()}</details>`,
  };
}

function drawing({ legend, panels, alt }: DrawnFigure): Html {
  const keys = legend.map((piece) => raw(svgElement(piece, 'aria-hidden="true"')));
  const drawn = panels.flatMap(({ wide, narrow }) => [
    svgElement(wide, `aria-hidden="true" class="${narrow ? "wide" : "panel"}"`),
    narrow ? svgElement(narrow, 'aria-hidden="true" class="narrow"') : "",
  ]);
  const legendRow = keys.length > 0 && html`<div class="legend">${keys}</div>`;
  return html`<div class="plot" role="img" aria-label="${alt}">${legendRow}${drawn.map(raw)}</div>`;
}
