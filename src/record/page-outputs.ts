// What a page's code gave, as the record sees it.
import { describesRun } from "../config/pages/about-the-run.ts";
import { cellsOf } from "../config/pages/read-page.ts";
import type { Step } from "../config/step.ts";
import { hash } from "../core/hash.ts";
import type { ShownOutput } from "../document/report.ts";
import type { PageResult } from "../runner/pages/result.ts";
import { embeddedPictures } from "./file-content.ts";
import type { Fingerprinted } from "./fingerprint.ts";
import { type RunTimes, withoutRandomNames, withoutRunTimes } from "./stamps.ts";
import { linesOf } from "./text-content.ts";

/** Tables' makers draw their ids at random, and xtable and stargazer note their versions in a comment. */
const UNSEEN = /<(style|script)\b.*?<\/\1>|<!--.*?-->|<\/?[a-z][^<>]*>/gis;
const DRAWING = /<svg\b.*?<\/svg>/gis;
/** Where a drawing's shapes lie, and their colours. */
const SHAPE = /(?<=\s(?:d|points|[cr]?[xy][12]?|r|width|height|transform|fill|stroke)=["'])(?!url\()[^"']*/g;

/** The inline values. Chunks' outputs count where they are shown, and so do the files of their pictures. */
export function ofInlineValues({ action }: Step, { values }: PageResult): Fingerprinted {
  const cells = action.type === "page" ? cellsOf(action.page) : [];
  const texts = cells.flatMap((cell) => (describesRun(cell, cells) ? [] : (values[cell.id] ?? [])));
  return ofText(texts.join("\n"));
}

export function ofShownOutput({ outputs }: ShownOutput, times: RunTimes): Fingerprinted | undefined {
  const texts = outputs.flatMap(({ type, text }) => {
    if (type === "image" || type === "widget") return [];
    return type === "text" ? text : text.replace(/^%.*/gm, "").replace(UNSEEN, " ");
  });
  const text = withoutRandomNames(withoutRunTimes(texts.join("\n"), times));
  const drawn = outputs.flatMap((output) =>
    output.type === "html" || output.type === "markdown" ? drawnIn(output.text) : [],
  );
  const whole = [text, ...drawn]
    .join("\n")
    .replace(/\s*\n\s*/g, "\n")
    .trim();
  return whole ? ofText(whole) : undefined;
}

/** The pictures within markup, such as a table's sparklines, which have no file of their own. */
function drawnIn(markup: string): string[] {
  const shapes = (markup.match(DRAWING) ?? []).flatMap((svg) => svg.match(SHAPE) ?? []);
  return [...shapes, ...embeddedPictures(markup)];
}

function ofText(text: string): Fingerprinted {
  return { exact: hash(text), content: (tolerance) => ({ says: linesOf(text, tolerance) }) };
}
