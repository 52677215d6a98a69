// Finds the entries of a project's bibliographies. Only those that are cited are ever parsed, by Pandoc.
import type { NamedFile } from "../../config/print.ts";
import { collect, type Place, type Problem, UserError } from "../../core/errors.ts";
import { readText } from "../../core/files.ts";

export interface BibliographyEntry {
  key: string;
  place: Required<Pick<Place, "file" | "line">>;
  format: "biblatex" | "csljson";
  text: string;
}

export interface Library {
  /** A key has several entries if the files repeat it. */
  entries: Map<string, BibliographyEntry[]>;
  /** BibTeX's @string and @preamble, which any entry may use. */
  definitions: BibliographyEntry[];
}

/** It has its `text` if a step wrote it. */
export type Bibliography = NamedFile & { text?: string };

const BIBTEX_FILE = /\.bib(la)?(tex)?$/i;
const ENTRY_START = /@[ \t]*([a-z]+)\s*([{(])/gi;

export function readLibrary(root: string, files: Bibliography[], problems: Problem[]): Library {
  const library: Library = { entries: new Map(), definitions: [] };
  for (const bibliography of new Map(files.map((each) => [each.file, each])).values()) {
    for (const entry of collect(problems, () => readEntries(root, bibliography)) ?? []) {
      if (entry.key) library.entries.set(entry.key, [...(library.entries.get(entry.key) ?? []), entry]);
      else library.definitions.push(entry);
    }
  }
  return library;
}

function readEntries(root: string, { file, place, text }: Bibliography): BibliographyEntry[] {
  if (BIBTEX_FILE.test(file)) return splitBibtex(text ?? readText(root, file, place), file);
  if (/\.json$/i.test(file)) return splitCslJson(text ?? readText(root, file, place), file);
  const remedy = "Export it as BibTeX or BibLaTeX (.bib), or as CSL JSON (.json).";
  throw new UserError({ place, cause: `${file} is not a kind of bibliography that recount reads.`, remedy });
}

/** A definition is given with no key. An entry that has none cannot be cited, and is left out. */
export function splitBibtex(source: string, file: string): BibliographyEntry[] {
  const text = source.replace(/^[ \t]*%.*/gm, "");
  const lineAt = lineCounter(text);
  const entries: BibliographyEntry[] = [];
  const starts = new RegExp(ENTRY_START);
  for (let start = starts.exec(text); start; start = starts.exec(text)) {
    const [opening, type, bracket] = start;
    const from = start.index + opening.length;
    const { end, isClosed } = findEnd(text, from, bracket === "(" ? ")" : "}");
    starts.lastIndex = end;
    const body = text.slice(from, end);
    const isDefinition = /^(string|preamble)$/i.test(type);
    const key = isDefinition ? "" : /^\s*([^\s,={}]*)\s*(?:,|$|\n)/.exec(body)?.[1];
    if (/^comment$/i.test(type) || (isDefinition ? !isClosed : !key)) continue;
    entries.push({
      key: key as string,
      place: { file, line: lineAt(start.index) },
      format: "biblatex",
      // Pandoc reads only the form with braces.
      text: `${opening.slice(0, -1)}{${body}${isClosed ? "}" : ""}`,
    });
  }
  return entries;
}

/** An entry that lacks a brace ends where a line starts the next one, so that it spoils no other. */
function findEnd(text: string, from: number, closer: string): { end: number; isClosed: boolean } {
  const marks = /\\[\\{}"]|[{}")]|^[ \t]*@[a-z]+\s*[{(]/gim;
  marks.lastIndex = from;
  let depth = 0;
  let isQuoted = false;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    const [sign] = mark;
    if (sign.includes("@")) return { end: mark.index, isClosed: false };
    if (sign === closer && depth === 0 && (closer === "}" || !isQuoted)) return { end: mark.index, isClosed: true };
    if (sign === "{") depth++;
    else if (sign === "}") depth--;
    else if (sign === '"' && depth === 0) isQuoted = !isQuoted;
  }
  return { end: text.length, isClosed: false };
}

function splitCslJson(text: string, file: string): BibliographyEntry[] {
  let items: unknown;
  try {
    items = JSON.parse(text);
  } catch (error) {
    const { message } = error as Error;
    const position = /at position (\d+)/.exec(message)?.[1];
    const line = position === undefined ? undefined : lineCounter(text)(Number(position));
    throw new UserError({ place: { file, line }, cause: `The file is not JSON: ${message}.` });
  }
  if (!Array.isArray(items)) {
    const remedy = 'Export it as "CSL JSON", which is a list of works that each have an "id".';
    throw new UserError({ place: { file }, cause: "The file is not CSL JSON.", remedy });
  }
  const lineAt = lineCounter(text);
  const ids = [...text.matchAll(/"id"\s*:\s*"?((?:[^"\\,}\n]|\\.)*)/g)];
  const lines = new Map(ids.map(({ 1: id, index }) => [id, lineAt(index)]));
  // Zotero's ids are addresses, and the key that an author types is in "citation-key".
  return items.flatMap((item) =>
    [...new Set([item?.id, item?.["citation-key"]].filter(Boolean).map(String))].map(
      (key): BibliographyEntry => ({
        key,
        place: { file, line: lines.get(String(item.id)) ?? 1 },
        format: "csljson",
        text: JSON.stringify({ ...item, id: key }),
      }),
    ),
  );
}

/** The line of each offset, for offsets that are asked for in rising order. */
function lineCounter(text: string): (offset: number) => number {
  let line = 1;
  let counted = 0;
  return (offset) => {
    for (; counted < offset; counted++) if (text[counted] === "\n") line++;
    return line;
  };
}
