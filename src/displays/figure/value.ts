// What a figure's step stores.
import type { Table } from "../../core/types.ts";
import type { Drawing } from "./compose.ts";

/** Drawn by recount, from a function's options for Plot. */
export interface DrawnFigure extends Table, Drawing {
  alt: string;
}

export interface StoredFigure extends DrawnFigure {
  /** The rows as the function returned them, which a record of version 2 holds. They alone are never published. */
  returned: object[];
}

/** Drawn by another program. Its size, unless it is a PDF, is in CSS pixels. Its type is that of its content, whatever its name. */
export interface PictureFigure {
  picture: { path: string; type: "pdf" | "svg" | "png" | "jpeg"; width?: number; height?: number };
  alt: string;
}

export type FigureValue = StoredFigure | PictureFigure;

/** What the tips of a panel say. Each entry of `values` starts with the index of its labels. */
export interface TipTexts {
  labels: string[][];
  values: [labels: number, ...texts: string[]][];
}

/** A point or box in a drawing, after the index of its values. */
export type TipTarget = [values: number, x: number, y: number, width?: number, height?: number];

/** The cells of a raster, which are too many to list one by one. */
export interface TipGrid {
  /** The middle of each column from the left, and of each row from the top. */
  xs: number[];
  ys: number[];
  /** The lines of a tip. Each has a text for every column, row or cell; a cell with no sample has null. */
  lines: { label: string; by: "column" | "row" | "cell"; texts: (string | null)[] }[];
}

/** Where to point in a drawing: each series from left to right, and each raster. */
export type TipTargets = (TipTarget[] | TipGrid)[];
