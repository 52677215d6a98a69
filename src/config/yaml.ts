import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Scalar, visit, type YAMLMap } from "yaml";
import { en } from "zod/locales";
import * as z from "zod/mini";
import { type Place, type Problem, throwIfAny, UserError } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";

export type Locate = (...path: PropertyKey[]) => Place;

const TYPE_NAMES: Record<string, string> = {
  array: "a list, such as [a, b]",
  object: "a mapping, such as { key: value }",
  record: "a mapping, such as { key: value }",
  string: "text",
  number: "a number",
  int: "a whole number",
};

const PROSE_KEYS = ["alt", "label", "title", "source", "says", "observes", "rule", "assumes", "unchecked", "part"];

z.config(en());

/** A mapping that refuses unknown keys and suggests the nearest known one. */
export function mapping<Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, {
    error: (issue) => (issue.code === "unrecognized_keys" ? Object.keys(shape).join() : undefined),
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
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, resolveKnownTags: false });
  const placeOf = (offset: number): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line, column: col };
  };
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    throw new UserError({
      place: placeOf(fault.pos[0]),
      cause: `${fault.message}.`,
      remedy: 'Indent with spaces, give each key once, and put quotes around text that holds ": " or starts with "[".',
    });
  }

  visit(document, { Map: (_, map) => rejoinSentences(map, text) });

  const locate: Locate = (...path) => {
    let node: unknown = document.contents;
    let offset = 0;
    for (const step of path) {
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      const marker = pair?.key ?? node;
      if (isNode(marker) && marker.range) offset = marker.range[0];
    }
    return placeOf(offset);
  };

  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: 10_000 });
  } catch (error) {
    throw new UserError({ place: { file }, cause: `${(error as Error).message}.` });
  }
  const parsed = schema.safeParse(value ?? {}, { reportInput: true });
  throwIfAny(parsed.error?.issues.flatMap((issue) => explain(issue, locate)) ?? []);
  visit(document, {
    Scalar(role, node) {
      if (role !== "key" && ["number", "boolean"].includes(typeof node.value)) node.value = node.source;
    },
  });
  return { data: parsed.data as T, written: document.toJS({ maxAliasCount: -1 }) ?? {}, locate };
}

/** In `{ alt: Ten trials, most below 1. }` YAML ends the text at the comma, and takes the rest for a key. */
function rejoinSentences(map: YAMLMap, text: string): void {
  if (!map.flow) return;
  let sentence: Scalar | undefined;
  map.items = map.items.filter(({ key, value }) => {
    if (sentence?.range && value === null && isScalar(key) && key.range) {
      sentence.value = text.slice(sentence.range[0], key.range[1]).replace(/\s*\n\s*/g, " ");
      return false;
    }
    const isProse = isScalar(key) && PROSE_KEYS.includes(String(key.value));
    sentence = isProse && isScalar(value) && value.type === "PLAIN" ? value : undefined;
    return true;
  });
}

function explain(issue: z.core.$ZodIssue, locate: Locate): Problem[] {
  const place = locate(...issue.path);
  const name = issue.path.length > 0 ? `"${issue.path.join(".")}"` : "The file";
  switch (issue.code) {
    case "unrecognized_keys":
      return issue.keys.map((key) => ({
        place: locate(...issue.path, key),
        cause: `Unknown key "${key}".`,
        remedy: suggest(key, issue.message.split(",")),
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
