// Doubled braces: computed values, and Quarto's shortcodes.
import type { MarkdownIt } from "markdown-it";
import type { Block } from "../tree.ts";
import { type BlockMatch, blockRule, type Lines, patternRule, type Reader } from "./reader.ts";

export const VALUE = /\{\{([^{}]*)\}\}/y;
export const SHORTCODE = /^\s*\{\{<\s*(\w+)\s*(.*?)\s*>\}\}\s*$/;

const USAGE =
  "Write {{ experiment.field | format }}. On a line of its own may stand {{< include FILE >}}, " +
  "{{< claims prefix >}} or {{< pagebreak >}}.";

export function values(md: MarkdownIt): void {
  blockRule(md, { before: "lheading", interrupts: true }, shortcode);
  patternRule(md, "{", VALUE, ([whole, inside], reader, line) => {
    const [path, format, ...extra] = inside.split(/\\?\|/).map((part) => part.trim());
    if (inside.startsWith("<") || !path || extra.length > 0) {
      return reader.refuse(line, `${whole} is not an inline value.`, USAGE);
    }
    return { type: "value", path, format, place: reader.placeOf(line), content: [] };
  });
  patternRule(md, "{", /\{\{ *[\w-]+\./y, (_, reader, line) =>
    reader.refuse(line, "This {{ is never closed.", "Close it with }}, or write \\{{."),
  );
}

function shortcode(lines: Lines): BlockMatch | undefined {
  const match = SHORTCODE.exec(lines.at(0) ?? "");
  return match ? { length: 1, build: (reader, line) => buildShortcode(match, reader, line) } : undefined;
}

export function buildShortcode([, name, written]: string[], reader: Reader, line: number): Block[] {
  const place = reader.placeOf(line);
  const argument = written.replace(/^(["'])(.*)\1$/, "$2");
  if (name === "pagebreak") return [{ type: "pageBreak", place }];
  if (name === "include" || name === "claims") return [{ type: "shortcode", name, argument, place }];
  return reader.refuse(line, `recount has no shortcode "${name}".`, USAGE);
}
