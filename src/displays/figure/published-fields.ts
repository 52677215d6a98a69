// Which fields of a figure's rows the drawing gives away anyway. In doubt a field stays private: `columns` can name it.
import type { ScaleName } from "@observablehq/plot";
import { fieldsOf } from "../../core/shape.ts";
import { type Accessor, tryAccessor } from "./accessor.ts";
import type { Sketch } from "./sketch.ts";
import { isLabelled, tipLines, tippedLayers } from "./tips.ts";

const ISO_DATE = /^\d{4}-\d\d(-\d\d|$)/;
const CATEGORY_SCALES: ScaleName[] = ["x", "y", "fx", "fy", "color", "symbol", "opacity"];

/** `drawn` holds the fields and functions that the figure gave for visible channels. */
export function drawnFields(rows: object[], sketches: Sketch[], drawn: Set<string | Accessor>): string[] {
  const layers = sketches.flatMap((sketch) => sketch.layers);
  const words = shownWords(sketches);
  const scaled = [...new Set(layers.flatMap(({ values }) => Object.values(values.channels)))].filter(
    ({ scale }) => scale,
  );
  const inTips = sketches.flatMap((sketch) =>
    tippedLayers(sketch).flatMap((layer) => tipLines(layer, sketch).map(({ values }) => values)),
  );
  const accessors = [...drawn].flatMap((given) => (typeof given === "function" ? [tryAccessor(given, rows)] : []));

  return fieldsOf(rows).filter((field) => {
    const values = rows.map((row) => Reflect.get(row, field));
    const everyPresent = (test: (value: unknown, row: number) => boolean): boolean =>
      values.every((value, row) => value == null || Number.isNaN(value) || test(value, row));
    // It may have reached Plot as a bare array, or under another name.
    const isCopied = (): boolean =>
      [...scaled.map(({ value }) => value), ...inTips].some(
        (other) => other.length === values.length && everyPresent((value, row) => value === other[row]),
      );
    const readers = accessors.filter(({ reads }) => reads.has(field)).map(({ outputs }) => outputs);
    const isNamed = drawn.has(field);
    if (everyPresent(isQuantity) && (isNamed || isCopied() || readers.some((outputs) => follows(outputs, values))))
      return true;
    const titles = panelTitles(sketches, field);
    if (titles.size > 0 && everyPresent((value) => titles.has(value))) return true;
    // A name is published only if every one is shown: labelling the outliers does not give away the others.
    if (everyPresent((value) => words.has(value)) && (isNamed || isCopied())) return true;
    return readers.some((outputs) =>
      everyPresent(
        (value, row) =>
          typeof value !== "object" && words.has(outputs[row]) && String(outputs[row]).includes(String(value)),
      ),
    );
  });
}

/** The categories on axes and in legends, and what text marks and tips say. */
function shownWords(sketches: Sketch[]): Set<unknown> {
  const words = new Set<unknown>();
  for (const sketch of sketches) {
    for (const name of CATEGORY_SCALES.filter((name) => isLabelled(sketch, name))) {
      for (const category of sketch.svg.scale(name)?.domain ?? []) words.add(category);
    }
    const tipped = new Set(tippedLayers(sketch));
    for (const layer of sketch.layers) {
      const { text, title } = layer.values.channels;
      const lines = tipped.has(layer) ? tipLines(layer, sketch).map(({ values }) => values) : [];
      for (const values of [text?.value, title?.value, ...lines]) {
        for (const item of values ? layer.index : []) if (typeof values[item] !== "number") words.add(values[item]);
      }
    }
  }
  return words;
}

/** The values of a field that each pick out a panel's rows, and stand in its title. */
function panelTitles(sketches: Sketch[], field: string): Set<unknown> {
  const inWords = (text: unknown): string =>
    ` ${String(text)
      .toLowerCase()
      .split(/[\s,:;=()]+/)
      .join(" ")} `;
  const values = sketches.flatMap(({ layers, options: { title } }) => {
    if (!title) return [];
    const rows = layers.flatMap(({ mark }) => (Array.isArray(mark.data) ? mark.data : []));
    const own = [...new Set(rows.map((row) => row?.[field]))].filter((value) => value !== undefined);
    return own.length === 1 && inWords(title).includes(inWords(own[0])) ? own : [];
  });
  return new Set(values);
}

function isQuantity(value: unknown): boolean {
  return typeof value === "number" || value instanceof Date || (typeof value === "string" && ISO_DATE.test(value));
}

/** Whether a function passes a quantity on, as in 100 × rate, and does not just sort it into a few classes. */
function follows(outputs: unknown[], values: unknown[]): boolean {
  const present = outputs.filter((output) => output != null && !Number.isNaN(output));
  const distinct = (items: unknown[]): number => new Set(items.map((item) => item?.valueOf())).size;
  return present.length > 0 && present.every(isQuantity) && distinct(outputs) >= 0.9 * distinct(values);
}
