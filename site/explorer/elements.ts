import * as Plot from "@observablehq/plot";

export type Control = HTMLInputElement | HTMLSelectElement;

/** The words beside a control, without those of its options. */
export function labelOf(control: Control): string {
  return control.closest("label")?.firstChild?.textContent?.trim() ?? control.name;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** A table whose first row and first column are headings, and whose other cells are numbers. */
export function table(label: string, [header, ...rows]: string[][]): HTMLElement {
  const head = header.map((text, at) => element("th", { scope: "col", className: at > 0 ? "number" : "" }, text));
  const body = rows.map(([name, ...cells]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, name),
      ...cells.map((text) => element("td", { className: "number" }, text)),
    ),
  );
  const grid = element("table", {}, element("thead", {}, element("tr", {}, ...head)), element("tbody", {}, ...body));
  return element("div", { className: "scroll", tabIndex: 0, role: "group", ariaLabel: label }, grid);
}

/** Panels that a screen reader meets as one picture. */
export function chart(alt: string, panels: Plot.PlotOptions[]): HTMLElement {
  const drawn = panels.map((panel) => Plot.plot({ ...panel, style: { font: "12.5px var(--sans)" } }));
  for (const svg of drawn) {
    for (const group of svg.querySelectorAll("[aria-label]")) group.removeAttribute("aria-label");
  }
  return element("div", { className: "plot", role: "img", ariaLabel: alt }, ...drawn);
}
