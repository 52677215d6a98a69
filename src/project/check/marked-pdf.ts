// A copy of the paper with each number coloured by its verdict.
import type { NumberVerdict, PaperCheck } from "../../audit/paper/check.ts";
import { explanation } from "../../audit/paper/describe.ts";
import { verdictName } from "../../audit/paper/summary.ts";
import type { Paper } from "../../formats/paper/paper.ts";
import { type Highlight, highlight } from "../../formats/pdf/highlight.ts";

/** They differ in lightness too, so that red and green need not be told apart. */
const COLOURS: Record<NumberVerdict, Highlight["colour"]> = {
  reproduced: [196, 240, 208],
  plausible: [184, 214, 255],
  "not-found": [255, 222, 112],
  "not-reproduced": [255, 122, 110],
};

export async function markedPdf({ numbers }: PaperCheck, { file, bytes }: Paper): Promise<Uint8Array> {
  const highlights = numbers.flatMap((checked): Highlight[] => {
    const { verdict, paper } = checked;
    const { page, box } = paper.position;
    if (!verdict || !page || !box || paper.file !== file) return [];
    return [
      {
        page,
        box,
        colour: COLOURS[verdict],
        title: `${paper.number.text}: ${verdictName(verdict)}`,
        note: explanation(checked),
      },
    ];
  });
  // It has been opened once already.
  return (await highlight(bytes, highlights)) as Uint8Array;
}
