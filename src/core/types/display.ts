import type * as Plot from "@observablehq/plot";
import type { Context, Input } from "./context.ts";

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
  /** The columns to show, in order. Defaults to every key. No other field of a table is published. */
  columns?: Column[];
}

export type PlotLibrary = typeof Plot;

export interface FigureContext<Params = unknown, Needs = unknown> extends Context<Params, Needs> {
  Plot: PlotLibrary;
}

/** What a function under `figures` returns. Of its rows, only what is drawn or named in `columns` is published. */
export interface Figure extends Table {
  /** Options for `Plot.plot`. An array gives panels, which sit side by side where there is room. */
  plot: Plot.PlotOptions | Plot.PlotOptions[];
  /** What a reader who cannot see the figure should know. */
  alt: string;
}

/** The file of a `file:` step, with its path from the project's root. */
export interface StepFile extends Input {
  path: string;
}
