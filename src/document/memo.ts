/** Keeps the latest value under each name, so that a preview redoes only what an edit has changed. */
export class Memo {
  readonly #kept = new Map<string, { inputs: unknown[]; value: unknown }>();

  /** `inputs` must hold all that `make` uses. They are compared by identity, so give text for anything rebuilt. */
  get<Value>(name: string, inputs: unknown[], make: () => Value): Value {
    const kept = this.#kept.get(name);
    if (kept?.inputs.length === inputs.length && inputs.every((input, index) => input === kept.inputs[index])) {
      return kept.value as Value;
    }
    const value = make();
    this.#kept.set(name, { inputs, value });
    return value;
  }

  latest<Value>(name: string): Value | undefined {
    return this.#kept.get(name)?.value as Value | undefined;
  }

  forget(name: string): void {
    this.#kept.delete(name);
  }
}

/** Text that stands for a value among a memo's inputs. It ignores places, so that a new line does not undo all below it. */
export function signatureOf(value: unknown): string {
  return JSON.stringify(value, (key, inner) => (key === "place" ? undefined : inner));
}
