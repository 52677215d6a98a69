import { dirname, extname, join, resolve } from "node:path";
import type { NamedFile } from "../config/print.ts";
import { isFile, namesIn, readBytes, readText } from "../core/files.ts";
import type { PandocJob } from "../formats/pandoc/pandoc.ts";

const PARTIAL = /\$\{?(?:[\w.-]+:)?([\w.-]+)\(\)/g;

/** What gives Pandoc a template: its text, and that of the partials beside it that it calls. */
export function pandocTemplate(root: string, { file, place }: NamedFile): Pick<PandocJob, "files"> & { name: string } {
  const name = `own${extname(file)}`;
  const files = new Map([[name, readText(root, file, place)]]);
  for (const text of files.values()) {
    for (const [, called] of text.matchAll(PARTIAL)) {
      const partial = extname(called) ? called : called + extname(file);
      const path = join(dirname(file), partial);
      if (!files.has(partial) && isFile(resolve(root, path))) files.set(partial, readText(root, path));
    }
  }
  return { name, files: Object.fromEntries(files) };
}

/** The class, packages and bibliography style that a journal hands out with its template. */
export function classFiles(root: string, { file }: NamedFile): [string, Buffer][] {
  const folder = dirname(resolve(root, file));
  const names = namesIn(folder, /^[\w.-]+\.(cls|clo|sty|bst)$/);
  return names.map((name) => [name, readBytes(join(folder, name))]);
}
