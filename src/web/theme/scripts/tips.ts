// Shows the values of the mark that the reader points at, touches, or reaches by keyboard.
import { followScroll, leave, takeKeys } from "./tips/keys.ts";
import { type Spot, seriesIn } from "./tips/spots.ts";
import { hide, show } from "./tips/tooltip.ts";

/** How far from a mark still counts as pointing at it, in the drawing's pixels. */
const FARTHEST_POINTER = 30;
/** A dot on a bar or an interval wins over it from this near. */
const PREFERENCE_FOR_POINTS = 6;

/** Of marks that are equally near, the one drawn last lies on top. */
function nearest(svg: SVGSVGElement, onScreen: DOMPoint): Spot | undefined {
  const pointer = onScreen.matrixTransform(svg.getScreenCTM()?.inverse());
  let best: { spot?: Spot; distance: number } = { distance: FARTHEST_POINTER };
  for (const spot of seriesIn(svg).flat()) {
    const { x, y, width, height } = spot;
    const across = Math.max(x - pointer.x, pointer.x - x - width, 0);
    const down = Math.max(y - pointer.y, pointer.y - y - height, 0);
    const distance = Math.hypot(across, down) + (width || height ? PREFERENCE_FOR_POINTS : 0);
    if (distance <= best.distance) best = { spot, distance };
  }
  return best.spot;
}

function point({ target, clientX, clientY }: PointerEvent): void {
  const svg = target instanceof Element ? target.closest<SVGSVGElement>("svg[data-targets]") : null;
  const pointer = new DOMPoint(clientX, clientY);
  const spot = svg && nearest(svg, pointer);
  if (spot) show(spot, pointer);
  else hide();
}

for (const figure of document.querySelectorAll<HTMLElement>(".plot:has([data-targets])")) takeKeys(figure);
addEventListener("pointermove", point);
addEventListener("pointerdown", (event) => {
  leave();
  point(event);
});
addEventListener("scroll", followScroll, { capture: true, passive: true });
addEventListener("keydown", ({ key }) => key === "Escape" && hide());
// A finger leaves as it lifts, and its tip should stay.
document.documentElement.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && hide());
document.documentElement.classList.add("has-tips");
