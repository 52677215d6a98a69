import type { Step } from "../config/step.ts";
import { UserError } from "../core/errors.ts";
import { decodeResult } from "../core/result.ts";
import { suggest } from "../core/suggest.ts";
import type { Outcomes } from "../runner/outcome.ts";

const VALUE_PATH = /^([\w-]+)(\[[^\]]*=[^\]]*\])?((?:\.[^.]+)*)$/;

/** The computed results, as pages read them. Where a step has failed, there is none. */
export class Results {
  readonly outcomes: Outcomes;
  readonly #decoded = new Map<string, unknown>();

  constructor(outcomes: Outcomes) {
    this.outcomes = outcomes;
  }

  /** The result of a step, or of one of its tasks. */
  get<T>(id: string, taskName: string = id): T | undefined {
    if (!this.#decoded.has(taskName)) {
      const outcome = this.outcomes.get(id);
      const { result } = (taskName === id ? outcome : outcome?.tasks.find(({ name }) => name === taskName)) ?? {};
      this.#decoded.set(taskName, result && decodeResult(result.text));
    }
    return this.#decoded.get(taskName) as T | undefined;
  }

  /** Follows a path such as `summary.rows.0.c` or `by-size[n=5].best`. */
  lookUp(path: string): { step: Step; value: number | string | boolean } | undefined {
    const refuse = (cause: string, remedy: string): never => {
      throw new UserError({ cause: `{{ ${path} }} ${cause}.`, remedy });
    };
    const [, id, combination = "", fields] =
      VALUE_PATH.exec(path) ?? refuse("is not an inline value", "Write a path such as summary.rows.0.c.");
    const outcome = this.outcomes.get(id);
    if (!outcome) {
      const names = [...this.outcomes.values()].flatMap(({ step }) => (step.kind === "experiment" ? step.id : []));
      return refuse(`names no experiment`, suggest(id, names));
    }
    if (!outcome.result) return undefined;
    let value = this.get(id, id + combination);
    if (value === undefined)
      refuse(
        "names no task",
        suggest(
          id + combination,
          outcome.tasks.map(({ name }) => name),
        ),
      );
    for (const field of fields.split(".").slice(1)) {
      const holder = typeof value === "object" && value !== null ? value : {};
      if (!Object.hasOwn(holder, field)) refuse(`has no "${field}"`, suggest(field, Object.keys(holder)));
      value = Reflect.get(holder, field);
    }
    if (value === null || Number.isNaN(value)) refuse(`is ${value}`, "Correct the experiment, or cite another value.");
    if (typeof value === "object")
      refuse("is not a single value", `Go on to a field, as in ${path}.${Object.keys(value ?? {})[0] ?? "length"}`);
    return { step: outcome.step, value: value as number | string | boolean };
  }
}
