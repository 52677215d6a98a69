// Where the items of a mark lie in a drawing.
import type { GeoPermissibleObjects } from "d3";
import { type Axis, type Channel, kindOf, type Layer } from "./marks.ts";

/** Marks that fill their band, where others sit in its middle. */
const FILLS_BAND = /^(bar|rect|cell|tick|waffle)$/;
/** Nobody can point at one of several items within a square of this many pixels, so a dense mark keeps one in each. */
const CELL = 2;
const DENSE = 500;

/** Where a drawing lies on its canvas. */
export type Offset = Record<"left" | "top", number>;

type PointOrBox = [x: number, y: number] | [x: number, y: number, width: number, height: number];

/** The point or box that each item takes up, in whole pixels. */
export function tipTargets(layer: Layer, offset: Offset): [item: number, PointOrBox][] {
  const { mark, index, values, context } = layer;
  const [left, top] = [offset.left + shiftOf(layer, "x"), offset.top + shiftOf(layer, "y")];
  // Plot gives a region its own x and y once it has a tip.
  const geometry = kindOf(mark) === "geo" && values.x ? undefined : geometryOf(layer);
  const centre = geometry && ((item: number) => context.path().centroid(geometry(item)));
  const [across, down] = [span(layer, "x"), span(layer, "y")];
  const byCell = new Map<number, [item: number, box: number[]]>();
  for (const item of index) {
    const [[x, width], [y, height]] = centre?.(item).map((position) => [position, 0]) ?? [across(item), down(item)];
    const cell =
      index.length > DENSE ? Math.round((x + width / 2) / CELL) * 2 ** 20 + Math.round((y + height / 2) / CELL) : item;
    if (Number.isFinite(x + y + width + height))
      byCell.set(cell, [item, width || height ? [left + x, top + y, width, height] : [left + x, top + y]]);
  }
  return Array.from(byCell.values(), ([item, box]) => [item, box.map(Math.round) as PointOrBox]);
}

/** For a mark that is projected only as it is drawn, and so has no pixels: each item as GeoJSON. */
export function geometryOf({ mark, values, context }: Layer): ((item: number) => GeoPermissibleObjects) | undefined {
  if (kindOf(mark) === "geo") return (item) => values.geometry?.[item] as GeoPermissibleObjects;
  if (!context.projection || !/^(line|link)$/.test(kindOf(mark))) return undefined;
  const { x, y, x1 = x, y1 = y, x2 = x1, y2 = y1 } = values.channels;
  const point = (item: number, ...axes: Channel[]): number[] => axes.map(({ value }) => Number(value[item]));
  return (item) => ({ type: "LineString", coordinates: [point(item, x1, y1), point(item, x2, y2)] });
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
