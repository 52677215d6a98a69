import type { PlotOptions } from "@observablehq/plot";
import { sum } from "d3";
import { UserError } from "../../core/errors.ts";
import { checkTable, storableRows } from "../../core/shape.ts";
import type { Context, Figure, FigureContext } from "../../core/types.ts";
import { withFieldCheck } from "./check-fields.ts";
import { shareCategories } from "./colours.ts";
import { type Drawing, FONT_SIZE, inRows, type Panel, type SvgPart, standaloneSvg } from "./compose.ts";
import { fit } from "./fit.ts";
import { ramp, swatches, textPart } from "./legend.ts";
import { Plot } from "./library.ts";
import { type Size, withRoomForText } from "./margins.ts";
import { wrapText } from "./measure.ts";
import { publishedRows } from "./published-rows.ts";
import { ShownValues } from "./shown-values.ts";
import { Sketch } from "./sketch.ts";
import { Tips } from "./tips.ts";
import type { StoredFigure } from "./value.ts";

export { Plot };

const WIDE = { width: 640, height: 340 };
const NARROW = { width: 340, height: 270 };
const WIDEST_ON_A_PHONE = 420;
/** A second drawing of more items than this would cost a phone more than the smaller text of the first does. */
const MOST_ITEMS_DRAWN_TWICE = 20_000;

/** Turns a function that describes a figure into one that draws it. */
export function drawing(describe: (context: FigureContext) => unknown): (context: Context) => Promise<StoredFigure> {
  return async (context) => {
    const figure = await described(() => describe({ ...context, Plot }));
    const { columns, alt } = figure;
    const { shown, ...drawn } = draw(figure.plot, () => new Tips(columns));
    const rows = publishedRows(figure, shown);
    return { rows, ...(columns && { columns }), alt, ...drawn, returned: storableRows(figure.rows) };
  };
}

export function drawSvg({ plot, alt }: Pick<Figure, "plot" | "alt">): string {
  return standaloneSvg(draw(plot), alt);
}

async function described(describe: () => unknown): Promise<Figure> {
  let figure: Figure;
  try {
    figure = (await describe()) as Figure;
  } catch (error) {
    // This is where Plot fails without a browser's document.
    if (!(error instanceof TypeError && error.message.includes("'documentElement'"))) throw error;
    const remedy = "Return its options under plot, as in plot: { marks: […] }, and recount draws them.";
    const explained = new UserError({ cause: "A figure does not call Plot.plot itself.", remedy });
    throw Object.assign(explained, { stack: error.stack });
  }
  if (!figure?.plot || typeof figure.alt !== "string" || figure.alt === "") {
    const remedy = "Return { rows, plot, alt }: the values, the options for Plot.plot, and a description in words.";
    throw new UserError({ cause: `What it returned has no "${figure?.plot ? "alt" : "plot"}".`, remedy });
  }
  checkTable(figure);
  return figure;
}

/** With `newTips` it is for a page, and so has tips and a drawing for phones. */
function draw(plot: Figure["plot"], newTips?: () => Tips): Drawing & { shown: ShownValues[] } {
  const given = [plot].flat();
  const size = given.length > 1 ? NARROW : WIDE;
  // Only a first sketch shows what kind of scales the marks have.
  const firsts = given.map((options) => firstSketch({ ...options, width: options.width ?? size.width }));
  const styled = shareCategories(firsts).map((categories, index) => ({ ...given[index], ...categories }));
  const fitted = (index: number, usual: Size): ShownValues =>
    new ShownValues(fit(styled[index], firsts[index], usual), styled[index]);
  const shown = firsts.map(({ width }, index) => fitted(index, { ...size, width }));
  const sketches = shown.map(({ sketch }) => sketch);

  const ramps = sketches.map((sketch) => [ramp(sketch, "color"), ramp(sketch, "opacity")].flat());
  const areRampsShared = new Set(ramps.map((legends) => JSON.stringify(legends))).size === 1;
  const legend = [...swatches(sketches), ...(areRampsShared ? ramps[0] : [])];
  // The title of a lone panel is that of the whole figure, so the legend comes after it.
  const isLegendInPanel = given.length === 1 && Boolean(given[0].title ?? given[0].subtitle);
  const panels = sketches.map((sketch, index): Panel => {
    const legends = { above: isLegendInPanel ? legend : [], below: areRampsShared ? [] : ramps[index] };
    if (!newTips) return { wide: panelParts(shown[index], legends) };
    const tips = newTips();
    const wide = panelParts(shown[index], legends, tips);
    const narrow = needsNarrow(sketch) && panelParts(fitted(index, NARROW), legends, tips);
    return { wide, ...(narrow && { narrow }), ...(!tips.isEmpty && { tips: tips.texts() }) };
  });
  return { legend: isLegendInPanel ? [] : legend, panels, shown };
}

function firstSketch(options: PlotOptions): Sketch {
  // It is only asked for its scales, and axes are most of the cost of a small sketch.
  const bare = { axis: null, grid: false };
  return new Sketch(
    withFieldCheck({ ...options, axis: null, x: { ...options.x, ...bare }, y: { ...options.y, ...bare } }),
  );
}

function needsNarrow({ width, layers }: Sketch): boolean {
  return width > WIDEST_ON_A_PHONE && sum(layers, ({ index }) => index.length) <= MOST_ITEMS_DRAWN_TWICE;
}

function panelParts(shown: ShownValues, legends: { above: SvgPart[]; below: SvgPart[] }, tips?: Tips): SvgPart[] {
  const { sketch } = shown;
  const { part: plot, ...offset } = withRoomForText(sketch.finish(), sketch);
  const targets = tips?.targets(shown, offset) ?? [];
  const words = (text: unknown, isBold: boolean): SvgPart[] => {
    const font = { size: FONT_SIZE, isBold };
    return text ? [textPart(wrapText(String(text), plot.width - 4, font), font)] : [];
  };
  const { title, subtitle, caption } = sketch.options;
  const parts = [
    ...words(title, true),
    ...words(subtitle, false),
    inRows(legends.above, plot.width),
    targets.length > 0 ? { ...plot, targets: JSON.stringify(targets) } : plot,
    ...legends.below,
    ...words(caption, false),
  ].filter(({ height }) => height > 0);
  // Of one width, so that they shrink together.
  const width = Math.max(...parts.map((part) => part.width));
  return parts.map((part) => ({ ...part, width }));
}
