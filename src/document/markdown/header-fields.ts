// What the readers of a page's front matter share.

import * as z from "zod/mini";
import { asFlag } from "../../config/pages/metadata.ts";
import type { Locate } from "../../config/yaml.ts";
import type { Place, Problem } from "../../core/errors.ts";
import { nearest, suggest } from "../../core/suggest.ts";
import type { Macro } from "../../formats/tex/macros.ts";
import type { Block, Inline } from "../tree.ts";

/** A warning that a key has no effect names the key, and is dropped if a condition in another file tests it. */
export type HeaderWarning = Problem & { key?: string };

/** Reads Markdown that was written at a place in a page's header. */
export interface HeaderReader {
  blocks(text: string, place: Place): Block[];
  inlines(text: string, place: Place): Inline[];
  /** Whether the page shows this key by `{{< meta >}}`. */
  isQuoted(key: string): boolean;
  problems: Problem[];
  warnings: HeaderWarning[];
  macros: Macro[];
}

export const phrase = z.pipe(z.union([z.string(), z.number()], "Give text."), z.transform(String));

export const flag = z.pipe(z.transform(asFlag), z.boolean());

/** Titles and names are often broken into lines that each start with a bar. */
export function barsAsLineBreaks(text: string): string {
  const lines = text.trim().split("\n");
  if (!lines[0].startsWith("|")) return text.trim();
  return lines.flatMap((line) => line.replace(/^\|/, "").trim() || []).join("\\\n");
}

/** One item, or a list of them. */
export function several<Item>(item: z.ZodMiniType<Item>): z.ZodMiniType<Item[]> {
  return z.pipe(
    z.transform((given: unknown) => [given].flat()),
    z.array(item),
  );
}

/** A key that belongs to another tool is no reason to stop, but its author should know that it does nothing. */
export function reportUnused(given: object, known: string[], locate: Locate, warnings: HeaderWarning[]): void {
  for (const key of Object.keys(given).filter((name) => !known.includes(name))) {
    // Any short key is near some other.
    const remedy = key.length > 4 && nearest(key, known) ? suggest(key, known) : undefined;
    warnings.push({ key, place: locate(key), cause: `"${key}" has no effect in recount.`, remedy });
  }
}
