import { en } from "zod/locales";
import * as z from "zod/mini";
import { type Problem, throwIfAny } from "../core/errors.ts";
import { groupBy } from "../core/group.ts";
import { suggest } from "../core/suggest.ts";
import { type Locate, readYaml } from "./yaml-source.ts";

export type { Locate };

const TYPE_NAMES: Record<string, string> = {
  array: "a list, such as [a, b]",
  object: "a mapping, such as { key: value }",
  record: "a mapping, such as { key: value }",
  string: "text",
  number: "a number",
  int: "a whole number",
};

z.config(en());

/** A mapping that refuses unknown keys and suggests the nearest known one. */
export function mapping<Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    // Only the schema knows its keys, and `explain` sees only the issue.
    error: (issue) => {
      if (issue.code === "unrecognized_keys") Object.assign(issue, { knownKeys: Object.keys(shape) });
      return undefined;
    },
  });
}

export interface ParsedYaml<T> {
  data: T;
  /** The data again, with each number and boolean as the text that was typed. */
  written: T;
  /** The line and column of any key. */
  locate: Locate;
}

/** Parses and validates YAML. */
export function parseYaml<T>(text: string, file: string, schema: z.ZodMiniType<T>): ParsedYaml<T> {
  const { value, written, locate } = readYaml(text, file);
  const parsed = schema.safeParse(value, { reportInput: true });
  throwIfAny(parsed.error?.issues.flatMap((issue) => explain(issue, locate)) ?? []);
  return { data: parsed.data as T, written: written as T, locate };
}

/** As `parseYaml`, but without the keys at the top that are at fault, whose problems are given too. */
export function parseYamlByKey<T>(
  text: string,
  file: string,
  schema: z.ZodMiniType<T>,
): ParsedYaml<T> & { faults: Map<string, Problem[]> } {
  const { value, written, locate } = readYaml(text, file);
  const issues = schema.safeParse(value, { reportInput: true }).error?.issues ?? [];
  const explained = (own: z.core.$ZodIssue[]): Problem[] => own.flatMap((issue) => explain(issue, locate));
  throwIfAny(explained(issues.filter(({ path }) => path.length === 0)));
  const faults = new Map(
    [...groupBy(issues, ({ path }) => String(path[0]))].map(([key, own]) => [key, explained(own)]),
  );
  const rest = Object.fromEntries(Object.entries(value as object).filter(([key]) => !faults.has(key)));
  return { data: schema.parse(rest), written: written as T, locate, faults };
}

function explain(issue: z.core.$ZodIssue, locate: Locate): Problem[] {
  const place = locate(...issue.path);
  const name = issue.path.length > 0 ? `"${issue.path.join(".")}"` : "The file";
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.map((key) => ({
        place: locate(...issue.path, key),
        cause: `Unknown key "${key}".`,
        remedy: suggest(key, (issue as { knownKeys?: string[] }).knownKeys ?? []),
      }));
    case "invalid_type": {
      const type = TYPE_NAMES[issue.expected] ?? issue.expected;
      return [{ place, cause: `${name} ${issue.input === undefined ? "is missing; it " : ""}must be ${type}.` }];
    }
    case "invalid_key":
      return [{ place, cause: `${name}: ${issue.issues[0].message}` }];
    case "invalid_union": {
      // The branch that got past the type check is the one that the user meant.
      const meant = issue.errors.find(([first]) => first.code !== "invalid_type" || first.path.length > 0);
      if (meant) return meant.flatMap((inner) => explain({ ...inner, path: [...issue.path, ...inner.path] }, locate));
    }
  }
  return [{ place, cause: `${name}: ${issue.message}` }];
}
