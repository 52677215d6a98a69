// Where the items of a mark lie in a drawing.
import { type Axis, kindOf, type Layer } from "./marks.ts";

/** Marks that fill their band, where others sit in its middle. */
const FILLS_BAND = /^(bar|rect|cell|tick|waffle)$/;
/** Nobody can point at one of several items within a square of this many pixels, so a dense mark keeps one in each. */
const CELL = 2;
const DENSE = 500;

type PointOrBox = [x: number, y: number] | [x: number, y: number, width: number, height: number];

/** The point or box that each item takes up, in whole pixels. */
export function tipTargets(layer: Layer, offset: { left: number; top: number }): Map<number, PointOrBox> {
  const { index, values, context } = layer;
  const [left, top] = [offset.left + shiftOf(layer, "x"), offset.top + shiftOf(layer, "y")];
  const centre =
    values.geometry && !values.x
      ? (item: number) => context.path().centroid(values.geometry?.[item] as never)
      : undefined;
  const [across, down] = [span(layer, "x"), span(layer, "y")];
  const byCell = new Map<number, [number, PointOrBox]>();
  for (const item of index) {
    const [[x, width], [y, height]] = centre?.(item).map((position) => [position, 0]) ?? [across(item), down(item)];
    const place = [left + x, top + y, ...(width || height ? [width, height] : [])].map(Math.round) as PointOrBox;
    const cell =
      index.length > DENSE ? Math.round((x + width / 2) / CELL) * 2 ** 20 + Math.round((y + height / 2) / CELL) : item;
    if (Number.isFinite(x + y + width + height)) byCell.set(cell, [item, place]);
  }
  return new Map(byCell.values());
}

/** How far a mark's facet, and its own `dx` or `dy`, move it. */
export function shiftOf(layer: Layer, axis: Axis): number {
  const [margin] = frameEdges(layer, axis);
  const facetStart = layer.scales[`f${axis}`]?.(layer.index[`f${axis}`]) ?? margin;
  return facetStart - margin + (layer.mark[`d${axis}`] ?? 0);
}

export function frameEdges({ frame }: Layer, axis: Axis): [start: number, end: number] {
  return axis === "x"
    ? [frame.marginLeft, frame.width - frame.marginRight]
    : [frame.marginTop, frame.height - frame.marginBottom];
}

/** The channels that hold the items' pixels along an axis: none, one, or one for each end. */
export function positions({ mark, values }: Layer, axis: Axis): number[][] {
  // The ends of a raster are those of the whole picture.
  const [one, two] = kindOf(mark) === "raster" ? [] : [values[`${axis}1`], values[`${axis}2`]];
  return [values[`p${axis}`] ?? one ?? values[axis], two].filter((channel) => channel) as number[][];
}

function span(layer: Layer, axis: Axis): (item: number) => [start: number, length: number] {
  const { mark, scales } = layer;
  const kind = kindOf(mark);
  const [one, two] = positions(layer, axis);
  const band = scales[axis]?.bandwidth?.() ?? 0;
  const [start, end] = frameEdges(layer, axis);
  if (!one) return () => (FILLS_BAND.test(kind) || kind === "rule" ? [start, end - start] : [(start + end) / 2, 0]);
  // A slanting line does not fill the box between its ends.
  if (two && (kind === "link" || kind === "arrow")) return (item) => [(one[item] + two[item] + band) / 2, 0];
  if (two) return (item) => [Math.min(one[item], two[item]) + band / 2, Math.abs(two[item] - one[item])];
  return FILLS_BAND.test(kind) ? (item) => [one[item], band] : (item) => [one[item] + band / 2, 0];
}
