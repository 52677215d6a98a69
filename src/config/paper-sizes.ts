export const PAPER_SIZES = ["a4", "letter", "a5", "b5", "legal"] as const;

export type PaperSize = (typeof PAPER_SIZES)[number];
