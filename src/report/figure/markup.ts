// A drawn figure as pages and files hold it. Nothing here loads Plot.
import { html, raw } from "../html.ts";
import { standaloneSvg, svgElement } from "./compose.ts";
import type { DrawnFigure } from "./value.ts";

/** The script that a page with a drawn figure loads, from the site's root. */
export const FIGURE_SCRIPT = "assets/tips.js";

export function figureHtml({ legend, panels, alt }: DrawnFigure): string {
  const keys = legend.map((piece) => raw(svgElement(piece, 'aria-hidden="true"')));
  const drawn = panels.flatMap(({ wide, narrow }) => [
    svgElement(wide, `aria-hidden="true" class="${narrow ? "wide" : "panel"}"`),
    narrow ? svgElement(narrow, 'aria-hidden="true" class="narrow"') : "",
  ]);
  const legendRow = keys.length > 0 && html`<div class="legend">${keys}</div>`;
  return html`<div class="plot" role="img" aria-label="${alt}">${legendRow}${drawn.map(raw)}</div>`.text;
}

export function figureSvg(figure: DrawnFigure): string {
  return standaloneSvg(figure, figure.alt);
}
