// Which items of a mark a reader can see. Plot writes the others too, beyond the edge or in no colour, where their values
// could be read.
import { color, group } from "d3";
import {
  type Axis,
  asksForTip,
  drawsItemsApart,
  type Index,
  isMissing,
  joinsItems,
  kindOf,
  type Layer,
  type Mark,
  settingOf,
} from "./marks.ts";
import { frameEdges, geometryOf, positions, shiftOf } from "./positions.ts";

/** Text this near the canvas makes it grow. */
export const TEXT_REACH = 48;
/** A smooth curve leaves the frame at an angle that this many further points set. */
const CURVE_REACH = 2;
/** Bits that say why an item is not seen. */
const BEFORE = { x: 1, y: 2 };
const AFTER = { x: 4, y: 8 };
const NOWHERE = 16;
const UNPAINTED = 32;
const MARKERS = ["markerStart", "markerMid", "markerEnd"];

/** The items in view, and those that are needed to draw them. */
export function itemsInView(layer: Layer): { visible: Index; needed: Index } {
  const { mark, index, values } = layer;
  const [edges, isPainted] = [edgesPassed(layer), paintTest(layer)];
  const whyUnseen = (item: number): number => edges(item) | (isPainted(item) ? 0 : UNPAINTED);
  const visible = keep(index, (item) => whyUnseen(item) === 0);
  if (visible.length === index.length || drawsItemsApart(mark) || /^(geo|tip)$/.test(kindOf(mark)))
    return { visible, needed: visible };
  if (!joinsItems(mark)) return { visible, needed: index };
  // A path needs no point whose neighbours are unseen for the same reason.
  const series = [...group(index, (item) => values.z?.[item]).values()];
  const spare = new Set(
    series.flatMap((items) => {
      const reasons = items.map(whyUnseen);
      const near = (at: number): number[] => reasons.slice(Math.max(0, at - CURVE_REACH), at + CURVE_REACH + 1);
      return items.filter((_, at) => near(at).reduce((shared, reason) => shared & reason, ~NOWHERE));
    }),
  );
  return { visible, needed: keep(index, (item) => !spare.has(item)) };
}

/** Those of the items that are in the element. D3 leaves on each part its item, or the items of its path. */
export function itemsIn(element: Element | null, index: Index): Index {
  const parts = [...(element?.querySelectorAll("*") ?? [])];
  const drawn = new Set(parts.flatMap((part) => Reflect.get(part, "__data__")));
  return keep(index, (item) => drawn.has(item));
}

/** Whether an axis or grid has been given no colour at all. */
export function isUnpainted(mark: Mark): boolean {
  const [opacity, fill, fillOpacity] = ["opacity", "fill", "fillOpacity"].map((name) => Reflect.get(mark, name));
  const hasNoInk = fillOpacity === 0 || fill === "none" || color(`${fill}`)?.opacity === 0;
  return opacity === 0 || (kindOf(mark).endsWith("tick label") && hasNoInk);
}

function keep(index: Index, test: (item: number) => boolean): Index {
  return Object.assign(Array.from(index).filter(test), { fx: index.fx, fy: index.fy, fi: index.fi });
}

/** Whether an item has any colour and size. A mark that asks for a tip needs neither: it may be there to be pointed at. */
function paintTest(layer: Layer): (item: number) => boolean {
  const { mark } = layer;
  if (asksForTip(mark)) return () => true;
  const hasFill = "fill" in mark;
  // A picture and a marker have paint of their own.
  const hasOwnPaint = kindOf(mark) === "image" || MARKERS.some((name) => Reflect.get(mark, name));
  const settings = (...names: string[]): ((item: number) => unknown)[] => names.map((name) => settingOf(layer, name));
  const [fill, fillOpacity, opacity] = settings("fill", "fillOpacity", "opacity");
  const [stroke, strokeOpacity, strokeWidth] = settings("stroke", "strokeOpacity", "strokeWidth");
  const [size] = settings(kindOf(mark) === "dot" ? "r" : "fontSize");
  // Many items share a colour, which is slow to parse.
  const colours = new Map<unknown, boolean>();
  const shows = (colour: unknown): boolean => {
    if (!colours.has(colour)) colours.set(colour, colour !== "none" && color(`${colour}`)?.opacity !== 0);
    return colours.get(colour) as boolean;
  };
  const isFilled = (item: number): boolean => hasFill && shows(fill(item)) && fillOpacity(item) !== 0;
  const isStroked = (item: number): boolean =>
    shows(stroke(item) ?? "none") && strokeOpacity(item) !== 0 && strokeWidth(item) !== 0;
  return (item) => (hasOwnPaint || isFilled(item) || isStroked(item)) && opacity(item) !== 0 && size(item) !== 0;
}

/** For each item, the edges that it lies wholly beyond. */
function edgesPassed(layer: Layer): (item: number) => number {
  const [across, down] = [edgePassed(layer, "x"), edgePassed(layer, "y")];
  const geometry = geometryOf(layer);
  if (geometry) {
    const path = layer.context.path();
    return (item) => {
      const [[left, top], [right, bottom]] = path.bounds(geometry(item));
      return left > right ? NOWHERE : across(item, left, right) | down(item, top, bottom);
    };
  }
  if (!drawsEachItem(layer)) return () => 0;
  const [[x1, x2 = x1], [y1, y2 = y1]] = [positions(layer, "x"), positions(layer, "y")];
  return (item) => (x1 ? across(item, x1[item], x2[item]) : 0) | (y1 ? down(item, y1[item], y2[item]) : 0);
}

function edgePassed(layer: Layer, axis: Axis): (item: number, one: number, two: number) => number {
  const { mark, values, scales, context } = layer;
  const length = axis === "x" ? "width" : "height";
  const isClipped = (mark.clip ?? context.clip) === "frame";
  const offset = shiftOf(layer, axis);
  const canvas = [-offset, Number(context.ownerSVGElement.getAttribute(length)) - offset];
  const [start, end] = isClipped ? frameEdges(layer, axis) : canvas;
  const size = settingOf(layer, ["r", "length", length].find((name) => values[name] ?? Reflect.get(mark, name)) ?? "r");
  const slack = (kindOf(mark) === "text" && !isClipped ? TEXT_REACH : 1) + (scales[axis]?.bandwidth?.() ?? 0);
  return (item, one, two) => {
    if (isMissing(one) || isMissing(two)) return NOWHERE;
    const reach = slack + Math.abs(Number(size(item) ?? 0));
    if (Math.max(one, two) + reach < start) return BEFORE[axis];
    return Math.min(one, two) - reach > end ? AFTER[axis] : 0;
  };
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
