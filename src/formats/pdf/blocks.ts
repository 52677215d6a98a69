// A PDF as blocks of located numbers: its paragraphs, its tables, and what it prints beside them.
import { UserError } from "../../core/errors.ts";
import { groupBy } from "../../core/group.ts";
import type { Block, Fragment, Lines, Word as TableWord } from "../numbers/blocks.ts";
import { joinFragments, toPassage, toProse } from "../numbers/passage.ts";
import { toTable } from "../numbers/table/table.ts";
import { alignedLayout } from "../numbers/text/aligned.ts";
import { findRegions } from "../numbers/text/regions.ts";
import { axisTicks, lineNumbers, runningHeads } from "./asides.ts";
import { type Line, lineOf, linesOf, textOf } from "./lines.ts";
import { findListings } from "./listings.ts";
import { isHeading, paragraphsOf, stretchesOf } from "./paragraphs.ts";
import { hasPicture, withDocument, withPage } from "./pdfium.ts";
import { boxOf, readWords, UNKNOWN, type Word } from "./words.ts";

export interface PdfBlocks {
  blocks: Block[];
  /** Those that are no part of the text, each with what it is. */
  asides: Map<Block, string>;
  /** The pages that are pictures, or whose fonts do not say which characters they draw. */
  unreadPages: number[];
}

const MOST_PAGES = 1000;
/** A page with a picture and fewer words has only a caption or a running head. */
const FEWEST_WORDS = 12;
const CONTENTS_LINE = /^\S*\d\S* .*(?:\. ?){5}\s*\d+$/;

export async function pdfBlocks(pdf: Uint8Array, file: string): Promise<PdfBlocks> {
  const { pages, unreadPages } = await readPages(pdf, file);
  const aside = new Map<Line, string>();
  const setAside = (lines: Iterable<Line>, reason: string): void => {
    for (const line of lines) aside.set(line, reason);
  };
  const lines = lineNumbers(pages).map((numbers, at) => {
    if (numbers.size > 0) setAside([lineOf([...numbers], at + 1)], "a line number");
    return linesOf(
      pages[at].filter((word) => !numbers.has(word)),
      at + 1,
    );
  });
  for (const page of lines) {
    for (const turned of groupBy(page, ({ turns }) => turns).values()) setAside(axisTicks(turned), "a tick on an axis");
    const isContents = page.some((line) => CONTENTS_LINE.test(textOf(line)));
    setAside(
      page.filter((line) => isContents && /\p{L}.* \d+$/u.test(textOf(line))),
      "credits and contents",
    );
  }
  setAside(runningHeads(lines), "a running head or page number");

  const asides = new Map(
    [...aside].map(([line, reason]): [Block, string] => [
      { kind: "lines", file, role: "text", passages: line.words.map((word) => toPassage(fragmentOf(word, line))) },
      reason,
    ]),
  );
  const text = blocksOf(
    lines.flat().filter((line) => !aside.has(line)),
    file,
  );
  const asidesByPage = groupBy(asides.keys(), (block) =>
    block.kind === "table" ? 0 : block.passages[0].position.page,
  );
  const blocks = pages.flatMap((_, at) => [
    ...(text.get(at + 1) ?? []).map(({ block }) => block),
    ...(asidesByPage.get(at + 1) ?? []),
  ]);
  return { blocks, asides, unreadPages };
}

async function readPages(pdf: Uint8Array, file: string): Promise<{ pages: Word[][]; unreadPages: number[] }> {
  const refusal = (cause: string, remedy: string): UserError => new UserError({ place: { file }, cause, remedy });
  const read = await withDocument(pdf, (api, document) => {
    const length = api.FPDF_GetPageCount(document);
    if (length > MOST_PAGES)
      throw refusal(`The file has ${length} pages, and the limit is ${MOST_PAGES}.`, "Check it in parts.");
    return Array.from({ length }, (_, index) =>
      withPage(api, document, index, (page) => {
        const words = readWords(api, page);
        return {
          words,
          isBroken: !page,
          isPicture: words.length < FEWEST_WORDS && hasPicture(api, page),
          isGarbled: isGarbled(words),
        };
      }),
    );
  });
  if (read === "locked")
    throw refusal(
      "The file is locked with a password.",
      "Open it with the password, and save or print a copy that has none.",
    );
  if (read === "damaged" || read.length === 0 || read.some(({ isBroken }) => isBroken)) {
    throw refusal("The file is damaged, or is no PDF.", "Download or make it again.");
  }
  const unreadPages = read.flatMap(({ isPicture, isGarbled }, at) => (isPicture || isGarbled ? at + 1 : []));
  const readable = read.filter(({ words, isPicture, isGarbled }) => words.length > 0 && !isPicture && !isGarbled);
  // A library's scan may have a cover page of real text.
  if (readable.length === 0 || readable.length <= unreadPages.length / 4) {
    const remedy = "Use the publisher's or the author's own file, or the paper's Word or LaTeX source.";
    const isScan = read.some(({ isPicture }) => isPicture);
    if (unreadPages.length === 0) throw refusal("The file holds no text.", remedy);
    throw refusal(
      isScan
        ? "The file is a scan: its pages are pictures, with no text."
        : "The file's fonts do not say which characters they draw.",
      remedy,
    );
  }
  return { pages: read.map(({ words, isGarbled }) => (isGarbled ? [] : words)), unreadPages };
}

function isGarbled(words: Word[]): boolean {
  return (
    words.length >= FEWEST_WORDS &&
    words.filter(({ text }) => text.includes(UNKNOWN) || /[\ue000-\uf8ff]/.test(text)).length > words.length / 2
  );
}

/** By the page on which each starts. */
function blocksOf(lines: Line[], file: string): Map<number, { block: Block }[]> {
  const tables = new Map<Line, Block>();
  const inTables = new Set<Line>();
  const listings = findListings(lines);
  for (const stretch of stretchesOf(lines, listings)) {
    const size = stretch.map((line) => line.size).sort((a, b) => a - b)[stretch.length >> 1];
    const rows = stretch.map((line) =>
      line.words.map(
        (word): TableWord => ({ ...fragmentOf(word, line), from: (2 * word.left) / size, to: (2 * word.right) / size }),
      ),
    );
    for (const { start, end } of findRegions(rows)) {
      const table = toTable(
        alignedLayout(rows.slice(start, end)),
        file,
        listings.has(stretch[end - 1]) ? "output" : "text",
      );
      // A title with its date looks like one.
      const results = table.rows.flatMap(({ cells }) =>
        cells.flatMap((cell, at) => (table.columns[at].isLabel ? [] : cell.numbers)),
      );
      if (table.role === "text" && results.length < (results.some(({ text }) => /\.\d/.test(text)) ? 2 : 4)) continue;
      tables.set(stretch[start], table);
      for (const line of stretch.slice(start, end)) inTables.add(line);
    }
  }
  const bodySize = lines.map(({ size }) => size).sort((a, b) => a - b)[lines.length >> 1];
  const starts = new Map(tables);
  let quoted: Lines | undefined;
  for (const line of lines) {
    const role = inTables.has(line) ? undefined : listings.get(line);
    if (role !== quoted?.role) {
      quoted = role && { kind: "lines", file, role, passages: [] };
      if (quoted) starts.set(line, quoted);
    }
    quoted?.passages.push(toPassage(joinLines([line])));
  }
  for (const paragraph of paragraphsOf(lines, new Set([...inTables, ...listings.keys()]))) {
    const prose = toProse(joinLines(paragraph), file);
    starts.set(paragraph[0], { ...prose, isHeading: isHeading(paragraph, bodySize) });
  }
  return groupBy(
    lines.flatMap((line) => (starts.has(line) ? { page: line.page, block: starts.get(line) as Block } : [])),
    ({ page }) => page,
  );
}

/** A word that is broken at the end of a line is made whole, and so is a range or a name such as COVID-19. */
function joinLines(lines: Pick<Line, "words" | "page">[]): Fragment {
  const parts = lines.flatMap((line, at) =>
    line.words.map((word, index) => {
      const fragment = fragmentOf(word, line);
      const next = index === line.words.length - 1 ? (lines[at + 1]?.words[0].text ?? "") : undefined;
      if (next && /\p{Ll}-$/u.test(word.text) && /^\p{Ll}/u.test(next)) fragment.text = word.text.slice(0, -1);
      else if (next !== "" && (next === undefined || !/[-–−]$/.test(word.text) || /^[-–]$/.test(word.text)))
        fragment.text += " ";
      return fragment;
    }),
  );
  return joinFragments(parts, "");
}

function fragmentOf(word: Word, { page }: Pick<Line, "page">): Fragment {
  const { text, lines } = word;
  if (lines) return joinLines(lines.map((words) => ({ words, page })));
  // Only a number needs its box.
  if (!/[\d−<>-]/.test(text)) return { text, position: { page } };
  const locate = (start: number, end: number): Fragment["position"] => ({
    page,
    box: boxOf(word, Math.min(start, text.length - 1), end),
  });
  return { text, position: locate(0, text.length), locate };
}
