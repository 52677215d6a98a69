// A form's state in the page's address, so that a link shares it.
import { type Control, labelOf } from "./elements.ts";

export class Address {
  readonly #controls: Control[];
  readonly #defaults: Map<Control, string>;
  /** What the address gives for a control that cannot hold it. It stays there until that control is edited. */
  readonly #refused = new Map<Control, string>();

  constructor(controls: Control[]) {
    this.#controls = controls;
    this.#defaults = new Map(controls.map((control) => [control, control.value]));
  }

  /** Sets the controls from the address. One that gives the size of an arm need not also say that there are arms. */
  restore(): void {
    const query = new URLSearchParams(location.search);
    for (const { dataset } of this.#given()) {
      for (const [name, value] of new URLSearchParams(dataset.implies)) if (!query.has(name)) query.set(name, value);
    }
    this.#refused.clear();
    for (const [control, usual] of this.#defaults) {
      const given = query.get(control.name) ?? usual;
      // A number field empties itself of other text, and a list of an option that it lacks.
      control.value = given;
      if (control.value !== given) this.#refused.set(control, given);
    }
  }

  /** Records an edit. The other form's part of the address is left as it is. */
  save(edited: Control): void {
    this.#refused.delete(edited);
    const url = new URL(location.href);
    for (const control of this.#controls.filter((each) => !this.#refused.has(each))) {
      if (control.disabled || control.value === this.#defaults.get(control)) url.searchParams.delete(control.name);
      else url.searchParams.set(control.name, control.value);
    }
    history.replaceState(null, "", url);
  }

  /** What the address gives in vain, if anything. */
  unused(): string | undefined {
    const labels = this.#given().flatMap((control) => (control.disabled ? `“${labelOf(control)}”` : []));
    return labels.length > 0
      ? `The address also gives ${labels.join(", ")}, which these choices do not use.`
      : undefined;
  }

  #given(): Control[] {
    const query = new URLSearchParams(location.search);
    return this.#controls.filter(({ name }) => query.has(name));
  }

  /** Why the form cannot follow the address, if it cannot. */
  fault(): string | undefined {
    const [control, given] = [...this.#refused].find(([{ disabled }]) => !disabled) ?? [];
    if (!control) return undefined;
    const remedy = control instanceof HTMLSelectElement ? "not in the list. Choose one" : "not a number. Type one";
    return `${labelOf(control)}: the address gives “${given}”, which is ${remedy} above.`;
  }
}
