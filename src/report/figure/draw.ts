import * as Plot from "@observablehq/plot";
import { UserError } from "../../core/errors.ts";
import { checkTable } from "../../core/shape.ts";
import type { Context, Figure, FigureContext } from "../../core/types.ts";
import { wrap } from "../../core/wrap.ts";
import { type Drawing, flow, type Piece, standaloneSvg } from "./compose.ts";
import { ramp, swatches, textPiece } from "./legend.ts";
import { plot, toPiece } from "./plot.ts";
import type { DrawnFigure } from "./value.ts";

export { Plot };

/** After Okabe and Ito's palette for colour-blind readers, in the colours that show on both white and near-black. */
const PALETTE = ["#1f7fc0", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8a8a8a", "#9467bd"];
const WIDE = 640;
const NARROW = 340;
const WIDEST_ON_A_PHONE = 420;
/** Allows for the wide fonts in which a downloaded SVG may be shown. */
const BOLD_CHARACTER_WIDTH = 7.8;

export type { DrawnFigure };

/** Turns a function that describes a figure into one that draws it. */
export function drawing(describe: (context: FigureContext) => unknown): (context: Context) => Promise<DrawnFigure> {
  return async (context) => {
    const figure = (await describe({ ...context, Plot: { ...Plot, plot: refusePlot } })) as Figure;
    if (!figure?.plot || typeof figure.alt !== "string" || figure.alt === "") {
      const remedy = "Return { rows, plot, alt }: the values, the options for Plot.plot, and a description in words.";
      throw new UserError({ cause: `What it returned has no "${figure?.plot ? "alt" : "plot"}".`, remedy });
    }
    checkTable(figure);
    const { rows, columns, alt } = figure;
    return { rows, ...(columns && { columns }), alt, ...draw(figure.plot, true) };
  };
}

function refusePlot(): never {
  const remedy = "Return its options under plot, as in plot: { marks: […] }, and recount draws them.";
  throw new UserError({ cause: "A figure does not call Plot.plot itself.", remedy });
}

export function figureSvg({ plot, alt }: Pick<Figure, "plot" | "alt">): string {
  return standaloneSvg(draw(plot, false), alt);
}

function draw(options: Figure["plot"], isResponsive: boolean): Drawing {
  const given = [options].flat();
  const styled = shareCategories(given.map((panel) => withHouseStyle(panel, given.length > 1 ? NARROW : WIDE)));
  const plotted = styled.map(plot);
  const hasLegend = given.every(({ color }) => color?.legend !== false);
  const ramps = plotted.map((panel) => (hasLegend ? ramp(panel) : undefined));
  const sharedRamp = ramps.every((piece) => piece?.content === ramps[0]?.content) ? ramps[0] : undefined;
  const label = given.find(({ color }) => color?.label)?.color?.label;

  const panels = styled.map((panel, index) => {
    const finish = (svg: Element): Piece => {
      const body = toPiece(svg);
      const pieces = [title(given[index].title, body.width), body, sharedRamp ? undefined : ramps[index]];
      return {
        ...flow(
          pieces.filter((piece) => piece !== undefined),
          0,
          0,
        ),
        width: body.width,
      };
    };
    const wide = finish(plotted[index]);
    if (!isResponsive || wide.width <= WIDEST_ON_A_PHONE) return { wide };
    return { wide, narrow: finish(plot({ ...panel, width: NARROW })) };
  });
  return { legend: [...(hasLegend ? swatches(plotted, label) : []), ...(sharedRamp ? [sharedRamp] : [])], panels };
}

/** Titles and legends would make Plot return HTML, so they are taken out here and drawn as SVG. */
function withHouseStyle(options: Plot.PlotOptions, width: number): Plot.PlotOptions {
  const { title: _title, subtitle: _subtitle, caption: _caption, ...rest } = options;
  const margins = "margin" in options ? {} : { marginTop: 30, marginBottom: 42, marginLeft: 48 };
  const height = options.aspectRatio || options.projection ? undefined : width === WIDE ? 340 : 270;
  return {
    width,
    height,
    ...margins,
    ...rest,
    figure: false,
    color: { ...options.color, legend: false },
    symbol: { ...options.symbol, legend: false },
    opacity: { ...options.opacity, legend: false },
  };
}

/** Gives a category one colour and one symbol in all panels. Only a first drawing shows which scales are categorical. */
function shareCategories(panels: Plot.PlotOptions[]): Plot.PlotOptions[] {
  const drafts = panels.map(plot);
  const shared = (name: "color" | "symbol", index: number, defaults: object): object | undefined => {
    if (drafts[index].scale(name)?.type !== "ordinal") return panels[index][name];
    const scales = drafts.map((draft) => draft.scale(name)).filter((scale) => scale?.type === "ordinal");
    const domain = [...new Set(scales.flatMap((scale) => [...(scale?.domain ?? [])]))];
    return { domain, ...defaults, ...panels[index][name] };
  };
  return panels.map((panel, index) => ({
    ...panel,
    color: shared("color", index, panel.color?.scheme ? {} : { range: PALETTE }),
    symbol: shared("symbol", index, {}),
  }));
}

function title(text: unknown, width: number): Piece | undefined {
  if (typeof text !== "string") return undefined;
  const lines = wrap(text, Math.floor(width / BOLD_CHARACTER_WIDTH));
  return lines.length > 0 ? textPiece(lines, 0, 600) : undefined;
}
