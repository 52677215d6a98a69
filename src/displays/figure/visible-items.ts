// Which items of a mark a reader can see. Plot draws the others too, beyond the edge, where their values could be read.
import { group } from "d3";
import { type Axis, drawsItemsApart, type Index, isMissing, joinsItems, kindOf, type Layer } from "./marks.ts";
import { facetOffset, frameEdges, positions } from "./places.ts";

/** Text this near the canvas makes it grow. */
export const TEXT_REACH = 48;
/** A smooth curve leaves the frame at an angle that this many further points set. */
const CURVE_REACH = 2;
/** Bits that say why an item is not seen. The second pair, for y, is the first times four. */
const [BEFORE, AFTER, NOWHERE] = [1, 2, 16];

/** The items in view, and those that are needed to draw them. */
export function itemsInView(layer: Layer): { visible: Index; needed: Index } {
  const { mark, index, values } = layer;
  const [across, down] = [sideOf(layer, "x"), sideOf(layer, "y")];
  const sides = (item: number): number => across(item) | down(item);
  const visible = keep(index, (item) => sides(item) === 0);
  if (visible.length === index.length || drawsItemsApart(mark) || /^(geo|tip)$/.test(kindOf(mark)))
    return { visible, needed: visible };
  if (!joinsItems(mark)) return { visible, needed: index };
  // A path needs no point whose neighbours lie beyond the same edge.
  const series = [...group(index, (item) => values.z?.[item]).values()];
  const spare = new Set(
    series.flatMap((items) =>
      items.filter((_, at) => {
        const near = items.slice(Math.max(0, at - CURVE_REACH), at + CURVE_REACH + 1);
        return near.map(sides).reduce((shared, side) => shared & side, ~NOWHERE);
      }),
    ),
  );
  return { visible, needed: keep(index, (item) => !spare.has(item)) };
}

/** Those of the items that are in the element. D3 leaves on each part its item, or the items of its path. */
export function itemsIn(element: Element | null, index: Index): Index {
  const parts = [...(element?.querySelectorAll("*") ?? [])];
  const drawn = new Set(parts.flatMap((part) => Reflect.get(part, "__data__")));
  return keep(index, (item) => drawn.has(item));
}

function keep(index: Index, test: (item: number) => boolean): Index {
  return Object.assign(Array.from(index).filter(test), { fx: index.fx, fy: index.fy, fi: index.fi });
}

function sideOf(layer: Layer, axis: Axis): (item: number) => number {
  const { mark, values, context } = layer;
  const isClipped = (mark.clip ?? context.clip) === "frame";
  const canvas = Number(context.ownerSVGElement.getAttribute(axis === "x" ? "width" : "height"));
  const offset = facetOffset(layer, axis) + (mark[`d${axis}`] ?? 0);
  const [start, end] = isClipped ? frameEdges(layer, axis) : [-offset, canvas - offset];
  const size = ["r", "length", axis === "x" ? "width" : "height"].find(
    (name) => values[name] ?? Reflect.get(mark, name),
  );
  const slack = kindOf(mark) === "text" && !isClipped ? TEXT_REACH : 1;
  const extentOf = extents(layer, axis);
  return (item) => {
    const [one, two] = extentOf(item) ?? [start, end];
    if (isMissing(one) || isMissing(two)) return NOWHERE;
    const reach = slack + (size ? Math.abs(Number(values[size]?.[item] ?? Reflect.get(mark, size))) : 0);
    const side = Math.max(one, two) + reach < start ? BEFORE : Math.min(one, two) - reach > end ? AFTER : 0;
    return axis === "x" ? side : 4 * side;
  };
}

/** The two ends of each item in pixels, unless they are unknown or it spans the frame. */
function extents(layer: Layer, axis: Axis): (item: number) => number[] | undefined {
  const { mark, values, scales, context } = layer;
  if (kindOf(mark) === "geo") {
    return (item) => {
      const ends = context
        .path()
        .bounds(values.geometry?.[item] as never)
        .map(([x, y]) => (axis === "x" ? x : y));
      return ends.every(Number.isFinite) ? ends : [];
    };
  }
  // A line on a map is projected only as it is drawn.
  if (context.projection && /^(line|link)$/.test(kindOf(mark))) return () => undefined;
  const [one, two = one] = drawsEachItem(layer) ? positions(layer, axis) : [];
  const band = scales[axis]?.bandwidth?.() ?? 0;
  return (item) => one && [one[item], two[item] + band];
}

/** Whether each item can be found in the drawing. The rows under a fitted curve, contour or hull cannot. */
export function drawsEachItem(layer: Layer): boolean {
  const { mark } = layer;
  if (kindOf(mark) === "raster") return isGrid(layer);
  return drawsItemsApart(mark) || joinsItems(mark) || /^(waffle|geo|voronoi|tip)$/.test(kindOf(mark));
}

/** A raster shows samples that fill a good part of a grid as they are, but blends scattered or blurred ones. */
function isGrid({ mark, values: { x = [], y = [] } }: Layer): boolean {
  const [columns, rows] = [new Set(x).size, new Set(y).size];
  const { width = columns, height = rows, blur } = mark as { width?: number; height?: number; blur?: number };
  return !blur && columns <= width && rows <= height && columns < x.length && columns * rows <= 4 * x.length;
}
