// Doubled braces: computed values, and Quarto's shortcodes.

import type { MarkdownIt } from "markdown-it";
import { splitAtBars } from "../../runner/value-path.ts";
import { paragraph } from "../nodes.ts";
import type { Block, Inline } from "../tree.ts";
import { asTyped, type BlockMatch, blockRule, type Lines, patternRule, type Reader, readWithin } from "./reader.ts";

export const VALUE = /\{\{([^{}]*)\}\}/y;
export const META = /\{\{<\s*meta\s+(\S+?)\s*>\}\}/y;
const SHORTCODE = /^\s*\{\{<\s*([\w-]+)\s*(.*?)\s*>\}\}\s*$/;

const USAGE =
  "Write {{ experiment.field | format }} or {{< meta key >}}. On a line of its own may stand {{< include FILE >}}, " +
  "{{< claims prefix >}}, {{< editors-report >}} or {{< pagebreak >}}.";

export function values(md: MarkdownIt): void {
  blockRule(md, { before: "lheading", interrupts: true }, shortcode);
  patternRule(md, "{", META, meta);
  patternRule(md, "{", /\{\{\{<.*?>\}\}\}/y, ([escaped]) => ({ type: "text", text: escaped.slice(1, -1) }));
  patternRule(md, "{", VALUE, ([whole, inside], reader, line) => {
    const [path, format, ...extra] = splitAtBars(inside);
    if (inside.startsWith("<") || !path || extra.length > 0) {
      return asTyped(reader, line, whole, `${whole} is not an inline value.`, USAGE);
    }
    return { type: "value", path, format, place: reader.placeOf(line), content: [] };
  });
  patternRule(md, "{", /\{\{ *[\w-]+[.[]/y, (_, reader, line) =>
    reader.refuse(line, "This {{ is never closed.", "Close it with }}, or write \\{{."),
  );
}

function meta([, path]: string[], reader: Reader, line: number): Inline[] {
  const text = reader.meta?.(path);
  if (text === undefined) {
    return reader.refuse(
      line,
      `This file's front matter has no text at "${path}".`,
      "Add it there, or correct the key.",
    );
  }
  if (/^date/.test(path) && /^(today|now|last-modified)$/.test(text)) {
    return reader.refuse(line, `The date "${text}" is filled in only under the title.`, "Write the date out.");
  }
  return readWithin(reader, "span", line, () => reader.inlines({ text, line }));
}

function shortcode(lines: Lines): BlockMatch | undefined {
  const match = SHORTCODE.exec(lines.at(0) ?? "");
  return match && match[1] !== "meta"
    ? { length: 1, build: (reader, line) => buildShortcode(match, reader, line) }
    : undefined;
}

function buildShortcode([whole, name, written]: string[], reader: Reader, line: number): Block[] {
  const place = reader.placeOf(line);
  const argument = written.replace(/^(["'])(.*)\1$/, "$2");
  if (name === "pagebreak") return [{ type: "pageBreak", place }];
  if (name === "include" || name === "claims" || name === "editors-report")
    return [{ type: "shortcode", name, argument, place }];
  return [paragraph(asTyped(reader, line, whole.trim(), `recount has no shortcode "${name}".`, USAGE))];
}
