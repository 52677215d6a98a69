// Walks through a figure's values by keyboard.
import { type Spot, seriesIn } from "./spots.ts";
import { hide, show } from "./tooltip.ts";

/** Where the reader is, in the figure that they have reached by keyboard. */
let place: Spot | undefined;

/** A figure has a drawing for phones and one for wider screens, of which one is hidden. */
function seriesOf(figure: Element): Spot[][] {
  const drawings = [...figure.querySelectorAll<SVGSVGElement>("svg[data-targets]")];
  return drawings.filter((svg) => svg.getBoundingClientRect().width > 0).flatMap(seriesIn);
}

/** Where a key leads from a spot, if anywhere. */
function follow(key: string, spot: Spot, all: Spot[][]): Spot | undefined {
  const at = all.findIndex((series) => series.includes(spot));
  // The window has changed its width, and with it the drawing.
  if (at < 0) return all[0]?.[0];
  const own = all[at];
  const across = (other: Spot): number => Math.abs(other.x - spot.x);
  const nearestIn = (series?: Spot[]): Spot | undefined =>
    series?.reduce((best, other) => (across(other) < across(best) ? other : best));
  const isElsewhere = ([{ svg }]: Spot[]): boolean => svg !== spot.svg;
  const moves: Record<string, () => Spot | undefined> = {
    ArrowRight: () => own[own.indexOf(spot) + 1] ?? all[at + 1]?.[0],
    ArrowLeft: () => own[own.indexOf(spot) - 1] ?? all[at - 1]?.at(-1),
    ArrowDown: () => nearestIn(all[at + 1]),
    ArrowUp: () => nearestIn(all[at - 1]),
    Home: () => own[0],
    End: () => own.at(-1),
    PageDown: () => nearestIn(all.slice(at).find(isElsewhere)),
    PageUp: () => nearestIn(all.slice(0, at).findLast(isElsewhere)),
  };
  return moves[key]?.();
}

function moveTo(spot: Spot): void {
  if (spot.svg !== place?.svg) spot.svg.scrollIntoView({ block: "nearest", behavior: "instant" });
  place = spot;
  show(spot);
}

/** Makes the figure one stop for the Tab key. A click focuses it too, but must leave the keys to scroll the page. */
export function takeKeys(figure: HTMLElement): void {
  figure.tabIndex = 0;
  figure.addEventListener("focus", () => {
    const first = figure.matches(":focus-visible") && seriesOf(figure)[0]?.[0];
    if (first) moveTo(first);
  });
  figure.addEventListener("blur", leave);
  figure.addEventListener("keydown", (event) => {
    const isPlain = !(event.altKey || event.ctrlKey || event.metaKey || event.shiftKey);
    const next = place && isPlain && follow(event.key, place, seriesOf(figure));
    if (!next) return;
    event.preventDefault();
    moveTo(next);
  });
}

export function leave(): void {
  if (place) hide();
  place = undefined;
}

/** A tip from the keyboard stays with its mark as the page scrolls. Any other goes. */
export function followScroll(): void {
  if (place) show(place);
  else hide();
}
