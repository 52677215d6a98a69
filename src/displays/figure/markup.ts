// A drawn figure as pages and files hold it. Nothing here loads Plot.
import { toHtml } from "../../formats/html.ts";
import { type Panel, type SvgPart, standaloneSvg, svgElement } from "./compose.ts";
import type { DrawnFigure } from "./value.ts";

/** The script that a page with a drawn figure loads, from the site's root. */
export const FIGURE_SCRIPT = "assets/tips.js";

export function figureHtml({ legend, panels, alt }: DrawnFigure): string {
  const legendRow = legend.length > 0 ? `<div class="legend">${legend.map(partHtml).join("")}</div>` : "";
  return `<div class="plot" role="img" aria-label="${toHtml(alt)}">${legendRow}${panels.map(panelHtml).join("")}</div>`;
}

export function figureSvg(figure: DrawnFigure): string {
  return standaloneSvg(figure, figure.alt);
}

function panelHtml({ wide, narrow, tips }: Panel): string {
  const stack = (parts: SvgPart[]): string => parts.map(partHtml).join("");
  const drawings = narrow
    ? `<div class="wide">${stack(wide)}</div><div class="narrow">${stack(narrow)}</div>`
    : stack(wide);
  return `<div class="panel"${jsonAttribute("data-tips", tips)}>${drawings}</div>`;
}

function partHtml(part: SvgPart): string {
  return svgElement(part, `aria-hidden="true"${jsonAttribute("data-targets", part.targets)}`);
}

/** In single quotes, so that JSON's many double ones need no escape. */
function jsonAttribute(name: string, json: string | undefined): string {
  return json ? ` ${name}='${json.replace(/[&'<>]/g, (character) => `&#${character.charCodeAt(0)};`)}'` : "";
}
