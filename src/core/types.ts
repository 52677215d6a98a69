import type * as Plot from "@observablehq/plot";

/** A declared input file. Its bytes are part of the task's cache key. */
export interface Input {
  text(): string;
  bytes(): Uint8Array;
  /**
   * The file as a CSV or TSV table with a header. Columns of numbers become numbers, with NaN for a missing one.
   * Name the columns that you need, and they are found in any letter case or their absence is an error.
   */
  rows<T = Row>(columns?: (keyof T & string)[]): T[];
}

/** What every function named in `pipeline.yaml` receives. */
export interface Context<Params = unknown, Needs = unknown> {
  params: Params;
  /** Upstream results by experiment name. */
  needs: Needs;
  /** Declared files, by their path as written. */
  inputs: Record<string, Input>;
  /** Uniform on [0, 1), seeded by the project's seed, the experiment's name and its parameters. */
  random(): number;
}

/** The result of an experiment with a `matrix`, in the declared order. */
export type Matrix<Params, Result> = { params: Params; result: Result }[];

export type Row = Record<string, string | number | boolean | null>;

export interface Column {
  key: string;
  /** The heading, in Markdown, so it may hold maths. Defaults to the key. */
  label?: string;
  /** As for inline values, such as `fixed(2)` or `percent(1)`. */
  format?: string;
  /** Cells are plain text unless this is set. */
  markdown?: boolean;
}

/** What a function under `tables` returns. */
export interface Table {
  rows: object[];
  /** The columns to show, in order. Defaults to every key. The CSV download has every key. */
  columns?: Column[];
}

export type PlotLibrary = typeof Plot;

export interface FigureContext<Params = unknown, Needs = unknown> extends Context<Params, Needs> {
  Plot: PlotLibrary;
}

/** What a function under `figures` returns: the values that it draws, and how to draw them. */
export interface Figure extends Table {
  /** Options for `Plot.plot`. An array gives panels, which sit side by side where there is room. */
  plot: Plot.PlotOptions | Plot.PlotOptions[];
  /** What a reader who cannot see the figure should know. */
  alt: string;
}

export type Verdict = "reproduced" | "partly" | "not-reproduced" | "plausible" | "not-checkable";

/** What a claim's rule returns. */
export interface Finding {
  verdict: Verdict;
  /** The recomputed value in a plain sentence; for `not-checkable`, the reason. */
  found: string;
  /** The numbers behind the verdict. */
  table?: Table;
}

/** What a printed table's function returns for each printed cell. */
export interface RecomputedCell {
  /** The row, by its values in the key columns. */
  row: Record<string, string | number>;
  column: string;
  value: number;
  /** The standard error of `value`, if it is simulated. */
  se?: number;
  /** The standard error of the paper's own simulation. */
  paperSe?: number;
  /** Where no finite standard error exists: the range in which a printed value is plausible. */
  range?: [number, number];
  /** Why this cell cannot be checked. Its `value` is then ignored. */
  unchecked?: string;
}
