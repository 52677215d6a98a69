/** A declared input file. Its bytes are part of the task's cache key. */
export interface Input {
  text(): string;
  bytes(): Uint8Array;
  /**
   * The file as a CSV or TSV table with a header. Columns of numbers become numbers, with NaN for a missing one.
   * Name the columns that you need, and they are found in any letter case or their absence is an error.
   * The columns under `text` stay as they are written.
   */
  rows<T = Row>(columns?: (keyof T & string)[], options?: { text?: string[] }): T[];
}

/** What every function named in `pipeline.yaml` receives. */
export interface Context<Params = unknown, Needs = unknown> {
  params: Params;
  /** Upstream results by experiment name. */
  needs: Needs;
  /** Declared files, by their path as written. Those in a folder or glob have their paths from the same start. */
  inputs: Record<string, Input>;
  /** Uniform on [0, 1), seeded by the project's seed, the experiment's name and its parameters. */
  random(): number;
}

/** The result of an experiment with a `matrix`, in the declared order. */
export type Matrix<Params, Result> = { params: Params; result: Result }[];

export type Row = Record<string, string | number | boolean | null>;
