// A page as its author wrote it: read, with what it includes.

import { posix } from "node:path";
import { GENERATED_PAGES, INDEX_PAGE, type PageEntry } from "../../config/pages/page-list.ts";
import { INCLUDE_LINE } from "../../config/pages/read-page.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { WITH_CODE } from "../../config/root.ts";
import { collect, type Place, UserError } from "../../core/errors.ts";
import { decodeText } from "../../core/files.ts";
import { withoutTexComments } from "../../formats/tex/text.ts";
import type { Results } from "../../runner/results.ts";
import { pagePath } from "../addresses.ts";
import { readWovenPage, type WovenPage } from "../code/page.ts";
import { readUsed } from "../context.ts";
import { withRowsInput } from "../latex/input-rows.ts";
import { type LineOptions, linesAskedIn } from "../latex/lines.ts";
import { withFloatDefaults } from "../layout.ts";
import type { Switches } from "../markdown/conditions.ts";
import type { Header } from "../markdown/front-matter.ts";
import type { ParsedPage, ParseReport } from "../markdown/parse.ts";
import { inlines } from "../nodes.ts";
import type { RenderCache } from "../renderers/cache.ts";
import type { Page, ShownFile } from "../report.ts";
import type { Block, Heading } from "../tree.ts";
import { findAll, type Rewrite, rewrite } from "../walk.ts";
import { slugOf, takeTitle, titleFromName, withIds, withReferences } from "./headings.ts";

const MARKDOWN_FILE = /\.(md|qmd|rmd|markdown|tex)$/i;
/** Files that include each other twice over would otherwise grow without end. */
const MOST_INCLUDES = 1000;

export interface PageSource extends ParseReport, Pick<WovenPage, "values" | "outputs" | "taken"> {
  /** Its title is empty if it has none of its own. */
  page: Page;
  header: Header;
  switches: Switches;
  /** The title as a heading, which may have a label and classes. */
  titleHeading?: Heading;
  mayBeChapter: boolean;
  /** Each file that went into it, with the bytes that it held. */
  files: Map<string, Buffer | undefined>;
  /** Those of them that are a step's output or a listing, and so not the author's prose. */
  shownFiles: ShownFile[];
}

/** Where files are read from: the disk, or the results if a step outputs them. */
export interface FileSource {
  root: string;
  /** That of the pages. */
  folder: string;
  standsAlone: boolean;
  pipeline: Pipeline;
  results: Results;
  cache: RenderCache;
}

export function isCurrent({ files, taken }: PageSource, from: FileSource): boolean {
  if ([...taken].some(([id, hash]) => from.results.steps.get(id)?.hash !== hash)) return false;
  return [...files].every(([file, bytes]) => {
    const now = readUsed(from.root, from.results, file);
    return now && bytes ? now.equals(bytes) : now === bytes;
  });
}

/** `inherited` is the front matter of the first page, whose keys any page may test. */
export function readPageSource(entry: PageEntry, from: FileSource, inherited: Switches): PageSource {
  const { name, part, file = name, front = {} } = entry;
  const parseReport: ParseReport = { macros: [], problems: [], warnings: [], tested: [] };
  const files: PageSource["files"] = new Map();
  const shownFiles: ShownFile[] = [];
  const setByIncludes = new Map<string, string>();
  const includedHeaders: Header[] = [];
  let includes = 0;

  function readText(path: string): string | undefined {
    const bytes = readUsed(from.root, from.results, path);
    files.set(path, bytes);
    return bytes && decodeText(bytes, path).replace(/\r\n?/g, "\n");
  }

  function withIncludes(page: ParsedPage, within: string[]): Omit<ParsedPage, keyof ParseReport> {
    const { macros, problems, warnings, tested, ...parsed } = page;
    parseReport.tested.push(...tested);
    parseReport.macros.push(...macros);
    parseReport.problems.push(...problems);
    parseReport.warnings.push(...warnings);
    return { ...parsed, blocks: rewrite(parsed.blocks, includer(within, parsed.switches)) };
  }

  function includer(within: string[], switches: Switches): Rewrite {
    return (node) => {
      if (node.type === "codeBlock") {
        const listing = (_: string, written: string): string => included(written, node.place, within).text.trimEnd();
        return { ...node, text: node.text.replace(INCLUDE_LINE, listing) };
      }
      if (node.type !== "shortcode" || node.name !== "include") return undefined;
      const { path: inner, text } = included(node.argument, node.place, within);
      const rowsIn = (path: string): string => included(path, { file: inner }, [...within, inner]).text;
      const written = /\.(tex|html?)$/i.test(inner)
        ? from.cache.call("parseWritten", withRowsInput(text, rowsIn), inner)
        : undefined;
      if (written?.blocks) {
        parseReport.problems.push(...written.problems);
        return rewrite(written.blocks, includer([...within, inner], switches));
      }
      if (!MARKDOWN_FILE.test(inner)) {
        return { type: "codeBlock", place: node.place, classes: [posix.extname(inner).slice(1)], text: text.trimEnd() };
      }
      const markdown = inner.endsWith(".tex") ? withoutTexComments(text) : text;
      const part = withIncludes(from.cache.call("parsePage", markdown, inner, switches), [...within, inner]);
      includedHeaders.push(part.header);
      for (const [key, isOn] of Object.entries(part.switches))
        if (Boolean(isOn) !== Boolean(switches[key])) setByIncludes.set(key, inner);
      return part.blocks;
    };
  }

  /** A path starts at the file that names it, or with a slash at the folder of the pages. Quarto's start at the page, so that is tried too. */
  function included(written: string, place: Place | undefined, within: string[]): { path: string; text: string } {
    const folders = written.startsWith("/") ? [from.folder] : [within[within.length - 1], file].map(posix.dirname);
    const paths = folders.map((folder) => posix.join(folder, written));
    const read = (): { path: string; text: string } | undefined => {
      if (paths[0].startsWith("../")) throw new UserError({ cause: `${written} is outside the project.` });
      if (++includes > MOST_INCLUDES)
        throw new UserError({ cause: `A page may include ${MOST_INCLUDES} files at most.` });
      for (const path of paths.filter((each) => !each.startsWith("../"))) {
        if (within.includes(path)) throw new UserError({ cause: `${path} includes itself.` });
        const text = readText(path);
        if (text !== undefined) {
          const isProse = MARKDOWN_FILE.test(path) && !from.results.producerOf(path);
          if (!isProse) shownFiles.push({ path, bytes: files.get(path) as Buffer, place });
          return { path, text };
        }
        // The step that makes it has failed or is still running, and says so itself.
        if (from.results.producerOf(path)) return undefined;
      }
      throw new UserError({ cause: `There is no file ${paths[0]} to include.`, remedy: "Correct the path." });
    };
    return collect(parseReport.problems, read, place) ?? { path: ".md", text: "" };
  }

  const text = (entry.file && collect(parseReport.problems, () => readText(file))) ?? "";
  const parse = (markdown: string): ParsedPage => from.cache.call("parsePage", markdown, file, inherited);
  const isWoven = entry.file && (WITH_CODE.test(file) || from.pipeline.manuscript);
  const woven = isWoven ? readWovenPage(file, front, from, parse) : undefined;
  for (const path of woven?.files ?? []) if (!files.has(path)) readText(path);
  const { header: own, blocks, switches } = withIncludes(woven?.parsed ?? parse(text), [file]);
  // Quarto would let such a key hide things in the whole page.
  for (const [key, inner] of [...setByIncludes].filter(([key]) => parseReport.tested.includes(key))) {
    const cause = `A condition tests "${key}", which an included file cannot set.`;
    parseReport.problems.push({ place: { file: inner }, cause, remedy: `Move it to the front matter of ${file}.` });
  }
  // A page that has no title may be only a frame for a paper in another file.
  const isUntitled =
    !own.title && !findAll(blocks, "heading").some(({ level, place }) => level === 1 && place?.file === file);
  const lender = isUntitled ? includedHeaders.find((each) => each.title) : undefined;
  const header = lender
    ? { ...lender, isDraft: own.isDraft, bibliography: [...own.bibliography, ...lender.bibliography] }
    : own;
  const { titleHeading, body } = takeTitle(blocks, header, from.standsAlone);
  const generated =
    GENERATED_PAGES.includes(name) && !(from.pipeline.manuscript && entry.file)
      ? (name.slice(0, -3) as Page["generated"])
      : undefined;
  const title = header.title ?? titleHeading?.content ?? (generated ? [] : inlines(titleFromName(file)));
  const id = titleHeading?.id ?? (header.title || titleHeading ? slugOf(title) : "page-title");
  const isSupplement = header.layout.isSupplement ?? titleHeading?.classes?.includes("supplement");
  const isAppendix = header.isAppendix ?? titleHeading?.classes?.includes("appendix") ?? false;
  const page = { file, path: pagePath(name), part, generated, isAppendix, id, title, front: header.front };
  return {
    page: {
      ...page,
      isSupplement,
      lines: linesOf(header, body),
      blocks: withReferences(withIds(withFloatDefaults(body, header.layout.floats), id)),
    },
    header,
    switches,
    titleHeading,
    mayBeChapter: name !== INDEX_PAGE && !generated && !titleHeading?.classes?.includes("unnumbered"),
    files,
    shownFiles,
    values: woven?.values ?? [],
    outputs: woven?.outputs ?? [],
    taken: woven?.taken ?? new Map(),
    ...parseReport,
  };
}

/** LaTeX's commands for the lines may also open the text. */
function linesOf({ layout: { lines } }: Header, blocks: Block[]): LineOptions {
  const opening = blocks.slice(0, 8);
  const tex = [...findAll(opening, "rawInline"), ...findAll(opening, "rawBlock")].map(({ text }) => text).join(" ");
  const asked = linesAskedIn(tex);
  return { linestretch: lines.linestretch ?? asked.linestretch, lineNumbers: lines.lineNumbers ?? asked.lineNumbers };
}
