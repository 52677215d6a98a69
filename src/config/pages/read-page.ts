// A page with code, read with all that it includes. The pipeline takes its code from this, and the document its prose.

import { join, posix } from "node:path";
import { today } from "../../core/calendar.ts";
import { type Place, UserError } from "../../core/errors.ts";
import { isFile, isOutside, readText } from "../../core/files.ts";
import { hash } from "../../core/hash.ts";
import { countLines } from "../../core/text.ts";
import { folderOf, pathFrom } from "../path-pattern.ts";
import { WITH_CODE } from "../root.ts";
import { READS_CLOCK } from "./about-the-run.ts";
import { bookdownProject, theoremIn } from "./bookdown.ts";
import { HEADER, type Metadata, mappingAt, merged, readMetadata } from "./metadata.ts";
import { readNotebook } from "./notebook.ts";
import { type CodeCell, type Part, spelled, splitIntoParts, splitOptions, splitProse } from "./parts.ts";
import { quartoFileFor, type Shared, sharedMetadata } from "./quarto.ts";
import { type Settings, settingsOf } from "./settings.ts";

export const INCLUDE_LINE = /^[ \t]*\{\{<\s*include\s+["']?(.*?)["']?\s*>\}\}[ \t]*$/gm;
const EMBED = /^[ \t]*\{\{<\s*embed\s+["']?([^#\n]*?)(?:#([^\s"']+))?["']?((?:\s+\w+=\S+)*)\s*>\}\}[ \t]*$/gm;
const VARIABLE = /(?<!\{)\{\{<\s*var\s+(\S+?)\s*>\}\}/g;
const QUOTED = `(?:"[^"]*"|'[^']*')`;
/** Children that are named outright. knitr reads any others itself, and they are then data to it. */
const CHILD = new RegExp(String.raw`\bchild\s*=\s*(${QUOTED}|c\((?:\s*${QUOTED}\s*,?)+\))\s*(?:,|$)`);
const MOST_DEPTH = 20;

/** A cell with a name that stays the same when prose, or other code, is edited. */
export interface NamedCell extends CodeCell {
  id: string;
}

/** `{{< embed notebook.ipynb#label >}}` */
export interface Embed {
  type: "embed";
  file: string;
  label?: string;
  showsCode: boolean;
  place: Place;
}

type PagePart = Exclude<Part, CodeCell> | NamedCell | Embed;

export interface CodePage {
  file: string;
  /** Every file that was read for it. */
  files: string[];
  parts: PagePart[];
  settings: Settings;
}

export function readCodePage(root: string, file: string): CodePage {
  const files: string[] = [];
  let kernel: string | undefined;

  function read(path: string, within: string[], namedAt?: Place): (Part | Embed)[] {
    if (within.includes(path) || within.length > MOST_DEPTH) {
      throw new UserError({ place: namedAt, cause: `${path} includes itself.` });
    }
    files.push(path);
    const text = readText(root, path, namedAt);
    const notebook = /\.ipynb$/i.test(path) ? readNotebook(text, path) : undefined;
    kernel ??= notebook?.kernel;
    const body = within.length > 0 ? text.replace(HEADER, (header) => header.replace(/[^\n]/g, "")) : text;
    return (notebook?.parts ?? splitIntoParts(body, { file: path })).flatMap((part) => expand(part, [...within, path]));
  }

  function expand(part: Part, within: string[]): (Part | Embed)[] {
    const { place } = part;
    if (part.type !== "prose") {
      const theorem = theoremIn(part);
      if (theorem) return splitProse(theorem, { ...place, line: (place.line ?? 2) - 1 });
      const children = childrenOf(part).map((written) => posix.join(place.file, "..", written));
      if (children.length === 0 || !children.every((path) => isFile(join(root, path)))) return [part];
      return children.flatMap((path) => {
        const folder = pathFrom(folderOf(file), folderOf(path)) || undefined;
        return read(path, within, place).map((inner) => ("code" in inner ? { folder, ...inner } : inner));
      });
    }
    return splitAtShortcodes(part.text, place, (written, at) => {
      const [path] = [at.file, file]
        .map((from) => posix.join(from, "..", written))
        .filter((one) => !isOutside(one) && isFile(join(root, one)));
      return path && WITH_CODE.test(path) ? read(path, within, at) : undefined;
    });
  }

  const first = withToday(read(file, []));
  const { own, text } = headerOf(first, file);
  const book = bookdownProject(root, file, own);
  const parts = [...first, ...book.chapters.flatMap((chapter) => [breakAt(chapter), ...read(chapter, [file])])];
  const shared: Shared = quartoFileFor(root, file) ? sharedMetadata(root, file) : book;
  const cells = parts.filter((part) => "code" in part);
  const refersToSections = parts.some((part) => part.type === "prose" && part.text.includes("@sec-"));
  const settings = settingsOf({
    file,
    data: merged(shared.data, own),
    own,
    text,
    kernel,
    cells,
    refersToSections,
    environment: shared.environment,
  });
  return {
    file,
    files: [...files, ...shared.files],
    parts: named(
      parts.map((part) => withVariables(part, shared)),
      settings,
    ),
    settings,
  };
}

export function cellsOf({ parts }: Pick<CodePage, "parts">): NamedCell[] {
  return parts.filter((part) => "code" in part);
}

/** Fills in `{{< var name >}}`. An unknown name is left for the parser to refuse. */
function withVariables(part: Part | Embed, { variables }: Shared): Part | Embed {
  if (part.type !== "prose") return part;
  const filled = (whole: string, name: string): string => {
    const path = name.split(".");
    const value = mappingAt(variables, ...path.slice(0, -1))[path[path.length - 1]];
    return value === undefined || typeof value === "object" ? whole : String(value).trim().replaceAll("\n", " ");
  };
  return { ...part, text: part.text.replace(VARIABLE, filled) };
}

function breakAt(file: string): Part {
  return { type: "prose", text: "\n\n", place: { file, line: 1 } };
}

function childrenOf(cell: CodeCell): string[] {
  const { yaml } = splitOptions(cell);
  if (cell.type === "inline" || /\beval\s*[=:]/.test(`${cell.header} ${yaml}`)) return [];
  const written = CHILD.exec(cell.header ?? "")?.[1].match(new RegExp(QUOTED, "g"));
  const inYaml = /^child: *["']?([^!["'\n]+?)["']? *$/m.exec(yaml)?.[1];
  return written?.map((quoted) => quoted.slice(1, -1)) ?? (inYaml ? [inYaml] : []);
}

/** An include that `read` does not take is left to the Markdown parser, which also shows listings. */
function splitAtShortcodes(
  text: string,
  { file, line = 1 }: Place,
  read: (written: string, place: Place) => (Part | Embed)[] | undefined,
): (Part | Embed)[] {
  const parts: (Part | Embed)[] = [];
  const placeAt = (index: number): Place => ({ file, line: line + countLines(text.slice(0, index)) });
  const isComment = (index: number): boolean => text.lastIndexOf("<!--", index) > text.lastIndexOf("-->", index);
  let copied = 0;
  const found = text.includes("{{<") ? [...text.matchAll(INCLUDE_LINE), ...text.matchAll(EMBED)] : [];
  for (const match of found.filter(({ index }) => !isComment(index)).sort((a, b) => a.index - b.index)) {
    const [[whole, written, label, options], place] = [match, placeAt(match.index)];
    const embedded = posix.join(file, "..", written);
    const inner: (Part | Embed)[] | undefined =
      options === undefined
        ? read(written, place)
        : [{ type: "embed", file: embedded, label, showsCode: /\becho="?true/.test(options), place }];
    if (!inner) continue;
    parts.push({ type: "prose", text: text.slice(copied, match.index), place: placeAt(copied) }, ...inner);
    copied = match.index + whole.length;
  }
  return [...parts, { type: "prose", text: text.slice(copied), place: placeAt(copied) }];
}

/** The front matter, in which a word stands for each piece of inline code. */
function headerOf(parts: (Part | Embed)[], file: string): { own: Metadata; text: string } {
  const end = parts.findIndex(({ type }) => type === "chunk" || type === "embed");
  const start = parts.slice(0, end < 0 ? undefined : end).map((part) => (part.type === "prose" ? part.text : "value"));
  const [whole = "", text = ""] = HEADER.exec(start.join("")) ?? [];
  const firstLine = (parts[0]?.place.line ?? 1) + countLines(whole.slice(0, whole.indexOf("---"))) + 1;
  return { own: readMetadata(text, file, firstLine), text };
}

/** Replaces code that reads the clock in the header's date. Its cached value would be the day on which it ran. */
function withToday(parts: (Part | Embed)[]): (Part | Embed)[] {
  return parts.map((part, index) => {
    const [before, after] = [parts[index - 1], parts[index + 1]].map((one) => (one?.type === "prose" ? one.text : ""));
    const isDate = /^date:.*(\n[ \t].*)*(?![\s\S])/m.test(before);
    if (part.type !== "inline" || !isDate || !READS_CLOCK.test(part.code)) return part;
    const isAlone = /date:[\s|>"']*$/.test(before) && /^["' ]*\n(?![ \t])/.test(after);
    const text = isAlone ? "today" : today();
    return { type: "prose", text, place: part.place };
  });
}

function named(parts: (Part | Embed)[], { engine, language }: Settings): PagePart[] {
  const counts = new Map<string, number>();
  return parts.map((part) => {
    if (!("code" in part)) return part;
    const { type, header, code, options, place } = part;
    // A kernel has one language, and knitr's inline code is R.
    const isRun = engine === "knitr" ? type === "chunk" || part.language === "r" : part.language === language;
    if (!isRun || (engine === "jupyter" && type === "inline" && !part.isLiteral)) {
      const text =
        type === "inline" ? `${spelled(part)}{.${part.language}}` : `\`\`\`{${part.language}}\n${code}\n\`\`\`\n`;
      return { type: "prose", text, place };
    }
    const name = hash(JSON.stringify([type, part.language, header, code, options])).slice(0, 12);
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return { ...part, id: `${name}-${counts.get(name)}` };
  });
}
