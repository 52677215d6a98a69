// What a figure's step stores. All of it is published.
import type { Table } from "../../core/types.ts";
import type { Drawing } from "./compose.ts";

/** Drawn by recount, from a function's options for Plot. */
export interface DrawnFigure extends Table, Drawing {
  alt: string;
}

/** Drawn by another program. Its size is in CSS pixels, and its type is that of its content, whatever its name. */
export interface PictureFigure {
  picture: { path: string; type: "svg" | "png" | "jpeg"; width: number; height: number };
  alt: string;
}

export type FigureValue = DrawnFigure | PictureFigure;

/** What the tips of a panel say. Each entry of `values` starts with the index of its labels. */
export interface TipTexts {
  labels: string[][];
  values: [labels: number, ...texts: string[]][];
}

/** A point or box in a drawing, after the index of its values. */
export type TipTarget = [values: number, x: number, y: number, width?: number, height?: number];
