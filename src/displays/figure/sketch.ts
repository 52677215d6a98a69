// Plot without a browser. A sketch has its scales, axes and text; the other marks are drawn only once it is accepted,
// so that a layout can be tried cheaply whatever the size of the data.
import * as Plot from "@observablehq/plot";
import { namespaces } from "d3";
import { UserError } from "../../core/errors.ts";
import { toHtml } from "../../formats/html.ts";
import { withTickOptions } from "./axis-marks.ts";
import type { SvgPart } from "./compose.ts";
import { createDocument } from "./dom.ts";
import { corrections, drawVisible, withTipLayout } from "./draw-mark.ts";
import { hasManyItems } from "./many-items.ts";
import { isAxisOrGrid, kindOf, type Layer, LEGEND_SCALES, type Mark, marksOf, variantOf } from "./marks.ts";
import { findLabels, type Label } from "./measure.ts";
import { serializeChildren, withStableIds } from "./serialize.ts";
import { type PlotStyle, readStyle } from "./style.ts";
import { isUnpainted } from "./visible-items.ts";

const document = createDocument();

export class Sketch {
  readonly options: Plot.PlotOptions;
  readonly svg: ReturnType<typeof Plot.plot>;
  readonly style: PlotStyle;
  readonly width: number;
  readonly height: number;
  readonly layers: Layer[] = [];
  #labels?: Label[];
  readonly #postponed = new Map<Element, () => Element | string | null>();

  constructor(options: Plot.PlotOptions) {
    this.options = options;
    this.style = readStyle(options);
    const marks = marksOf(options).map((mark) => {
      if (typeof mark === "function") return mark;
      if (!isAxisOrGrid(mark)) return this.#observed(mark);
      // The mark stays, or Plot would add an axis of its own.
      return isUnpainted(mark) ? variantOf(mark, { render: () => null }) : withTickOptions(mark, options);
    });
    // Titles and legends would make Plot return HTML, so they are drawn apart.
    const noLegends = Object.fromEntries(LEGEND_SCALES.map((name) => [name, { ...options[name], legend: false }]));
    this.svg = failOnWarnings(() =>
      Plot.plot({ ...options, ...noLegends, figure: false, marks: marks as Plot.Markish[], document }),
    );
    this.width = Number(this.svg.getAttribute("width"));
    this.height = Number(this.svg.getAttribute("height"));
    this.svg.removeAttribute("font-size");
    this.svg.removeAttribute("font-family");
  }

  labels(): Label[] {
    this.#labels ??= findLabels(this.svg, this.style.font);
    return this.#labels;
  }

  tickLabels(scale: Plot.ScaleName): Element[] {
    return [...this.svg.querySelectorAll(`[aria-label="${scale}-axis tick label"] text`)];
  }

  /** A scale's categories, ends or thresholds. */
  domain<Value = unknown>(scale: Plot.ScaleName): Value[] {
    return [...(this.svg.scale(scale)?.domain ?? [])];
  }

  /** Draws the rest. */
  finish(): SvgPart {
    const written = new Map<Node, string>();
    failOnWarnings(() => {
      for (const [group, draw] of this.#postponed) {
        const drawn = draw();
        if (typeof drawn === "string") written.set(group, drawn);
        else if (drawn) group.append(drawn);
      }
    });
    const { content, ...size } = toSvgPart(this.svg, written);
    const { css, background } = this.style;
    const { className } = this.options;
    const backdrop = background
      ? `<rect width="${size.width}" height="${size.height}" fill="${toHtml(background)}"/>`
      : "";
    const attributes = (css && ` style="${toHtml(css)}"`) + (className ? ` class="${toHtml(className)}"` : "");
    return { ...size, content: attributes ? `<g${attributes}>${backdrop}${content}</g>` : content };
  }

  /** The mark, noting what it draws. The page's script shows its tip, so Plot is not asked to. */
  #observed(mark: Mark): Mark {
    const observed = variantOf(mark, {
      tip: null,
      render: (index, scales, given, frame, context) => {
        // From here on, a tip only keeps Plot from writing the same title on the mark.
        observed.tip = mark.tip;
        const values = Object.assign({}, given, corrections(mark, given));
        const render = (items = index, where = context): Element | null =>
          mark.render.call(observed, items, scales, values, frame, where);
        // The name of an axis is a text mark until now.
        if (isAxisOrGrid(observed)) return render();
        const layer = index && { mark, index, values, scales, frame, context, state: context.getMarkState(observed) };
        if (layer) this.layers.push(layer);
        const draw = (): Element | string | null => (layer ? drawVisible(layer, render) : render());
        if (kindOf(mark) === "tip") return withTipLayout(draw as () => Element | null, this.style.font);
        if (kindOf(mark) === "text" && !(layer && hasManyItems(layer))) return draw() as Element | null;
        const group = document.createElementNS(namespaces.svg, "g");
        this.#postponed.set(group, draw);
        return group;
      },
    });
    return observed;
  }
}

/** Takes a drawing out of its svg element, and makes it fit to stand among others on a page. */
export function toSvgPart(svg: Element, written?: Map<Node, string>): SvgPart {
  svg.querySelector("style")?.remove();
  const content = withStableIds(serializeChildren(svg, written));
  return {
    width: Number(svg.getAttribute("width")),
    height: Number(svg.getAttribute("height")),
    content: `<g text-anchor="${svg.getAttribute("text-anchor") ?? "start"}">${content}</g>`,
  };
}

/** What Plot would only warn of is an error. */
function failOnWarnings<T>(action: () => T): T {
  const warnings: string[] = [];
  const output = console;
  const { warn } = output;
  output.warn = (message: string) => warnings.push(message);
  try {
    const result = action();
    if (warnings.length > 0) throw new UserError(warnings.map((message) => ({ cause: `Plot: ${message}` })));
    return result;
  } finally {
    output.warn = warn;
  }
}
