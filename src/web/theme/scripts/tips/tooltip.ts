// The page's one tip, and the outline round what it describes.
import type { Spot } from "./spots.ts";

const GAP = 12;

const [tip, outline] = ["plot-tip", "plot-outline"].map((className) =>
  Object.assign(document.createElement("div"), { className, hidden: true }),
);
tip.setAttribute("role", "tooltip");

function line([label, text]: [string, string]): HTMLElement {
  const row = document.createElement("div");
  if (label) row.append(Object.assign(document.createElement("b"), { textContent: label }), " ");
  row.append(text);
  return row;
}

export function hide(): void {
  tip.hidden = true;
  outline.hidden = true;
}

/** Without a `pointer`, the spot was reached by keyboard. */
export function show(spot: Spot, pointer?: DOMPoint): void {
  if (!tip.isConnected) document.body.append(outline, tip);
  tip.ariaLive = pointer ? "off" : "polite";
  tip.classList.toggle("by-keys", !pointer);
  tip.hidden = false;
  outline.hidden = false;
  tip.replaceChildren(...spot.lines().flatMap((each) => (each[1] ? line(each) : [])));

  const toScreen = spot.svg.getScreenCTM() as DOMMatrix;
  const corner = new DOMPoint(spot.x, spot.y).matrixTransform(toScreen);
  const box = { left: corner.x, top: corner.y, width: spot.width * toScreen.a, height: spot.height * toScreen.d };
  for (const [name, value] of Object.entries(box)) outline.style.setProperty(name, `${value}px`);
  outline.classList.toggle("point", !spot.width && !spot.height);
  // Above the pointer, where a finger does not hide it, and within the window.
  const { x, y } = pointer ?? { x: box.left + box.width / 2, y: box.top };
  const left = Math.min(x - tip.offsetWidth / 2, document.documentElement.clientWidth - tip.offsetWidth - 4);
  const above = Math.min(y, spot.height ? y : box.top) - tip.offsetHeight - GAP;
  tip.style.left = `${Math.max(4, left)}px`;
  tip.style.top = `${above < 0 ? y + 2 * GAP : above}px`;
}
