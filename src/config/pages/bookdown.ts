// What the files beside an R Markdown document add to it. https://bookdown.org/yihui/bookdown/usage.html

import { join, posix } from "node:path";
import { isFile, namesIn, readText } from "../../core/files.ts";
import { hash } from "../../core/hash.ts";
import { isRecord } from "../../core/result.ts";
import { type Metadata, readMetadata, textsIn } from "./metadata.ts";
import type { CodeCell } from "./parts.ts";

/** With the prefix of each one's labels. */
export const THEOREMS: Record<string, string> = {
  theorem: "thm",
  lemma: "lem",
  corollary: "cor",
  proposition: "prp",
  conjecture: "cnj",
  definition: "def",
  example: "exm",
  exercise: "exr",
};

/** A theorem that is written as a chunk is prose, and this is its Markdown. */
export function theoremIn({ type, language, header = "", code }: CodeCell): string | undefined {
  const isTheorem = Object.hasOwn(THEOREMS, language) || ["proof", "remark", "solution"].includes(language);
  if (type !== "chunk" || !isTheorem) return undefined;
  const [, positional, named] = /^[ ,]*([\w-]+) *(?:,|$)|\blabel *= *["']([^"']+)/.exec(header) ?? [];
  const label = Object.hasOwn(THEOREMS, language) && (positional ?? named ?? hash(code).slice(0, 8));
  const name = /\bname *= *("[^"]*"|'[^']*')/.exec(header)?.[1];
  return `::: {.${language}${label ? ` #${label}` : ""}${name ? ` name=${name}` : ""}}\n${code}\n:::\n`;
}

/** bookdown joins a book's chapters to index.Rmd, and runs them as one. `files` are those that were read. */
export function bookdownProject(
  root: string,
  file: string,
  header: Metadata,
): { chapters: string[]; data: Metadata; files: string[] } {
  const files: string[] = [];
  function read(name: string): Metadata | undefined {
    const path = posix.join(file, "..", name);
    if (!/\.rmd$/i.test(file) || !isFile(join(root, path))) return undefined;
    files.push(path);
    return readMetadata(readText(root, path), path);
  }
  const output = header.output ? undefined : read("_output.yml");
  const isIndex = /(^|\/)index\.rmd$/i.test(file);
  const book = isIndex ? read("_bookdown.yml") : undefined;
  const isBook = book !== undefined || (isIndex && header.site === "bookdown::bookdown_site");
  const beside = (): string[] => namesIn(join(root, file, ".."), /^(?!_|readme\.).*\.rmd$/i);
  // The list may be given for each format.
  const listed = textsIn(isRecord(book?.rmd_files) ? Object.values(book.rmd_files)[0] : book?.rmd_files);
  const names = isBook ? (listed.length > 0 ? listed : beside()) : [];
  const chapters = names.map((name) => posix.join(file, "..", name)).filter((path) => path !== file);
  return { chapters, data: output ? { output } : isBook ? { output: "bookdown::gitbook" } : {}, files };
}
