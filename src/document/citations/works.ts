// Turns the cited entries into CSL's description of each work.

import { collect, describePlace, type Problem } from "../../core/errors.ts";
import { addressPattern, WITHHELD } from "../../core/repository.ts";
import { countLines } from "../../core/text.ts";
import { type Element, element, findElements, type Metadata, stringify } from "../../formats/pandoc/ast.ts";
import { plainEntry } from "../latex/plain-tex.ts";
import { askPandoc } from "./engine.ts";
import type { BibliographyEntry, Library } from "./library.ts";

/** A work's CSL variables, as Pandoc's metadata holds them. */
export type Work = Metadata;

const PARENTS = /\b(?:crossref|xdata|xref)\s*=\s*[{"]([^}"]*)/gi;
// Pandoc drops a field whose TeX it cannot read, and says nothing. These are the variables that each field may become.
const VARIABLES: Record<string, string[]> = {
  title: ["title", "container-title", "volume-title"],
  author: ["author"],
  journal: ["container-title"],
  journaltitle: ["container-title"],
  booktitle: ["container-title", "volume-title", "title"],
};
const UNPRINTED = ["abstract", "annote", "keyword", "note"];
/** TeX that exported entries often hold, and that prints nothing. */
const INVISIBLE_TEX =
  /^\\(noopsort|noop|sortnoop|relax|protect|unskip|ignorespaces|allowbreak|xspace|hspace|hyphenation|[-/@])/i;

/** The works by key. One whose entry is faulty is left out, and becomes a problem. */
export async function readWorks(
  root: string,
  library: Library,
  keys: Iterable<string>,
  problems: Problem[],
): Promise<Map<string, Work>> {
  // Sorted, so that citing the same works in another order finds them in the cache.
  const cited = [...new Set(keys)].sort().flatMap((key) => entryOf(library, key, problems) ?? []);
  const bibtex = cited.filter(({ format }) => format === "biblatex");
  const json = cited.filter(({ format }) => format === "csljson");
  const read = [
    ...(await readBibtex(root, library.definitions, withParents(bibtex, library), problems)),
    ...(await readCslJson(root, json, problems)),
  ];
  const works = new Map(read.map((work) => [stringify(work.id), mendAddresses(work)]));
  for (const entry of bibtex) {
    const work = works.get(entry.key);
    if (work) problems.push(...lostFields(entry, work), ...unknownTex(entry, work));
  }
  return new Map(cited.flatMap(({ key }) => (works.has(key) ? [[key, works.get(key) as Work]] : [])));
}

/** Exported files often repeat an entry. That matters only if the two differ. */
function entryOf({ entries }: Library, key: string, problems: Problem[]): BibliographyEntry | undefined {
  const [first, ...repeats] = entries.get(key) ?? [];
  const bare = ({ text }: BibliographyEntry): string => text.replace(/\s+/g, "");
  for (const { place } of repeats.filter((repeat) => bare(repeat) !== bare(first))) {
    const cause = `The key "${key}" is already used at ${describePlace(first.place)}.`;
    problems.push({ place, cause, remedy: "Remove or rename one of the two entries.", instead: "The last is used." });
  }
  return repeats.at(-1) ?? first;
}

function withParents(cited: BibliographyEntry[], { entries }: Library): BibliographyEntry[] {
  const needed = new Set(cited);
  for (const { text } of needed) {
    const keys = [...text.matchAll(PARENTS)].flatMap(([, list]) => list.split(","));
    for (const key of keys) for (const parent of entries.get(key.trim())?.slice(0, 1) ?? []) needed.add(parent);
  }
  return [...needed];
}

async function readBibtex(
  root: string,
  definitions: BibliographyEntry[],
  entries: BibliographyEntry[],
  problems: Problem[],
): Promise<Work[]> {
  if (entries.length === 0) return [];
  const all = [...definitions, ...entries];
  // Pandoc would drop a box from text, and KaTeX would refuse one in a formula.
  const input = all.map((entry) => withPlainTex(entry).replace(/\\[mh]box\b/g, "\\textrm")).join("\n");
  const { text, error } = await askPandoc(root, { options: { from: "biblatex", to: "json" }, input });
  if (!error) return references(text);

  // Pandoc stops at the first fault, so that entry is reported and the others are read again without it.
  let line = Number(/\(line (\d+)/.exec(error)?.[1] ?? 1);
  const lineCount = (entry: BibliographyEntry): number => entry.text.split("\n").length;
  let index = 0;
  for (; index < all.length - 1 && line > lineCount(all[index]); index++) line -= lineCount(all[index]);
  const faulty = all.slice(0, index + 1).find((entry) => !isBalanced(entry.text)) ?? all[index];
  const isLocated = faulty === all[index] && isBalanced(faulty.text);
  if (faulty.key) {
    const fault = isLocated ? (/^unexpected.*/m.exec(error)?.[0] ?? error) : "a brace is not closed";
    problems.push({
      place: { ...faulty.place, line: faulty.place.line + (isLocated ? Math.min(line, lineCount(faulty)) - 1 : 0) },
      cause: `The entry "${faulty.key}" cannot be read: ${fault}.`,
      remedy: "Check its braces, and the commas between its fields.",
    });
  }
  const without = (list: BibliographyEntry[]): BibliographyEntry[] => list.filter((entry) => entry !== faulty);
  return readBibtex(root, without(definitions), without(entries), problems);
}

/** What cannot be spelt out is left for `unknownTex`, which passes over the fields that are not printed. */
function withPlainTex({ text }: BibliographyEntry): string {
  return collect([], () => plainEntry(text)) ?? text;
}

function isBalanced(text: string): boolean {
  const bare = text.replace(/\\./g, "");
  return bare.split("{").length === bare.split("}").length;
}

async function readCslJson(root: string, entries: BibliographyEntry[], problems: Problem[]): Promise<Work[]> {
  if (entries.length === 0) return [];
  const input = `[${entries.map(({ text }) => text).join()}]`;
  const { text, error } = await askPandoc(root, { options: { from: "csljson", to: "json" }, input });
  if (!error) return references(text);
  const [, index = 0, fault = error] = /\$\[(\d+)\][^:]*: (.*)/.exec(error) ?? [];
  const faulty = entries[Number(index)];
  problems.push({ place: faulty.place, cause: `The entry "${faulty.key}" is not valid CSL JSON: ${fault.trim()}.` });
  return readCslJson(root, entries.toSpliced(Number(index), 1), problems);
}

function references(json: string): Work[] {
  return (JSON.parse(json).meta.references?.c ?? []).map(({ c }: Element) => c);
}

/** Mendeley escapes an address as if it were TeX, and many tools write a DOI as an address. */
function mendAddresses(work: Work): Work {
  for (const name of ["url", "doi"].filter((name) => work[name])) {
    const plain = stringify(work[name]).replace(/\{\\([_%#&~])(?:\{\})?\}|\\([_%#&~])(?:\{\})?/g, "$1$2");
    work[name] = element("MetaString", name === "doi" ? plain.replace(/^https?:\/\/(dx\.)?doi\.org\//, "") : plain);
  }
  return work;
}

export function withoutAddresses(work: Work, repositories: string[]): Work {
  const address = addressPattern(repositories);
  const withhold = (_: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace(address, WITHHELD) : value;
  const { url, ...others } = JSON.parse(JSON.stringify(work), withhold) as Work;
  return { ...others, ...(url && stringify(url) === stringify(work.url) && { url }), id: work.id };
}

function lostFields({ key, place, text }: BibliographyEntry, work: Work): Problem[] {
  const fields = [...text.matchAll(/,\s*(title|author|journal|journaltitle|booktitle)\s*=\s*[{"]+\s*[^\s}"]/gi)];
  return fields
    .filter(([, name]) => !VARIABLES[name.toLowerCase()].some((variable) => hasContent(work[variable])))
    .map(({ 0: start, 1: name, index }) => ({
      place: { ...place, line: place.line + countLines(text.slice(0, index + start.length)) },
      cause: `The ${name.toLowerCase()} of "${key}" is not TeX that can be read.`,
      remedy: "Check its commands, and write \\$, \\%, \\& and \\# for those signs.",
    }));
}

function hasContent(value: Element | undefined): boolean {
  return value !== undefined && value.c.length > 0;
}

/** Citeproc would leave out a command that it does not know, such as one for a journal's name. */
function unknownTex({ key, place, text }: BibliographyEntry, work: Work): Problem[] {
  const printed = Object.entries(work).flatMap(([name, value]) => (UNPRINTED.includes(name) ? [] : value));
  const commands = findElements(printed, "RawInline").flatMap(({ c }) => /^\\([a-z]+|.)/i.exec(c[1])?.[0] ?? []);
  return commands
    .filter((command) => !INVISIBLE_TEX.test(command))
    .map((command) => ({
      place: { ...place, line: place.line + countLines(text.slice(0, text.indexOf(command))) },
      cause: `The entry "${key}" holds the unknown TeX command ${command}.`,
      remedy: "Write out what it stands for.",
    }));
}
