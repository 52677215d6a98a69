// Markdown to trees. A tree depends on nothing but its file's name and text, and so can be cached.

import MarkdownIt, { type Token } from "markdown-it";
import { collect, type Place, type Problem } from "../../core/errors.ts";
import { WITHHELD } from "../../core/repository.ts";
import { countLines } from "../../core/text.ts";
import { type Macro, takeDefinitions } from "../../formats/tex/macros.ts";
import { withoutTexComments } from "../../formats/tex/text.ts";
import { refuseRounding } from "../latex/units.ts";
import type { Attributed, Block, Inline, Node } from "../tree.ts";
import { isEverShown } from "../visibility.ts";
import { rewrite } from "../walk.ts";
import { buildBlocks } from "./blocks.ts";
import { citations } from "./citations.ts";
import { withoutComments } from "./comments.ts";
import { isSwitchedOn, type Switches, settleConditions } from "./conditions.ts";
import { divs } from "./divs.ts";
import { type Header, laterHeaders, metaValue, readHeader, splitHeader, switchesOf } from "./front-matter.ts";
import type { HeaderWarning } from "./header-fields.ts";
import { htmlTables, readHtmlTables } from "./html-tables.ts";
import { buildInlines, trackPositions } from "./inlines.ts";
import { addHeadingLinks, leniencies } from "./leniencies.ts";
import { lists } from "./lists.ts";
import { math } from "./math.ts";
import { notes } from "./notes.ts";
import type { Excerpt, Reader } from "./reader.ts";
import { spans } from "./spans.ts";
import { subequations } from "./subequations.ts";
import { tables } from "./tables.ts";
import { hasFloatOrTable, readLatex, texBlocks } from "./tex-blocks.ts";
import { texCommands } from "./tex-commands.ts";
import { META, values } from "./values.ts";

/** What reading any text leaves beside its nodes. */
export interface ParseReport {
  macros: Macro[];
  problems: Problem[];
  warnings: HeaderWarning[];
  /** The keys of the front matter that its conditions test. */
  tested: string[];
}

export interface ParsedPage extends ParseReport {
  header: Header;
  blocks: Block[];
  switches: Switches;
}

// Where two rules start at the same character, the earlier wins.
const md = new MarkdownIt({ html: true, typographer: true })
  // The first would turn "(c)" into a copyright sign, and the second would make dashes of escaped hyphens.
  .disable(["replacements", "text_join"])
  .use(trackPositions)
  .use(leniencies)
  .use(laterHeaders)
  .use(divs)
  .use(subequations)
  .use(texBlocks)
  .use(math)
  .use(tables)
  .use(values)
  .use(notes)
  .use(htmlTables)
  .use(texCommands)
  .use(lists)
  .use(spans)
  .use(citations);

function emptyReport(): ParseReport {
  return { macros: [], problems: [], warnings: [], tested: [] };
}

/** What the front matter gives to the text. */
interface FrontValues {
  meta?: Reader["meta"];
  switches: Switches;
}

/** A reader for text that starts at `start`, and that text without its comments. */
function open(
  source: string,
  start: Place,
  parseReport: ParseReport,
  { meta, switches }: FrontValues,
): [Reader, Excerpt] {
  const { macros, problems, tested } = parseReport;
  const placeAt = (sourceLine: number): Place => ({ file: start.file, line: (start.line ?? 1) + sourceLine });
  function isOn(key: string): boolean {
    tested.push(key);
    return isSwitchedOn(switches, key);
  }
  function settleAt(given: Attributed, place: Place, check?: (settled: Attributed) => void): Attributed {
    const settle = (): Attributed => {
      const settled = settleConditions(given, isOn);
      check?.(settled);
      return settled;
    };
    return collect(problems, settle, place) ?? { ...given, classes: ["hidden"] };
  }
  const { text, sourceLines, unclosed } = withoutComments(
    source.replace(/\r\n?/g, "\n").replaceAll("\0", "\ufffd"),
    (given, line, check) => settleAt(given, placeAt(line), check),
  );
  if (unclosed !== undefined) {
    problems.push({ place: placeAt(unclosed), cause: "This comment is never closed.", remedy: "End it with -->." });
  }
  const reader: Reader = {
    macros,
    problems,
    meta,
    firstLine: 0,
    within: [],
    notes: new Map(),
    examples: { count: 0, labels: new Map() },
    placeOf: (line) => placeAt(sourceLines[Math.min(line, sourceLines.length - 1)]),
    refuse(line, cause, remedy, instead) {
      problems.push({ place: reader.placeOf(line), cause, remedy, instead });
      return [];
    },
    settle: (given, line) => settleAt(given, reader.placeOf(line)),
    blocks(excerpt) {
      const tokens: Token[] = [];
      reader.firstLine = excerpt.line;
      md.block.parse(excerpt.text, md, reader, tokens);
      addHeadingLinks(tokens, reader);
      return buildBlocks(tokens, excerpt.line, reader);
    },
    inlines: (excerpt) => buildInlines(md.parseInline(excerpt.text, reader)[0].children ?? [], excerpt, reader),
  };
  return [reader, { text, line: 0 }];
}

function withoutHidden<Item extends Node>(nodes: Item[]): Item[] {
  return rewrite(nodes, (node) => ("classes" in node && !isEverShown(node) ? [] : undefined));
}

/** `inherited` holds the front matter of the page that includes this file, and of the first page. */
export function parsePage(source: string, file: string, inherited: Switches = {}): ParsedPage {
  const parseReport = emptyReport();
  const { yaml, body } = splitHeader(source);
  const switches = { ...inherited, ...(collect([], () => switchesOf(yaml, file)) ?? {}) };
  // No page can opt out of blind review. papaja calls it "mask".
  if (inherited.anonymous || switches.mask) switches.anonymous = true;
  const meta = (path: string): string | undefined =>
    switches.anonymous && /^(author|affiliation|thanks|doi)/.test(path) ? WITHHELD : metaValue(yaml, file, path);
  const read = {
    isQuoted: (key: string): boolean =>
      [...source.matchAll(new RegExp(META, "g"))].some(([, path]) => path.split(".")[0] === key),
    problems: parseReport.problems,
    warnings: parseReport.warnings,
    macros: parseReport.macros,
    blocks(text: string, place: Place): Block[] {
      const [reader, excerpt] = open(text, place, parseReport, { meta, switches });
      const blocks = reader.blocks(excerpt);
      for (const [name, { line, isUsed }] of reader.notes) {
        if (!isUsed)
          parseReport.warnings.push({
            place: reader.placeOf(line),
            cause: `Nothing refers to the footnote [^${name}].`,
          });
      }
      return withoutHidden(blocks);
    },
    inlines(text: string, place: Place): Inline[] {
      const [reader, excerpt] = open(text, place, parseReport, { meta, switches });
      return withoutHidden(reader.inlines(excerpt));
    },
  };
  const header = collect(parseReport.problems, () => readHeader(yaml, file, read)) ?? readHeader("", file, read);
  const blocks = collect(parseReport.problems, () => read.blocks(body, { file })) ?? [];
  return { header, blocks, switches, ...parseReport };
}

/** Inline Markdown that was written outside a page, such as a column's heading. Its nodes are placed on line 1. */
export function parsePhrase(text: string, switches: Switches = {}): ParseReport & { content: Inline[] } {
  const parseReport = emptyReport();
  const [reader, excerpt] = open(text.trim(), { file: "" }, parseReport, { switches });
  return { content: withoutHidden(collect(parseReport.problems, () => reader.inlines(excerpt)) ?? []), ...parseReport };
}

/** A file of HTML or LaTeX that holds a table or a figure. It has no `blocks` if it holds none. */
export function parseWritten(source: string, file: string): ParseReport & { blocks?: Block[] } {
  const parseReport = emptyReport();
  const [reader, excerpt] = open(source, { file }, parseReport, { switches: {} });
  const read = (): Block[] | undefined => {
    if (!file.endsWith(".tex")) return readHtmlTables(excerpt, reader);
    const body = /(?<=\\begin\{document\}).*(?=\\end\{document\})/s.exec(excerpt.text);
    const before = excerpt.text.slice(0, body?.index ?? 0);
    refuseRounding(withoutTexComments(before));
    takeDefinitions(withoutTexComments(before), { file }, reader.macros);
    const written = body?.[0] ?? excerpt.text;
    // A script may write only the rows, for a tabular that an author has begun.
    const hasOnlyRows = !written.includes("\\begin{") && /(?<!\\)&.*\\\\\s*$/m.test(written) && !written.includes("$$");
    const text = hasOnlyRows ? `\\begin{tabular}{}${written}\n\\end{tabular}` : written;
    return hasFloatOrTable(text) ? readLatex({ text, line: countLines(before) }, reader) : undefined;
  };
  return { blocks: collect(parseReport.problems, read, { file }), ...parseReport };
}
