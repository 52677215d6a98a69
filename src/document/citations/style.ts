import { posix, resolve } from "node:path";
import type { NamedFile } from "../../config/print.ts";
import { UserError } from "../../core/errors.ts";
import { isFile, readText } from "../../core/files.ts";

/** The text of a CSL style. Most journals' styles only point to another, which must then lie beside them. */
export function readCitationStyle(root: string, { file, place }: NamedFile): string {
  if (/https?:/.test(file)) {
    const remedy = "Save the style in the project, and give its path.";
    throw new UserError({ place, cause: "The citation style is on the web, and recount downloads nothing.", remedy });
  }
  const text = readText(root, file, place);
  const link = /<link\b[^>]*\brel=["']independent-parent["'][^>]*>/.exec(text)?.[0];
  const address = link && /\bhref=["']([^"']+)/.exec(link)?.[1];
  if (!address) return text;
  const parent = posix.join(posix.dirname(file), `${posix.basename(address, ".csl")}.csl`);
  if (parent !== file && isFile(resolve(root, parent))) return readText(root, parent);
  const remedy = `Save ${address} as ${parent}.`;
  throw new UserError({ place, cause: `${file} only points to another style, and recount downloads nothing.`, remedy });
}

/** Whether the style cites by "author-date", "numeric", "note" or otherwise. */
export function citationFormat(style: string): string {
  return /citation-format=["']([\w-]+)/.exec(style)?.[1] ?? "author-date";
}
