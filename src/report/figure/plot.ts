import * as Plot from "@observablehq/plot";
import { UserError } from "../../core/errors.ts";
import { hash } from "../../core/hash.ts";
import { suggest } from "../../core/suggest.ts";
import type { Piece } from "./compose.ts";
import { createDocument } from "./document.ts";

export type Plotted = ReturnType<typeof Plot.plot>;

interface MarkInternals {
  data?: unknown;
  channels?: Record<string, { value: unknown }>;
  fx?: unknown;
  fy?: unknown;
}

const document = createDocument();

/** `Plot.plot` without a browser. What Plot would only warn of, or leave blank, is an error. */
export function plot(options: Plot.PlotOptions): Plotted {
  checkFields(options.marks ?? []);
  const warnings: string[] = [];
  const output = console;
  const { warn } = output;
  output.warn = (message: string) => warnings.push(message);
  try {
    const plotted = Plot.plot({ ...options, document });
    if (warnings.length > 0) throw new UserError(warnings.map((message) => ({ cause: `Plot: ${message}` })));
    return plotted;
  } finally {
    output.warn = warn;
  }
}

/** Takes a drawing out of its svg element, and makes it fit to stand among others on a page. */
export function toPiece(svg: Element): Piece {
  svg.querySelector("style")?.remove();
  // Screen readers get the figure's text alternative instead.
  for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  const text = new (svg.ownerDocument.defaultView as typeof globalThis).XMLSerializer().serializeToString(svg);
  const inner = text
    .slice(text.indexOf(">") + 1, text.lastIndexOf("</"))
    .replace(/ xmlns:ns\d+="[^"]*" ns\d+:href=/g, " xlink:href=");
  // Plot's ids count up through the life of the process; these depend on the drawing alone.
  const ids = /(?<=id="|url\(#)plot-[a-z]+-\d+/g;
  const order = [...new Set(inner.match(ids))];
  const prefix = hash(inner.replace(ids, "")).slice(0, 8);
  return {
    width: Number(svg.getAttribute("width")),
    height: Number(svg.getAttribute("height")),
    content: `<g text-anchor="${svg.getAttribute("text-anchor") ?? "start"}">${inner.replace(ids, (id) => `p${prefix}-${order.indexOf(id)}`)}</g>`,
  };
}

/** A misspelt field makes Plot draw nothing, in silence. */
function checkFields(mark: Plot.Markish): void {
  if (Array.isArray(mark)) mark.forEach(checkFields);
  const { data, channels = {}, fx, fy } = (mark ?? {}) as MarkInternals;
  if (!Array.isArray(data) || typeof data[0] !== "object" || data[0] === null) return;
  for (const value of [fx, fy, ...Object.values(channels).map((channel) => channel.value)]) {
    if (typeof value === "string" && !data.some((row) => row?.[value] !== undefined)) {
      const cause = `A mark uses the field "${value}", which its data does not have.`;
      throw new UserError({ cause, remedy: suggest(value, Object.keys(data[0])) });
    }
  }
}
