import { Background } from "./background.ts";

type Control = HTMLInputElement | HTMLSelectElement;
export type Values = Record<string, string>;

/** One form of the explorer, and what it shows. */
export interface Tool {
  /** Fits the form to the choices made, and names the controls that apply to them. */
  arrange(values: Values, form: HTMLFormElement): string[];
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
  const defaults = read();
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

  async function update(): Promise<void> {
    const shown = controls.filter(({ disabled }) => !disabled);
    save(
      controls,
      shown.filter(({ name, value }) => value !== defaults[name]),
    );
    try {
      const invalid = shown.find(({ validity }) => !validity.valid);
      if (invalid) throw new Error(`${invalid.closest("label")?.textContent.trim()}: ${invalid.validationMessage}`);
      const found = await tool.compute(read(), background);
      draw = found.draw;
      say("done", found.summary);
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

  restore(controls);
  root.hidden = false;
  form.addEventListener("input", changed);
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("resize", () => result.clientWidth !== drawnWidth && redraw());
  changed();
}

function restore(controls: Control[]): void {
  const query = new URLSearchParams(location.search);
  for (const control of controls) {
    control.value = query.get(control.name) ?? control.value;
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = 0;
  }
}

/** Leaves the other form's part of the address as it is. */
function save(controls: Control[], changed: Control[]): void {
  const url = new URL(location.href);
  for (const { name } of controls) url.searchParams.delete(name);
  for (const { name, value } of changed) url.searchParams.set(name, value);
  history.replaceState(null, "", url);
}
