// What the words round a number say of its source. Outputs seldom use the paper's words, but once a table is traced,
// it tells that "Years of schooling" is `educ`, and which number goes with which.
import { groupBy } from "../../../core/group.ts";
import { TABLE_NAME } from "../../../formats/paper/captions.ts";
import { addTo, emptyHint, type Hint } from "./guess.ts";
import { stemsOf } from "./labels.ts";
import type { Sought } from "./sought.ts";
import { ECHOED, NONE, type Source, type Sources } from "./sources.ts";

/** A word with more sources than this points nowhere. */
const MOST_SOURCES = 400;
const MOST_HINTED = 120;
/** The chance that a number's source has some of its words, if any source has. */
const TRUST = 0.55;
const WORD_WEIGHT = 2;
/** For each word that lies between, and for each number. */
const FADING = { word: 0.9, number: 0.8 };
/** Stands for the sources of the paper's tables, which its text mostly repeats. */
const IN_A_TABLE = "in a table";
const TABLE_MENTION = new RegExp(TABLE_NAME, "g");

export class Wording {
  /** The source of the number that follows in a row of the paper's tables, and of the one before. */
  readonly following = new Map<Source, Source>();
  readonly preceding = new Map<Source, Source>();
  private readonly sources: Sources;
  private readonly words: Map<string, number>[];
  private readonly own = new Map<string, Source[]>();
  private learnt = new Map<string, Set<Source>>();
  private readonly hints = new Map<string, Hint>();

  constructor(sources: Sources, all: Sought[]) {
    this.sources = sources;
    this.words = all.map(wordsOf);
    const titled = groupBy(sources.blocks, ({ title }) => title);
    for (const [stem, labels] of sources.labels.holding(this.words.flatMap((words) => [...words.keys()]))) {
      const named = this.labelled(labels);
      const blocks = labels.flatMap((label) => titled.get(label) ?? []);
      const isFew = blocks.reduce((sum, { start, end }) => sum + end - start, 0) <= MOST_SOURCES;
      const within = isFew
        ? blocks.flatMap(({ start, end }) => Array.from({ length: end - start }, (_, at) => start + at))
        : [];
      this.own.set(stem, [...new Set([...named, ...within])]);
    }
  }

  /** `traced` holds the numbers whose sources are known. */
  learnFrom(traced: Map<Sought, Source>): void {
    const { rowLabels, rows, headings } = this.sources;
    this.learnt = new Map();
    for (const key of this.hints.keys()) if (!key.includes("\n")) this.hints.delete(key);
    this.following.clear();
    this.preceding.clear();
    const teach = (words: string[], sources: Source[]): void => {
      for (const word of words)
        this.learnt.set(
          word,
          sources.reduce((set, source) => set.add(source), this.learnt.get(word) ?? new Set<Source>()),
        );
    };
    const cells = [...traced].filter(([{ paper }]) => paper.cell);
    for (const inTable of groupBy(cells, ([{ paper }]) => paper.block).values()) {
      for (const row of groupBy(inTable, ([{ paper }]) => paper.cell?.row).values()) {
        const rowWords = stemsOf(row[0][0].paper.cell?.rowLabel ?? "");
        for (const labelOf of [(source: Source) => rowLabels[rows[source]], (source: Source) => headings[source]]) {
          const [label, ...others] = row.map(([, source]) => labelOf(source));
          const isShared = others.length > 0 && others.every((other) => other === label);
          if (isShared && /\p{L}/u.test(this.sources.labels.texts[label])) teach(rowWords, this.labelled([label]));
        }
        row.forEach(([{ paper, index }, source], at) => {
          const name = paper.table?.name?.toLowerCase();
          teach([...rowWords, ...stemsOf(paper.cell?.heading ?? ""), ...(name ? [name, IN_A_TABLE] : [])], [source]);
          if (row[at + 1]?.[0].index !== index + 1) return;
          this.following.set(source, row[at + 1][1]);
          this.preceding.set(row[at + 1][1], source);
        });
      }
    }
  }

  /** A table's cells are not told what tables taught, since they would hear their own guess. */
  hintFor({ index, paper }: Sought): Hint {
    const key = paper.cell ? `${paper.cell.rowLabel}\n${paper.cell.heading}` : String(index);
    let hint = this.hints.get(key);
    if (!hint) {
      hint = this.hintFrom(this.words[index], !paper.cell);
      this.hints.set(key, hint);
    }
    return hint;
  }

  private hintFrom(words: Map<string, number>, usesLearnt: boolean): Hint {
    const scores = new Map<Source, number>();
    let strongest = 0;
    for (const [word, closeness] of words) {
      const learnt = usesLearnt ? this.learnt.get(word) : undefined;
      const own = this.own.get(word) ?? [];
      const sources = learnt && learnt.size <= MOST_SOURCES ? [...new Set([...own, ...learnt])] : own;
      if (sources.length === 0) continue;
      const factor = 1 + WORD_WEIGHT * closeness * Math.sqrt(this.sources.count / sources.length);
      strongest = Math.max(strongest, closeness);
      for (const source of sources.filter((each) => this.sources.origins[each] !== ECHOED))
        scores.set(source, (scores.get(source) ?? Math.min(1, this.sources.weightOf(source))) * factor);
    }
    const total = [...scores.values()].reduce((sum, score) => sum + score, 0);
    const hint = emptyHint();
    for (const [source, score] of [...scores].sort((a, b) => b[1] - a[1]).slice(0, MOST_HINTED)) {
      addTo(hint, source, (TRUST * strongest * score) / total);
    }
    return hint;
  }

  /** The sources in the rows and columns with these labels. None if they are too many. */
  private labelled(labels: number[]): Source[] {
    const { rowCounts, headedCounts, lastRow, lastHeaded, previousAlike, previousRowAlike, rowStarts } = this.sources;
    const found: Source[] = [];
    if (labels.reduce((sum, label) => sum + rowCounts[label] + headedCounts[label], 0) > MOST_SOURCES) return found;
    for (const label of labels) {
      for (let source = lastHeaded[label] ?? NONE; source !== NONE; source = previousAlike[source]) found.push(source);
      for (let row = lastRow[label] ?? NONE; row !== NONE; row = previousRowAlike[row]) {
        for (let source = rowStarts[row]; source < rowStarts[row + 1]; source++) found.push(source);
      }
    }
    return found;
  }
}

/** Each with its closeness to the number, from 0 to 1. */
function wordsOf({ paper: { cell, before, after } }: Sought): Map<string, number> {
  if (cell)
    return new Map([
      ...stemsOf(cell.heading).map((stem) => [stem, 0.5] as const),
      ...stemsOf(cell.rowLabel).map((stem) => [stem, 1] as const),
    ]);
  const words = new Map<string, number>([[IN_A_TABLE, 0.5]]);
  const add = (word: string, closeness: number): void =>
    void words.set(word, Math.max(closeness, words.get(word) ?? 0));
  for (const [mention] of `${before} ${after}`.matchAll(TABLE_MENTION)) add(mention.toLowerCase(), 1);
  const walk = (stretches: string[][], start: number): void => {
    let closeness = start;
    for (const stems of stretches) {
      for (const stem of stems) {
        add(stem, closeness);
        closeness *= FADING.word;
      }
      // A clause of its own has its own subject.
      if (stems.length > 0) closeness *= stems.length > 1 ? FADING.number / 2 : FADING.number;
    }
  };
  walk(
    before
      .split(/\d[\d.,]*/)
      .map((text) => stemsOf(text).reverse())
      .reverse(),
    1,
  );
  walk([stemsOf(after.split(/\d|[,;] /)[0]).slice(0, 5)], 0.6);
  return words;
}
