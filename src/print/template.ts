import { dirname, extname, join, posix, resolve } from "node:path";
import type { NamedFile } from "../config/print.ts";
import { isFile, namesIn, readBytes, readText } from "../core/files.ts";
import type { PandocJob } from "../formats/pandoc/pandoc.ts";

const PARTIAL = /\$\{?(?:[\w.-]+:)?([\w.-]+)\(\)/g;
const TYPST_IMPORT = /\b(?:import|include) +"([^"]+\.typ)"/g;

/** The text of a template, and then that of each partial that it calls and file that it imports, by their paths from the root. */
export function templateTexts(root: string, { file, place }: NamedFile): Map<string, string> {
  const texts = new Map([[file, readText(root, file, place)]]);
  for (const [caller, text] of texts) {
    for (const [, called] of [...text.matchAll(PARTIAL), ...text.matchAll(TYPST_IMPORT)]) {
      const folder = called.startsWith("/") ? "." : posix.dirname(caller);
      const path = posix.join(folder, extname(called) ? called : called + extname(file));
      if (!texts.has(path) && isFile(resolve(root, path))) texts.set(path, readText(root, path));
    }
  }
  return texts;
}

/** What gives Pandoc a template. */
export function pandocTemplate(root: string, template: NamedFile): Pick<PandocJob, "files"> & { name: string } {
  const name = `own${extname(template.file)}`;
  const nameOf = (path: string): string => (path === template.file ? name : posix.basename(path));
  const files = [...templateTexts(root, template)].map(([path, text]) => [nameOf(path), text]);
  return { name, files: Object.fromEntries(files) };
}

/** The class, packages and bibliography style that a journal hands out with its template. */
export function classFiles(root: string, { file }: NamedFile): [string, Buffer][] {
  const folder = dirname(resolve(root, file));
  const names = namesIn(folder, /^[\w.-]+\.(cls|clo|sty|bst)$/);
  return names.map((name) => [name, readBytes(join(folder, name))]);
}
