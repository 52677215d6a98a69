// What a page's code gave, as the record sees it.
import { cellsOf, describesRun } from "../config/pages/read-page.ts";
import type { Step } from "../config/step.ts";
import { hash } from "../core/hash.ts";
import type { ShownOutput } from "../document/report.ts";
import type { PageResult } from "../runner/pages/result.ts";
import type { Fingerprinted } from "./fingerprint.ts";
import { type RunTimes, withoutRandomNames, withoutRunTimes } from "./stamps.ts";
import { linesOf } from "./text-content.ts";

/** Tables' makers draw their ids at random, and xtable and stargazer note their versions in a comment. */
const UNSEEN = /<(style|script)\b.*?<\/\1>|<!--.*?-->|<\/?[a-z][^<>]*>/gis;

/** The inline values. Chunks' outputs count where they are shown, and so do the pictures among them. */
export function ofInlineValues({ action }: Step, { values }: PageResult): Fingerprinted {
  const cells = action.type === "page" ? cellsOf(action.page) : [];
  const texts = cells.flatMap((cell) => (describesRun(cell) ? [] : (values[cell.id] ?? [])));
  return ofText(texts.join("\n"));
}

export function ofShownOutput({ outputs }: ShownOutput, times: RunTimes): Fingerprinted | undefined {
  const texts = outputs.flatMap(({ type, text }) => {
    if (type === "image" || type === "widget") return [];
    return type === "text" ? text : text.replace(/^%.*/gm, "").replace(UNSEEN, " ");
  });
  const text = withoutRandomNames(withoutRunTimes(texts.join("\n"), times));
  return text.trim() ? ofText(text.replace(/\s*\n\s*/g, "\n").trim()) : undefined;
}

function ofText(text: string): Fingerprinted {
  return { exact: hash(text), content: (tolerance) => ({ says: linesOf(text, tolerance) }) };
}
