import { Address } from "./address.ts";
import { Background } from "./background.ts";
import { type Control, labelOf } from "./elements.ts";

export type Values = Record<string, string>;

/** One form of the explorer, and what it shows. */
export interface Tool {
  /** Fits the form to the choices made, and names the controls that apply to them. */
  arrange(values: Values, form: HTMLFormElement): string[];
  /** What is wrong with values that each field accepts by itself: the control's name, and the remedy. */
  check(values: Values): [name: string, remedy: string] | undefined;
  /** A sentence that sums up the result, and a function that draws the rest at a given width. */
  compute(values: Values, background: Background): Promise<{ summary: string; draw(width: number): Node[] }>;
}

const TYPING_PAUSE = 150;

/** Brings a form to life: its state comes from the address and goes back there, and its result follows it. */
export function mount(id: string, tool: Tool): void {
  const root = document.getElementById(id) as HTMLElement;
  const form = root.querySelector("form") as HTMLFormElement;
  const status = root.querySelector(".status") as HTMLElement;
  const result = root.querySelector(".result") as HTMLElement;
  const controls = [...form.elements] as Control[];
  const read = (): Values => Object.fromEntries(controls.map(({ name, value }) => [name, value]));
  const address = new Address(controls);
  const background = new Background();
  let draw = (_width: number): Node[] => [];
  let drawnWidth = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function redraw(): void {
    drawnWidth = result.clientWidth;
    result.replaceChildren(...draw(drawnWidth));
  }

  function say(state: "busy" | "done" | "failed", text: string): void {
    root.dataset.state = state;
    status.textContent = text;
    result.ariaBusy = String(state === "busy");
  }

  function fieldFault(): string | undefined {
    const invalid = controls.find(({ disabled, validity }) => !disabled && !validity.valid);
    if (invalid) return `${labelOf(invalid)}: ${invalid.validationMessage}`;
    const [name, remedy] = tool.check(read()) ?? [];
    return name && `${labelOf(form.elements.namedItem(name) as Control)}: ${remedy}`;
  }

  async function update(): Promise<void> {
    try {
      const fault = address.fault() ?? fieldFault();
      if (fault) throw new Error(fault);
      const found = await tool.compute(read(), background);
      draw = found.draw;
      say("done", [address.unused(), found.summary].join(" ").trim());
    } catch (error) {
      draw = () => [];
      say("failed", (error as Error).message);
    }
    redraw();
  }

  function changed(): void {
    background.cancel();
    const applicable = tool.arrange(read(), form);
    for (const control of controls) control.disabled = !applicable.includes(control.name);
    say("busy", "Computing…");
    clearTimeout(timer);
    timer = setTimeout(update, TYPING_PAUSE);
  }

  function followAddress(): void {
    address.restore();
    changed();
  }

  root.hidden = false;
  form.addEventListener("input", ({ target }) => {
    changed();
    address.save(target as Control);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("resize", () => result.clientWidth !== drawnWidth && redraw());
  addEventListener("popstate", followAddress);
  // A page that comes back from the browser's cache has its fields reset, since they are not autocompleted.
  addEventListener("pageshow", ({ persisted }) => persisted && setTimeout(followAddress));
  followAddress();
}
