// Each shipped output beside ours, and the figures that the package does not ship. They go by their files' names and
// have no numbers, lest they be taken for the paper's.
import { type Basis, LARGEST_COMPARED, type Pictures, type Review, type ReviewedOutput } from "../../audit/review.ts";
import { groupBy } from "../../core/group.ts";
import { hash } from "../../core/hash.ts";
import { counted } from "../../core/text.ts";
import type { PageContext } from "../context.ts";
import {
  type Blocks,
  code,
  div,
  heading,
  type Inlines,
  inlines,
  paragraph,
  plain,
  separated,
  table,
} from "../nodes.ts";
import { firstFew, webLink } from "../parts.ts";
import { badge, verdictWords } from "../passes/claims.ts";
import type { Block, Inline } from "../tree.ts";

const MOST_NAMED = 12;
/** A simulation may draw thousands. */
const MOST_FIGURES = 100;
const SMALL_PRINT = { classes: ["small-print"] };

export function anchorOf({ id }: ReviewedOutput): string {
  return `output-${hash(id).slice(0, 8)}`;
}

export function needsAnEye({ verdict, pictures, hidesPictures }: ReviewedOutput): boolean {
  return verdict === "not-checkable" && (pictures.length > 0 || hidesPictures);
}

export function verdictWordsOf(output: ReviewedOutput): string {
  const { verdict = "not-checkable", assumes } = output;
  const words = needsAnEye(output) ? "compare by eye" : verdictWords(verdict);
  return assumes && verdict === "reproduced" ? `${words}, with an assumption` : words;
}

export function markOfOutput(output: ReviewedOutput): Inline {
  const { verdict = "not-checkable", assumes } = output;
  return {
    ...badge(verdict, verdict === "reproduced" ? assumes : undefined),
    content: inlines(verdictWordsOf(output)),
  } as Inline;
}

export function outputSections(context: PageContext, review: Review): Blocks {
  const shipped = review.outputs.filter(({ verdict }) => verdict);
  const figures = review.outputs.filter(({ verdict }) => !verdict);
  // The record covers what is shown, and an output that agrees today may be quoted tomorrow.
  for (const path of new Set(review.outputs.map((output) => output.path))) {
    const { results } = context.materials;
    const bytes = results.sizeOf(path) <= LARGEST_COMPARED ? results.readFile(path) : undefined;
    if (bytes) context.gathered.shownFiles.push({ path, bytes });
  }
  const byStep = [...groupBy(shipped, ({ step }) => step)].map(([step, outputs]): Blocks => {
    const isPlain = ({ verdict, pictures }: ReviewedOutput): boolean =>
      verdict === "reproduced" && pictures.length === 0;
    const plainOnes = outputs.filter(isPlain);
    const rows = plainOnes.map((output) => [
      { type: "span", id: anchorOf(output), content: inlines(output.name) } as Inline,
      markOfOutput(output),
      output.found,
    ]);
    return [
      heading(3, `outputs-${step.id}`, `From ${step.id}`),
      paragraph(["These rest on ", basisInWords(review.basisOf([step]))], SMALL_PRINT),
      rows.length > 0 && table(["File", "Verdict", "Found"], rows),
      outputs.filter((output) => !isPlain(output)).map((output) => section(context, output)),
    ];
  });
  return [
    shipped.length > 0 && [
      heading(2, "shipped-outputs", "Shipped outputs beside ours"),
      paragraph(
        "Numbers agree if their first six digits do. Other fonts alone give other pixels, so pictures that differ are left to your eye.",
      ),
      byStep,
      review.unmade.length > 0 && [
        heading(3, "outputs-of-no-step", "From no step"),
        paragraph([
          "These lie among the outputs, but no step writes or reads them: ",
          named(review.unmade, MOST_FIGURES),
          ".",
        ]),
      ],
    ],
    figures.length > 0 && [
      heading(2, "other-figures", "Figures that the package does not ship"),
      figures.slice(0, MOST_FIGURES).map((output) => section(context, output)),
      figures.length > MOST_FIGURES &&
        paragraph(`The scripts draw ${figures.length - MOST_FIGURES} more, which are not shown.`),
    ],
  ];
}

/** Follows "rests on". */
export function basisInWords({ data, results, unseeded }: Basis): Inlines {
  return [
    data.length > 0 ? ["the shipped ", named(data)] : "no shipped data",
    results.length > 0 && [", and on the shipped ", named(results), ", which may be a result and was not recomputed"],
    ".",
    unseeded.length > 0 && [" ", named(unseeded), unseeded.length === 1 ? " is unseeded." : " are unseeded."],
  ];
}

function named(paths: string[], most: number = MOST_NAMED): Inlines {
  return firstFew(paths.map(code), most);
}

function section(context: PageContext, output: ReviewedOutput): Block {
  const { name, step, verdict, found, differences, count, pictures, isUnseeded, isQuotable, hidesPictures } = output;
  const rows = isQuotable ? differences.map(({ where, theirs, ours, size }) => [where, theirs, ours, size]) : [];
  const remarks = [
    verdict && markOfOutput(output),
    found,
    isUnseeded && "It is unseeded: a second run gave another result.",
  ];
  return div(
    { classes: ["output"], attributes: { "data-step": step.id } },
    heading(verdict ? 4 : 3, anchorOf(output), name),
    remarks.some(Boolean) && paragraph(separated(remarks, " ")),
    rows.length > 0 && table(["Where", "Shipped", "Ours", "Difference"], rows),
    count > rows.length &&
      paragraph(
        rows.length > 0
          ? `These are the gravest ${rows.length} of ${counted(count, "difference")}.`
          : "The differences may hold private data, so only recount audit shows them.",
        SMALL_PRINT,
      ),
    hidesPictures && paragraph("What it draws may show private data, and is not published.", SMALL_PRINT),
    pictures.map((set) => pictureRow(context, name, set)),
  );
}

function pictureRow(context: PageContext, name: string, { label, theirs, ours, difference }: Pictures): Blocks {
  const isAlone = !theirs && !difference;
  const versions = Object.entries({ Shipped: theirs, Ours: ours, "Difference, in red": difference });
  const cells = versions.flatMap(([title, png]): Block[] => {
    if (!png) return [];
    const path = `data/output-${hash(png).slice(0, 16)}.png`;
    context.gathered.files.push([path, () => Buffer.from(png, "base64")]);
    const caption = [label, !isAlone && (label ? title.toLowerCase() : title)].filter(Boolean).join(", ");
    const image: Inline = {
      type: "image",
      url: path,
      to: { path },
      alt: [name, caption].filter(Boolean).join(": "),
      attributes: isAlone ? { width: "60%" } : {},
    };
    return [{ type: "float", kind: "figure", caption: inlines(caption), content: [plain(webLink({ path }, image))] }];
  });
  const row: Block = { type: "float", kind: "figure", caption: [], attributes: { "layout-ncol": "3" }, content: cells };
  return div({ classes: ["pictures"] }, isAlone ? cells : row);
}
