// What can be pointed at in a figure, read from its drawings.
import type { TipGrid, TipTarget, TipTargets, TipTexts } from "../../../../displays/figure/value.ts";

/** A point or box in a drawing, in that drawing's pixels. */
export interface Spot extends Record<"x" | "y" | "width" | "height", number> {
  svg: SVGSVGElement;
  lines(): [label: string, text: string][];
}

const known = new WeakMap<Element, Spot[][]>();

/** Each series of a drawing, and each row of a raster. They are read on first use, as most never are. */
export function seriesIn(svg: SVGSVGElement): Spot[][] {
  if (!known.has(svg)) {
    const targets: TipTargets = JSON.parse(svg.dataset.targets as string);
    const texts: TipTexts = JSON.parse(svg.closest("[data-tips]")?.getAttribute("data-tips") as string);
    const series = targets.flatMap((each) =>
      Array.isArray(each) ? [each.map((target) => spotOf(svg, target, texts))] : rowsOf(svg, each),
    );
    known.set(svg, series);
  }
  return known.get(svg) as Spot[][];
}

function spotOf(svg: SVGSVGElement, [entry, x, y, width = 0, height = 0]: TipTarget, texts: TipTexts): Spot {
  const [kind, ...own] = texts.values[entry];
  return { svg, x, y, width, height, lines: () => own.map((text, line) => [texts.labels[kind][line], text]) };
}

function rowsOf(svg: SVGSVGElement, { xs, ys, lines }: TipGrid): Spot[][] {
  const [width, height] = [leastGap(xs), leastGap(ys)];
  const rows = ys.map((y, row) =>
    xs.flatMap((x, column) => {
      const place = { column, row, cell: row * xs.length + column };
      if (lines.some(({ by, texts }) => texts[place[by]] === null)) return [];
      const own: Spot["lines"] = () => lines.map(({ label, by, texts }) => [label, texts[place[by]] as string]);
      return { svg, x: x - width / 2, y: y - height / 2, width, height, lines: own };
    }),
  );
  return rows.filter((row) => row.length > 0);
}

function leastGap(middles: number[]): number {
  return middles.length > 1 ? Math.min(...middles.slice(1).map((next, at) => next - middles[at])) : 0;
}
