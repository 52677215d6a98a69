// Every number of the outputs, in reading order. There may be millions, so each is only a place in some flat arrays.
import type { Block } from "../../../formats/numbers/blocks.ts";
import { Labels } from "./labels.ts";
import type { OutputRow } from "./output-rows.ts";

/** Part of an output, short enough to be read again whenever one of its numbers is wanted in full. */
export interface OutputPiece {
  file: string;
  /** How many lines of the file come before those that its blocks count. */
  linesBefore: number;
  blocks(): Iterable<Block>;
  rows(): Iterable<OutputRow>;
}

/** A number of an output, by its place in the order of all. */
export type Source = number;

/** A source, read again. */
export interface Found {
  piece: OutputPiece;
  row: OutputRow;
  at: number;
}

export const NONE = -1;
export const COMPUTED = 0;
/** Typed in the code, and printed. */
export const ECHOED = 1;
/** Typed for a claim, as what another paper says. */
export const QUOTED = 2;
/** The `places` of a limit, such as <2e-16. */
export const BELOW = 127;
export const ABOVE = -128;
/** Values share a bucket if their first 20 bits as a float do, so that each spans 0.05% or less. */
const BUCKET_SHIFT = 12;
const USUAL_BLOCK = 100;
const MOST_NAMED_ROWS = 500;
const WIDEST_SCAN = 40;
const BUCKETS = 1 << (32 - BUCKET_SHIFT);

export class Sources {
  readonly labels = new Labels();
  count = 0;
  values: Float64Array;
  /** How many decimal places each was printed with. */
  places: Int8Array;
  /** COMPUTED, ECHOED or QUOTED. Only the first can confirm a number. */
  origins: Uint8Array;
  rows: Int32Array;
  /** The label of its column, or the words before it. */
  headings: Int32Array;
  /** The last source before it with the same heading. */
  previousAlike: Int32Array;
  /** By row, with one more for the end. */
  rowStarts: Int32Array;
  rowLabels: Int32Array;
  previousRowAlike: Int32Array;
  /** 0 where there is none. */
  nextRowAlike: Int32Array;
  rowBlocks: Int32Array;
  readonly blocks: { piece: number; ordinal: number; title: number; start: Source; end: Source }[] = [];
  readonly pieces: (OutputPiece & { start: Source })[] = [];
  /** By label, the last source that it heads and the last row that it names, and how many of each there are. */
  readonly lastHeaded: number[] = [];
  readonly lastRow: number[] = [];
  readonly headedCounts: number[] = [];
  readonly rowCounts: number[] = [];
  /** By block: how likely each of its numbers is to be quoted, beside the average. Those of a data set seldom are. */
  private blockWeights: number[] = [];
  private rowCount = 0;
  private byValue = new Int32Array();
  private readonly bucketStarts = new Int32Array(BUCKETS + 1);

  /** Memory that is never written costs nothing, so `capacity` may be generous. */
  constructor(capacity: number) {
    this.values = new Float64Array(capacity);
    this.places = new Int8Array(capacity);
    this.origins = new Uint8Array(capacity);
    this.rows = new Int32Array(capacity);
    this.headings = new Int32Array(capacity);
    this.previousAlike = new Int32Array(capacity);
    this.rowStarts = new Int32Array(capacity + 1);
    this.rowLabels = new Int32Array(capacity);
    this.previousRowAlike = new Int32Array(capacity);
    this.nextRowAlike = new Int32Array(capacity);
    this.rowBlocks = new Int32Array(capacity);
  }

  blockOf(source: Source): Sources["blocks"][number] {
    return this.blocks[this.rowBlocks[this.rows[source]]];
  }

  weightOf(source: Source): number {
    return this.blockWeights[this.rowBlocks[this.rows[source]]];
  }

  /** The source with this heading in a row, which is tried first at the same distance from the row's start. */
  inRow(row: number, like: Source): Source {
    const [start, end] = [this.rowStarts[row], this.rowStarts[row + 1]];
    const guess = start + like - this.rowStarts[this.rows[like]];
    if (guess < end && this.headings[guess] === this.headings[like]) return guess;
    for (let source = start; source < Math.min(end, start + WIDEST_SCAN); source++) {
      if (this.headings[source] === this.headings[like]) return source;
    }
    return NONE;
  }

  /** Visits each source whose value lies in the range, until `visit` gives false. */
  between(low: number, high: number, visit: (source: Source) => boolean | undefined): void {
    const end = this.bucketStarts[bucketOf(high) + 1];
    for (let at = this.bucketStarts[bucketOf(low)]; at < end; at++) {
      const source = this.byValue[at];
      if (this.values[source] >= low && this.values[source] <= high && visit(source) === false) return;
    }
  }

  /** Exact for a few, and an estimate for many. */
  countBetween(low: number, high: number): number {
    const most = this.bucketStarts[bucketOf(high) + 1] - this.bucketStarts[bucketOf(low)];
    if (most > 2000) return most;
    let count = 0;
    this.between(low, high, () => void count++);
    return count;
  }

  /** Reads each piece that holds one of these once more. */
  lookUp(wanted: Iterable<Source>): Map<Source, Found> {
    const sources = new Set(wanted);
    const found = new Map<Source, Found>();
    for (const index of new Set([...sources].map((source) => this.blockOf(source).piece))) {
      const piece = this.pieces[index];
      let source = piece.start;
      for (const row of piece.rows()) {
        for (let at = 0; at < row.numbers.length; at++, source++)
          if (sources.has(source)) found.set(source, { piece, row, at });
      }
    }
    return found;
  }

  /** False if there is no room for it. */
  add(piece: OutputPiece): boolean {
    this.pieces.push({ ...piece, start: this.count });
    let block: Block | undefined;
    for (const row of piece.rows()) {
      if (this.count + row.numbers.length > this.values.length) return false;
      if (row.block !== block) {
        block = row.block;
        const title = this.labels.idOf(`${row.title} ${piece.file}`);
        this.blocks.push({
          piece: this.pieces.length - 1,
          ordinal: row.ordinal,
          title,
          start: this.count,
          end: this.count,
        });
      }
      this.addRow(row);
      this.blocks[this.blocks.length - 1].end = this.count;
    }
    return true;
  }

  private addRow({ label, numbers, headings, block, typedAt, isQuoted }: OutputRow): void {
    const row = this.rowCount++;
    // The rows of a data set each have an id, and only its words could be those of a paper.
    const isData = block.kind === "table" && block.rows.length > MOST_NAMED_ROWS;
    const rowLabel = this.labels.idOf(isData ? label.replace(/\S*\d\S*/g, "") : label);
    this.rowStarts[row] = this.count;
    this.rowLabels[row] = rowLabel;
    this.rowBlocks[row] = this.blocks.length - 1;
    const ids = headings.map((heading) => this.labels.idOf(heading));
    while (this.lastRow.length < this.labels.count) {
      this.lastRow.push(NONE);
      this.lastHeaded.push(NONE);
      this.rowCounts.push(0);
      this.headedCounts.push(0);
    }
    this.previousRowAlike[row] = this.lastRow[rowLabel];
    if (this.lastRow[rowLabel] !== NONE) this.nextRowAlike[this.lastRow[rowLabel]] = row;
    this.lastRow[rowLabel] = row;
    this.rowCounts[rowLabel] += numbers.length;
    numbers.forEach(({ value, low, high }, at) => {
      const source = this.count++;
      this.values[source] = value;
      this.places[source] =
        low === -Infinity ? BELOW : high === Infinity ? ABOVE : Math.min(126, placesOf(2 * (value - low)));
      if (typedAt?.[at]) this.origins[source] = isQuoted ? QUOTED : ECHOED;
      this.rows[source] = row;
      this.headings[source] = ids[at];
      this.previousAlike[source] = this.lastHeaded[ids[at]];
      this.lastHeaded[ids[at]] = source;
      this.headedCounts[ids[at]]++;
    });
  }

  /** Call it after the last `add`. */
  finish(): void {
    this.rowStarts[this.rowCount] = this.count;
    const { bucketStarts, values, count } = this;
    const weights = this.blocks.map(({ start, end }) => 1 / Math.max(USUAL_BLOCK, end - start));
    const total = this.blocks.reduce((sum, { start, end }, at) => sum + (end - start) * weights[at], 0);
    this.blockWeights = weights.map((weight) => (weight * count) / total);
    for (let source = 0; source < count; source++) bucketStarts[bucketOf(values[source])]++;
    for (let bucket = 1; bucket <= BUCKETS; bucket++) bucketStarts[bucket] += bucketStarts[bucket - 1];
    this.byValue = new Int32Array(count);
    for (let source = count - 1; source >= 0; source--) this.byValue[--bucketStarts[bucketOf(values[source])]] = source;
  }
}

function placesOf(unit: number): number {
  return Math.max(-126, Math.round(-Math.log10(unit)));
}

const FLOAT = new Float32Array(1);
const BITS = new Uint32Array(FLOAT.buffer);

/** Grows with the value. */
function bucketOf(value: number): number {
  FLOAT[0] = value + 0;
  return (BITS[0] >>> 31 ? ~BITS[0] : BITS[0] | 0x80000000) >>> BUCKET_SHIFT;
}
