// What is done around Plot's own drawing of one mark.
import { areYears } from "./formatter.ts";
import { drawAsText, hasManyItems } from "./many-items.ts";
import {
  hasRenderTransform,
  type Index,
  isPointerTip,
  kindOf,
  type Layer,
  type Mark,
  type PlotContext,
  type Values,
} from "./marks.ts";
import { type Font, textBox } from "./measure.ts";
import { itemsIn, itemsInView } from "./visible-items.ts";

/** Draws what can be seen of a mark, and leaves only those items in the layer. */
export function drawVisible(
  layer: Layer,
  render: (items: Index, context?: PlotContext) => Element | null,
): Element | string | null {
  const { visible, needed } = itemsInView(layer);
  layer.index = visible;
  if (isPointerTip(layer.mark)) return null;
  if (hasManyItems(layer)) return drawAsText(layer, render);
  const element = render(needed);
  if (hasRenderTransform(layer.mark)) layer.index = itemsIn(element, visible);
  return element;
}

/** Two of Plot's defaults mislead. */
export function corrections(mark: Mark, { channels }: Values): Record<string, unknown[]> {
  const { text, fill, stroke, x2, y2, z } = channels;
  // It writes a year with a comma.
  if (text && areYears(text.value, text.label)) return { text: Array.from(text.value, (year) => year && String(year)) };
  // Version 0.6.19 joins one category's band to the next, unless the band has both a fill and a stroke.
  const isBand = /^area/.test(kindOf(mark)) && !(y2 ?? x2)?.hint?.length;
  const categories = fill && stroke ? undefined : (fill ?? stroke)?.value;
  return isBand && !z && typeof categories?.[0] === "string" ? { z: categories } : {};
}

/** A fixed tip stays hidden until the next animation frame, when Plot measures its text. This stands in for both. */
export function withTipLayout(draw: () => Element | null, font: Font): Element | null {
  let layOut = (): void => {};
  Reflect.set(globalThis, "requestAnimationFrame", (callback: () => void) => {
    layOut = callback;
  });
  const tips = draw();
  Reflect.deleteProperty(globalThis, "requestAnimationFrame");
  const size = Number(tips?.getAttribute("font-size")) || font.size;
  for (const text of tips?.querySelectorAll("text") ?? []) {
    const { right, top, bottom } = textBox(text, { size, isBold: true, anchor: "start" });
    Object.assign(text.parentNode as Node, { getBBox: () => ({ x: 0, width: right, height: bottom - top }) });
  }
  layOut();
  return tips;
}
