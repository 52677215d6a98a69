import { JSDOM } from "jsdom";
import { drawing } from "../../src/displays/figure/draw.ts";
import { figureHtml } from "../../src/displays/figure/markup.ts";

/** Draws what `plot` makes of Plot, as a figure's step would, and gives the part that is published. */
export async function draw(plot, rows = [], rest = {}) {
  const step = drawing(({ Plot }) => ({ rows, alt: "A figure.", plot: plot(Plot), ...rest }));
  const { returned: _, ...published } = await step({} as never);
  return published;
}

export function elements(figure, selector) {
  return [...JSDOM.fragment(figureHtml(figure)).querySelectorAll(selector)];
}

/** The text in the first panel's wide drawing. */
export function words(figure) {
  return elements(figure, ".wide text").map((text) => text.textContent);
}

/** Each of the first panel's tips, as "label value" lines. */
export function tips(figure) {
  const { labels, values } = JSON.parse(figure.panels[0].tips ?? '{"values":[]}');
  return values.map(([kind, ...texts]) => texts.map((text, line) => `${labels[kind][line]} ${text}`.trim()));
}
