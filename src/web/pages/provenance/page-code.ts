// The code of a page, as its provenance shows it. The page's file is never shown, since it also holds comments and drafts.

import { splitOptions } from "../../../config/pages/parts.ts";
import { cellsOf, type NamedCell } from "../../../config/pages/read-page.ts";
import type { Step } from "../../../config/step.ts";
import { PRIVATE } from "../../../core/private-files.ts";
import { valueNames } from "../../../document/code/inline-values.ts";
import { type Blocks, code, div, heading, link, paragraph } from "../../../document/nodes.ts";
import { entry } from "../../../document/parts.ts";
import type { Definition } from "../../../document/tree.ts";
import type { StepContext } from "./step-context.ts";

const NEVER_RUNS = /\beval\s*(=\s*F(ALSE)?\b|:\s*(false|no)\b)/i;

export function pageCode({ privacy }: StepContext, { action }: Step): Blocks {
  if (action.type !== "page") return undefined;
  const listings = chunksThatRan(cellsOf(action.page)).map((cell) => {
    const text = privacy.scrubCode(splitOptions(cell).body.trim(), action.page.file);
    const shown = privacy.isPrivate(cell.place.file)
      ? paragraph(PRIVATE)
      : { type: "codeBlock" as const, classes: [cell.language.toLowerCase()], text };
    return div({ id: `chunk-${cell.id}` }, shown);
  });
  return listings.length > 0 && [heading(2, "code", "Its chunks, in order"), listings];
}

/** The code that gave a value, and the way to the last chunk before it. */
export function inlineCode({ context, privacy }: StepContext, { action }: Step, path: string): Definition[] {
  if (action.type !== "page") return [];
  const cells = cellsOf(action.page);
  const [cell] = [...valueNames(action.page)].find(([, name]) => name === path) ?? [];
  if (!cell) return [];
  const above = chunksThatRan(cells.slice(0, cells.indexOf(cell))).at(-1);
  const text = privacy.isPrivate(cell.place.file) ? PRIVATE : privacy.scrubCode(cell.code.trim(), action.page.file);
  return [
    ...entry("Code", [code(text)]),
    ...entry("Runs after", [above && link({ path: context.path, fragment: `chunk-${above.id}` }, "this chunk")]),
  ];
}

function chunksThatRan(cells: NamedCell[]): NamedCell[] {
  return cells.filter((cell) => {
    const { yaml, body } = splitOptions(cell);
    const isProse = /^(asis|block2?|comment|verbatim|cat)$/.test(cell.language);
    return cell.type === "chunk" && !isProse && body.trim() !== "" && !NEVER_RUNS.test(`${cell.header} ${yaml}`);
  });
}
