// Shows the values of the mark that the reader points at or touches.
import type { TipTarget, TipTexts } from "../../../displays/figure/value.ts";

/** How far from a mark still counts as pointing at it, in the drawing's pixels. */
const FARTHEST_POINTER = 30;
/** A dot on a bar or an interval wins over it from this near. */
const PREFERENCE_FOR_POINTS = 6;
const GAP = 12;

const parsed = new WeakMap<Element, unknown>();
const [tip, outline] = ["plot-tip", "plot-outline"].map((className) =>
  Object.assign(document.createElement("div"), { className, hidden: true }),
);
tip.setAttribute("role", "tooltip");

/** Read on first use, since most figures are never pointed at. */
function data<T>(element: Element, name: string): T {
  if (!parsed.has(element)) parsed.set(element, JSON.parse(element.getAttribute(`data-${name}`) as string));
  return parsed.get(element) as T;
}

/** Of marks that are equally near, the one drawn last lies on top. */
function nearest(targets: TipTarget[], pointer: DOMPoint): TipTarget | undefined {
  let best: { target?: TipTarget; distance: number } = { distance: FARTHEST_POINTER };
  for (const target of targets) {
    const [, x, y, width = 0, height = 0] = target;
    const [across, down] = [
      Math.max(x - pointer.x, pointer.x - x - width, 0),
      Math.max(y - pointer.y, pointer.y - y - height, 0),
    ];
    const distance = Math.hypot(across, down) + (width || height ? PREFERENCE_FOR_POINTS : 0);
    if (distance <= best.distance) best = { target, distance };
  }
  return best.target;
}

function line(label: string, text: string): HTMLElement {
  const row = document.createElement("div");
  if (label) row.append(Object.assign(document.createElement("b"), { textContent: label }), " ");
  row.append(text);
  return row;
}

function hide(): void {
  tip.hidden = true;
  outline.hidden = true;
}

function show({ target: element, clientX, clientY }: PointerEvent): void {
  const svg = element instanceof Element ? element.closest<SVGSVGElement>("svg[data-targets]") : null;
  const toScreen = svg?.getScreenCTM();
  const target =
    svg &&
    toScreen &&
    nearest(data(svg, "targets"), new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse()));
  if (!target) return void hide();

  const [entry, x, y, width = 0, height = 0] = target;
  const { labels, values } = data<TipTexts>(svg.closest("[data-tips]") as Element, "tips");
  const [kind, ...texts] = values[entry];
  tip.replaceChildren(...texts.flatMap((text, index) => (text ? [line(labels[kind][index], text)] : [])));
  if (!tip.isConnected) document.body.append(outline, tip);
  tip.hidden = false;
  outline.hidden = false;

  const corner = new DOMPoint(x, y).matrixTransform(toScreen);
  const box = { left: corner.x, top: corner.y, width: width * toScreen.a, height: height * toScreen.d };
  for (const [name, value] of Object.entries(box)) outline.style.setProperty(name, `${value}px`);
  outline.classList.toggle("point", target.length === 3);
  // Above the pointer, where a finger does not hide it, and within the window.
  const left = Math.min(clientX - tip.offsetWidth / 2, document.documentElement.clientWidth - tip.offsetWidth - 4);
  const above = Math.min(clientY, height ? clientY : box.top) - tip.offsetHeight - GAP;
  tip.style.left = `${Math.max(4, left)}px`;
  tip.style.top = `${above < 0 ? clientY + 2 * GAP : above}px`;
}

addEventListener("pointermove", show);
addEventListener("pointerdown", show);
addEventListener("scroll", hide, { capture: true, passive: true });
addEventListener("keydown", ({ key }) => key === "Escape" && hide());
// A finger leaves as it lifts, and its tip should stay.
document.documentElement.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && hide());
document.documentElement.classList.add("has-tips");
