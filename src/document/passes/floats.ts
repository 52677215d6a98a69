import { posix } from "node:path";
import { stepsOfKind } from "../../config/pipeline.ts";
import { type Step, stepId } from "../../config/step.ts";
import { throwIfAny, UserError } from "../../core/errors.ts";
import { decodeText } from "../../core/files.ts";
import { checkTable } from "../../core/shape.ts";
import { suggest } from "../../core/suggest.ts";
import type { Table } from "../../core/types.ts";
import { FIGURE_SCRIPT, figureSvg } from "../../displays/figure/markup.ts";
import type { FigureValue, PictureFigure, StoredFigure } from "../../displays/figure/value.ts";
import type { WrittenTable } from "../../displays/steps/table.ts";
import { csvLines, toCsv } from "../../formats/csv/csv.ts";
import { fileName, provenancePage } from "../addresses.ts";
import type { PageContext } from "../context.ts";
import { link, paragraph, plain, plainText, separated } from "../nodes.ts";
import type { Block, Float, Inline } from "../tree.ts";
import { findAll, rewrite } from "../walk.ts";
import { dataTable } from "./data-table.ts";

/** Beyond this a figure's values are only a download. */
const MOST_ROWS_UNDER_A_FIGURE = 60;

interface Shown {
  content: Block[];
  /** That of a script's own table, for a page that gives none. */
  caption?: Inline[];
  downloads: Inline[];
  values?: NonNullable<Float["computed"]>["values"];
}

/** A labelled figure or table with no content of its own shows the pipeline's step of the same name. */
export function fillFloat(context: PageContext, float: Float): Float {
  const { pipeline, results } = context.materials;
  const { id: label, kind, place, name, number } = float;
  if (!label || !number || kind === "listing") return float;
  const step = float.isNumbered ? undefined : pipeline.steps.get(stepId(kind, label.slice(4)));
  if (float.content.length > 0) {
    if (!step) return float;
    const cause = `${label} is in the pipeline, and has content here too.`;
    throw new UserError({ cause, remedy: "Keep only its caption here." });
  }
  if (!step) {
    const labels = stepsOfKind(pipeline, kind).map((other) => label.slice(0, 4) + other.name);
    throw new UserError({ cause: `The pipeline has no ${kind} "${label.slice(4)}".`, remedy: suggest(label, labels) });
  }
  context.gathered.displays.push({ step: step.id, label, name, number, place: place ?? step.locate() });
  const shown = results.has(step.id) ? context.attempt(step.locate(), () => show(context, step, float)) : undefined;
  const provenance = link(provenancePage(pipeline, step), context.materials.words.provenance);
  return {
    ...float,
    content: shown?.content ?? [paragraph("…")],
    caption: float.caption.length > 0 ? float.caption : (shown?.caption ?? []),
    computed: {
      step: step.id,
      links: separated([...(shown?.downloads ?? []), provenance], " · "),
      values: shown?.values,
    },
  };
}

function show(context: PageContext, step: Step, float: Float): Shown {
  const { pipeline, results } = context.materials;
  const stem = `data/${step.kind === "figure" ? "fig" : "tbl"}-${fileName(pipeline, step)}`;
  const value = results.value<FigureValue | Table | WrittenTable>(step.id);
  if (value && "picture" in value && step.kind === "figure") return showPicture(context, value, stem, float);
  if (value && "written" in value) return showWritten(context, value.written, stem);
  checkTable(value);
  const csv = context.download(`${stem}.csv`, () => toCsv(value.rows), "CSV");
  if (step.kind === "table") return { content: [dataTable(context, value, step.locate())], downloads: [csv] };
  const { returned: _private, ...figure } = value as StoredFigure;
  const hasFewRows = figure.rows.length > 0 && figure.rows.length <= MOST_ROWS_UNDER_A_FIGURE;
  context.gathered.scripts.push(FIGURE_SCRIPT);
  return {
    content: [{ type: "plot", step: step.id, figure }],
    downloads: [csv, context.download(`${stem}.svg`, () => figureSvg(figure), "SVG")],
    values: hasFewRows ? dataTable(context, figure, step.locate()) : undefined,
  };
}

function showPicture(context: PageContext, { picture, alt }: PictureFigure, stem: string, float: Float): Shown {
  const path = `${stem}.${picture.type}`;
  const read = (): Buffer => context.materials.results.readFile(picture.path) as Buffer;
  const width = float.attributes?.width ?? (picture.width && String(Math.round(picture.width)));
  const attributes = width ? { width } : undefined;
  const url = posix.basename(path);
  return {
    content: [plain({ type: "image", url, to: { path }, alt, attributes, place: float.place })],
    downloads: [context.download(path, read, picture.type.toUpperCase())],
  };
}

/** A table that a script wrote as LaTeX, HTML or Markdown. Its number and label are the page's. */
function showWritten(context: PageContext, path: string, stem: string): Shown {
  const { results, cache } = context.materials;
  const text = decodeText(results.readFile(path) as Buffer, path);
  const { blocks = [], problems } = /\.(md|markdown)$/i.test(path)
    ? cache.call("parsePage", text, path)
    : cache.call("parseWritten", text, path);
  throwIfAny(problems);
  const tables = findAll(blocks, "table");
  if (tables.length === 0)
    throw new UserError({ cause: `${path} holds no table.`, remedy: "Have the script write a whole table." });
  const [only] = blocks;
  const own = blocks.length === 1 && only.type === "float" ? only : undefined;
  const content = rewrite(own?.content ?? blocks, (node) =>
    node.type === "float" ? { ...node, id: undefined, isNumbered: false } : undefined,
  );
  const csv = (): string =>
    csvLines(
      tables
        .flatMap(({ head, rows }) => [...head, ...rows])
        .map(({ cells }) => cells.map((cell) => plainText(cell.content))),
    );
  return { content, caption: own?.caption, downloads: [context.download(`${stem}.csv`, csv, "CSV")] };
}
