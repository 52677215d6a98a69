// Writing Markdown's attributes and blocks from a chunk's options.
import type { ChunkResult } from "../../runner/pages/result.ts";

export type Options = ChunkResult["options"];
export type Attributes = Record<string, unknown>;

/** An option may be one text for all outputs, or a list with one for each. */
export function nth(option: unknown, at: number): string | undefined {
  const all = [option].flat();
  const value = all[at % all.length];
  return typeof value === "string" || typeof value === "number" ? String(value).replace(/\s+/g, " ") : undefined;
}

export function attributesAmong(options: Options, keys: string[]): Attributes {
  const spelled = (value: unknown): unknown => (Array.isArray(value) ? JSON.stringify(value) : value);
  return Object.fromEntries(keys.flatMap((key) => (key in options ? [[key, spelled(options[key])]] : [])));
}

export function attributeList(attributes: Attributes): string {
  const given = Object.entries(attributes).filter(([, value]) => value !== undefined && value !== false);
  const items = given.map(([name, value]) => `${name}="${String(value).replace(/(?<!\\)"/g, '\\"')}"`);
  return items.length > 0 ? `{${items.join(" ")}}` : "";
}

export function block(attributes: Attributes, body: string): string {
  return `::: ${attributeList(attributes)}\n${body}\n\n:::`;
}
