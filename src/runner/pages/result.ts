// What a page's code gives.

export type Output =
  /** Code to echo; what it printed; Markdown, HTML or LaTeX that it wrote for the page. */
  | { type: "code" | "text" | "markdown" | "html" | "latex"; text: string }
  /** Its path is from the page's folder. A widget is a web page of its own. */
  | { type: "image" | "widget"; text: string; width?: number }
  /** What only a running notebook can show. The text names its kind. */
  | { type: "live"; text: string };

/** What one chunk gave, with its options in Quarto's spelling. A chunk may run other documents' chunks in turn. */
export interface ChunkResult {
  options: Record<string, unknown>;
  outputs: Output[];
}

/** By the ids of the page's cells. */
export interface PageResult {
  chunks: Record<string, ChunkResult[]>;
  /** Markdown. */
  values: Record<string, string>;
  /** The cell with which the code ended the document, if it did. */
  last?: string;
  warnings: string[];
}
