// Puts what a page's code gave in the code's place. The result is Markdown, as it is from knitr, since an output may open
// a block or stand in a formula. Each line keeps the place where it was written.

import { describesRun } from "../../config/pages/about-the-run.ts";
import { HEADER, type Metadata, withoutRTags } from "../../config/pages/metadata.ts";
import { type CodePage, cellsOf, type Embed, type NamedCell } from "../../config/pages/read-page.ts";
import { folderOf, pathFrom } from "../../config/path-pattern.ts";
import type { Step } from "../../config/step.ts";
import type { Place, Problem } from "../../core/errors.ts";
import { suggest } from "../../core/suggest.ts";
import { countLines } from "../../core/text.ts";
import type { ChunkResult, PageResult } from "../../runner/pages/result.ts";
import type { Results } from "../../runner/results.ts";
import type { ShownOutput } from "../report.ts";
import { fromBookdown } from "./bookdown.ts";
import { chunkMarkdown } from "./chunk.ts";
import { type InlineValue, marked, valueNames } from "./inline-values.ts";

const PENDING = "…";

export interface WovenLine {
  text: string;
  place: Place;
}

export interface Woven {
  lines: WovenLine[];
  /** By the number in each one's mark. */
  values: InlineValue[];
  outputs: ShownOutput[];
  /** The hash of the result of each page that it took something from. */
  taken: Map<string, string | undefined>;
  problems: Problem[];
  warnings: Problem[];
}

/** `front` holds keys for the front matter, which count where it lacks them. */
export function weave(page: CodePage, front: Metadata, results: Results): Woven {
  const { file, parts, settings } = page;
  const woven: Woven = { lines: [], values: [], outputs: [], taken: new Map(), problems: [], warnings: [] };
  const { lines } = woven;
  let isLineOpen = false;

  function add(text: string, { file: from, line }: Place, isProse: boolean): void {
    for (const [index, piece] of text.split("\n").entries()) {
      const open = index === 0 && isLineOpen ? lines.pop() : undefined;
      const place = { file: from, line: line && line + (isProse ? index : 0) };
      lines.push({ text: (open?.text ?? "") + piece, place: open?.text ? open.place : place });
    }
    isLineOpen = true;
  }

  function resultOf(id: string): { step?: Step; result?: PageResult } {
    const outcome = results.steps.get(id);
    woven.taken.set(id, outcome?.hash);
    return { step: outcome?.step, result: results.value<PageResult>(id) };
  }

  function show(chunks: ChunkResult[], cell: NamedCell, of: CodePage, place: Place): string {
    const { dialect, numbersCaptions } = of.settings;
    const folder = pathFrom(folderOf(file), folderOf(of.file));
    const warn = (cause: string): void => void woven.warnings.push({ place, cause });
    const around = { dialect, numbersCaptions, folder, warn };
    const computed = chunks.flatMap(({ outputs }) => outputs).filter(({ type }) => type !== "code");
    if (computed.length > 0 && !describesRun(cell, cellsOf(of))) {
      woven.outputs.push({ step: of.file, name: chunkName(chunks, cell), place, outputs: computed });
    }
    return chunks.map((chunk) => chunkMarkdown(chunk, around)).join("\n\n");
  }

  function embed({ file: source, label, showsCode, place }: Embed): string {
    const { step, result } = resultOf(source);
    const other = step?.action.type === "page" ? step.action.page : undefined;
    if (other && !result) return label ? pendingFloat(label) : PENDING;
    const all = cellsOf(other ?? { parts: [] }).map((cell) => ({ cell, chunks: result?.chunks[cell.id] ?? [] }));
    const labelOf = ({ chunks }: (typeof all)[number]): string => String(chunks.at(-1)?.options.label ?? "");
    const chosen = all.filter((one) => !label || [labelOf(one), one.cell.options?.tags].flat().includes(label));
    if (!other || chosen.length === 0) {
      const cause = label ? `${source} shows nothing with the label ${label}.` : `${source} has no code.`;
      woven.problems.push({ place, cause, remedy: label && suggest(label, all.map(labelOf).filter(Boolean)) });
      return "";
    }
    const shown = ({ options, outputs }: ChunkResult, { code }: NamedCell): ChunkResult => ({
      options,
      outputs: [
        ...(showsCode ? [{ type: "code" as const, text: code.replace(/^#\|.*\n/gm, "") }] : []),
        ...outputs.filter(({ type }) => type !== "code"),
      ],
    });
    const each = ({ cell, chunks }: (typeof all)[number]): string =>
      show(
        chunks.map((chunk) => shown(chunk, cell)),
        cell,
        other,
        place,
      );
    return chosen.map(each).join("\n\n");
  }

  const { result } = resultOf(file);
  const names = valueNames(page);
  for (const part of parts) {
    const { place } = part;
    if (part.type === "prose") add(part.text, place, true);
    else if (part.type === "embed") add(`\n${embed(part)}\n`, place, false);
    else if (part.type === "chunk") {
      const chunks = result?.chunks[part.id];
      const text = chunks ? show(chunks, part, page, place) : pendingChunk(part);
      add(`\n${text}\n\n`.replace(/^(?=.*\n)/gm, part.indent ?? ""), place, false);
    } else {
      const text = result?.values[part.id];
      const value = { step: file, path: names.get(part) as string, text: text ?? PENDING, place };
      const isResult = text !== undefined && !describesRun(part, cellsOf(page));
      const mark = isResult ? marked(value.text, woven.values.length, lines.at(-1)?.text ?? "") : undefined;
      if (mark) woven.values.push(value);
      else if (isResult && text.trim()) {
        woven.outputs.push({ step: file, name: value.path, place, outputs: [{ type: "markdown", text }] });
      }
      add(mark ?? value.text, place, false);
    }
    if ("id" in part && part.id === result?.last) break;
  }
  for (const cause of result?.warnings ?? []) woven.warnings.push({ place: { file }, cause });
  woven.warnings.push(...settings.warnings);
  return { ...woven, lines: withFront(fromBookdown(lines), { ...settings.inherited, ...front }, file) };
}

function chunkName(chunks: ChunkResult[], { id }: NamedCell): string {
  const label = String(chunks.at(-1)?.options.label ?? "");
  return label && !label.startsWith("unnamed-chunk-") ? label : `chunk ${id.replace(/(?<=^.{6}).*-/, "-")}`;
}

/** Until a chunk has run, references to its figure or table must still lead somewhere. */
function pendingChunk({ header = "", code }: NamedCell): string {
  const label = /^#\| *label: *["']?([\w-]+)/m.exec(code)?.[1] ?? /^[ ,]*([\w-]+) *(,|$)/.exec(header)?.[1];
  return label && /^(fig|tbl)-/.test(label) ? pendingFloat(label) : "";
}

function pendingFloat(label: string): string {
  return `::: {#${label} fig-cap=""}\n${PENDING}\n:::`;
}

/** The keys that are added come last, so that the others keep their lines. */
function withFront(lines: WovenLine[], front: Metadata, file: string): WovenLine[] {
  const [header = "", yaml = ""] = HEADER.exec(lines.map(({ text }) => text).join("\n")) ?? [];
  const line = (text: string): WovenLine => ({ text, place: { file, line: 1 } });
  const has = (key: string): boolean => new RegExp(`^["']?${key}s?["']? *:`, "m").test(yaml);
  const added = Object.entries(front).flatMap(([key, value]) =>
    has(key) ? [] : line(`${key}: ${JSON.stringify(value)}`),
  );
  if (!header) return added.length > 0 ? [line("---"), ...added, line("---"), line(""), ...lines] : lines;
  const end = countLines(header);
  const own = lines.slice(0, end).map(({ text, place }) => ({ text: withoutRTags(text), place }));
  return [...own, ...added, ...lines.slice(end)];
}
