// Pandoc's document model, as its JSON spells it: https://hackage.haskell.org/package/pandoc-types

export interface Element {
  t: string;
  // biome-ignore lint/suspicious/noExplicitAny: its shape depends on `t`.
  c?: any;
}

export type Attributes = [id: string, classes: string[], pairs: [string, string][]];
export type Metadata = Record<string, Element>;

export function documentJson(meta: Metadata, blocks: Element[]): string {
  return JSON.stringify({ "pandoc-api-version": [1, 23, 1], meta, blocks });
}

export function element(t: string, c?: unknown): Element {
  return { t, c };
}

export function attributes(id: string = "", classes: string[] = [], pairs: Record<string, string> = {}): Attributes {
  return [id, classes, Object.entries(pairs)];
}

export function words(text: string): Element[] {
  return (text.match(/[ \t\r\n]+|[^ \t\r\n]+/g) ?? []).map((word) =>
    /^[ \t\r\n]/.test(word) ? element("Space") : element("Str", word),
  );
}

/** The text of elements or of a metadata value, without its markup. */
export function stringify(value: unknown): string {
  if (Array.isArray(value)) return value.map(stringify).join("");
  const { t, c } = (value ?? {}) as Element;
  if (t === "Str" || t === "MetaString") return c;
  if (t === "Space" || t === "SoftBreak" || t === "LineBreak") return " ";
  if (t === "Code" || t === "Math") return c[1];
  return c === undefined ? "" : stringify(c);
}

/** Leaves out what is undefined, so that a template's `$if()$` is false for it. */
export function metadata(fields: object): Metadata {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([name, value]) => [name, metaValue(value)]));
}

function metaValue(value: unknown): Element {
  if (Array.isArray(value)) return element("MetaList", value.map(metaValue));
  if (typeof value === "boolean") return element("MetaBool", value);
  if (typeof value !== "object") return element("MetaString", String(value));
  return (value as Element).t?.startsWith("Meta") ? (value as Element) : element("MetaMap", metadata(value as object));
}

/** The elements of one type, at any depth. */
export function findElements(value: unknown, type: string): Element[] {
  if (typeof value !== "object" || value === null) return [];
  if ((value as Element).t === type) return [value as Element];
  return Object.values(value).flatMap((part) => findElements(part, type));
}
