// A LaTeX document or a part of one: its tables, listings and paragraphs.
import { collect } from "../../../core/errors.ts";
import { countLines } from "../../../core/text.ts";
import { type Macro, takeDefinitions } from "../../tex/macros.ts";
import { printTex, texNodes } from "../../tex/parse.ts";
import { withoutTexComments } from "../../tex/text.ts";
import type { Block, Fragment, Table } from "../blocks.ts";
import { toPassage, toProse } from "../passage.ts";
import { toTables } from "../table/table.ts";
import { withCaptions } from "./captions.ts";
import { codeBlock, consoleBlocks } from "./console.ts";
import { fromLine, type Origin, runOn } from "./origin.ts";
import { TABULAR, tabularLayout } from "./tabular.ts";
import { cutCommand, firstGroup, type Macros, texToText } from "./tex-text.ts";

const CODE = "Sinput|CodeInput|lstlisting|minted|Highlighting|alltt";
const OUTPUT = String.raw`Soutput|CodeOutput|[vV]erbatim\*?|stlog`;
const FLOAT = String.raw`(?:sideways)?table\*?`;
const UNREAD = String.raw`(?:equation|align|eqnarray|gather|multline)\*?|displaymath|tikzpicture`;
const LISTING = new RegExp(String.raw`(\\begin\{(?:${CODE}|${OUTPUT})\}[^]*?\\end\{(?:${CODE}|${OUTPUT})\})`);
const HEADING =
  /\\(?:(?:sub){0,2}section|chapter|paragraph|title)\*?(?:\[[^\]]*\])?(?=\{)|\\begin\{(?:thebibliography|abstract)\}/;
const DEFINITION = /\\(?:(?:new|renew|provide)command\*?|g?def)(?![a-zA-Z])/g;

/** A part of the source, with the line on which it starts. */
interface Part {
  source: string;
  line: number;
  /** The environment whose content it is. */
  name?: string;
}

export function latexBlocks(written: string, origin: Origin): Block[] {
  const uncommented = written
    .split(LISTING)
    .map((part, at) => (at % 2 ? part : withoutTexComments(part)))
    .join("");
  const { source: whole, macros } = withoutDefinitions(uncommented, origin.file);
  const start = Math.max(0, whole.indexOf("\\begin{document}"));
  const source = whole.slice(start).split("\\end{document}")[0];
  const line = countLines(whole.slice(0, start));
  const hasOnlyRows =
    !new RegExp(String.raw`\\begin\{(?:document|${TABULAR}|${UNREAD})\}`).test(source) &&
    /(?<!\\)&/.test(source) &&
    source.includes("\\\\");
  if (hasOnlyRows) return toTables(tabularLayout(source, "", origin, macros), origin.file, origin.role);
  const parts = splitEnvironments({ source, line }, `${FLOAT}|${TABULAR}|${CODE}|${OUTPUT}|${UNREAD}|comment`);
  return withCaptions(parts.flatMap((part) => blocksOf(part, origin, macros)));
}

function blocksOf(part: Part, origin: Origin, macros: Macros): Block[] {
  const { source, line, name } = part;
  const is = (names: string): boolean => new RegExp(`^(?:${names})$`).test(name ?? "");
  if (name === undefined) return paragraphs(part, origin, macros);
  if (name === "comment") return [];
  if (is(OUTPUT)) return [...consoleBlocks(source.split("\n"), fromLine(origin, line, "output"))];
  if (is(CODE) || is(UNREAD)) return [codeBlock(source.split("\n"), fromLine(origin, line))];
  return is(FLOAT) ? float(part, origin, macros) : tables(part, origin, macros);
}

/** A tabular that only places others on the page is no table itself. */
function tables(part: Part, origin: Origin, macros: Macros): Table[] {
  const inner = splitEnvironments(part, TABULAR).filter(
    ({ name, source }) => name && source.split("\\\\").filter((row) => row.includes("&")).length > 1,
  );
  if (inner.length > 0) return inner.flatMap((table) => tables(table, origin, macros));
  const layout = tabularLayout(part.source, part.name ?? "", fromLine(origin, part.line), macros);
  return toTables(layout, origin.file, origin.role);
}

/** Its caption belongs to its first table, and all its other words are notes to the last. */
function float(part: Part, origin: Origin, macros: Macros): Block[] {
  const parts = splitEnvironments({ ...part, source: part.source.replace(/^\[[^\]\n]*\]/, "") }, TABULAR);
  const found = parts.flatMap((inner) => (inner.name ? tables(inner, origin, macros) : []));
  if (found.length === 0) return parts.flatMap((inner) => paragraphs(inner, origin, macros));
  const [caption, notes]: Fragment[][] = [[], []];
  for (const { source, line } of parts.filter(({ name }) => !name)) {
    const { argument, offset, rest } = cutCommand(source, /\\caption(?:of\{table\})?(?:\[[^\]]*\])?(?=\{)/);
    caption.push(runOn(texToText(argument, macros), line + offset, origin));
    notes.push(runOn(texToText(rest, macros), line, origin));
  }
  const passages = (fragments: Fragment[]): Table["notes"] =>
    fragments.filter(({ text }) => text).map((fragment) => toPassage(fragment));
  found[0].caption.unshift(...passages(caption));
  found[found.length - 1].notes.push(...passages(notes));
  return found;
}

function paragraphs({ source, line: first }: Part, origin: Origin, macros: Macros): Block[] {
  let line = first;
  const prose = (text: string, isHeading?: boolean): Block[] => {
    const fragment = runOn(texToText(text, macros), line, origin);
    line += countLines(text);
    return fragment.text ? [{ ...toProse(fragment, origin.file, origin.role), isHeading }] : [];
  };
  return source
    .split(new RegExp(String.raw`(?<=\n[ \t]*\n)|(?=${HEADING.source}|\\(?:bib)?item\b)`))
    .flatMap((text) => {
      const command = HEADING.exec(text)?.[0];
      if (!command) return prose(text);
      if (command.startsWith("\\begin"))
        return [...prose(command.includes("abstract") ? "Abstract" : "References", true), ...prose(text)];
      const title = firstGroup(text.slice(command.length));
      return [...prose(title, true), ...prose(text.slice(command.length + title.length))];
    });
}

/** The outermost environments that have these names, and what lies between them. */
function splitEnvironments({ source, line: first }: Part, names: string): Part[] {
  const parts: Part[] = [];
  let [start, line, depth] = [0, first, 0];
  let open: string | undefined;
  const add = (end: number, next: number, name?: string): void => {
    parts.push({ source: source.slice(start, end), line, name });
    line += countLines(source.slice(start, next));
    start = next;
  };
  for (const { 0: command, 1: side, 2: name, index } of source.matchAll(
    new RegExp(String.raw`\\(begin|end) ?\{(${names})\}`, "g"),
  )) {
    if (open === undefined && side === "begin") {
      add(index, index + command.length);
      [open, depth] = [name, 1];
    } else if (name === open) {
      depth += side === "begin" ? 1 : -1;
      if (depth > 0) continue;
      add(index, index + command.length, name);
      open = undefined;
    }
  }
  add(source.length, source.length, open);
  return parts;
}

/** A definition leaves only its line breaks behind. */
function withoutDefinitions(written: string, file: string): { source: string; macros: Macros } {
  const macros: Macro[] = [];
  let [source, start] = ["", 0];
  for (const { index } of written.matchAll(DEFINITION)) {
    if (index < start) continue;
    let definition = "";
    // The name may be a group too, so the body is the first group that comes after a command's name.
    for (const node of texNodes(written.slice(index, index + 1e4))) {
      const isBody = typeof node !== "string" && /.\\./.test(definition);
      definition += typeof node === "string" ? node : printTex([node]);
      if (isBody) break;
    }
    collect([], () => takeDefinitions(definition.replace(/\s*\n\s*/g, " "), { file }, macros));
    source += written.slice(start, index) + "\n".repeat(countLines(definition));
    start = index + definition.length;
  }
  return { source: source + written.slice(start), macros: new Map(macros.map((macro) => [macro.name, macro])) };
}
