// What a page's driver is given: the code and its options, and none of the prose.

import { posix } from "node:path";
import { hash } from "../../core/hash.ts";
import { codeFence } from "../../core/text.ts";
import { pathFrom } from "../path-pattern.ts";
import { readMetadata } from "./metadata.ts";
import { splitOptions } from "./parts.ts";
import { type CodePage, cellsOf, type NamedCell } from "./read-page.ts";

/** The same for two versions of a page unless its code must run again. */
export function programOf({ page, workFolder }: { page: CodePage; workFolder: string }): string {
  const { dir, base, name } = posix.parse(page.file);
  const { engine, language, kernel, dialect, format, chunkOptions, knitOptions, params, metadata, numbersCaptions } =
    page.settings;
  const shared = {
    input: base,
    figures: `${name}_files/figure-html/`,
    folder: pathFrom(dir, workFolder),
    chunkOptions,
    environment: page.settings.environment,
  };
  if (engine === "jupyter") return JSON.stringify({ ...shared, language, kernel, cells: forKernel(page) });
  const settings = { ...shared, dialect, format, knitOptions, params, metadata, numbersCaptions };
  return JSON.stringify({ ...settings, cells: forKnitr(cellsOf(page), JSON.stringify(settings)) });
}

/** `upTo` stands for a cell with all the code above it. */
function forKnitr(cells: NamedCell[], settings: string): object[] {
  let upTo = hash(settings);
  return cells.map(({ id, type, language, header = "", code, isLiteral, folder = "" }) => {
    const inline = isLiteral ? `getOption("recount")$literally({${code}\n})` : code;
    const text = type === "inline" ? `\`r ${inline}\`` : `\n${codeFence(code, `{${language}${header}}`)}\n`;
    upTo = hash(upTo + folder + text);
    return { id, type, text, folder, upTo };
  });
}

function forKernel(page: CodePage): object[] {
  return cellsOf(page).map((cell) => {
    const { id, type, code, place } = cell;
    if (type === "inline") return { id, type, code: code.trim(), options: {} };
    const { yaml, body } = splitOptions(cell);
    return { id, type, code: body, options: { ...cell.options, ...readMetadata(yaml, place.file, place.line) } };
  });
}
