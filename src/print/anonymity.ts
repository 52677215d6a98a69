import type { Files } from "../core/folder.ts";
import type { Layout } from "./layout.ts";
import { allNodes, type Manuscript } from "./manuscript.ts";
import { templateTexts } from "./template.ts";

/** Refuses the files of an anonymous manuscript if they name its authors. */
export async function checkAnonymity(
  root: string,
  manuscript: Manuscript,
  typeset: Files,
  { template }: Layout,
): Promise<void> {
  if (!manuscript.report.blinding) return;
  const { refuseGiveaways } = await import("../document/blind/check.ts");
  // A running head would pass for a self-citation. Word keeps its heads apart, and drops a reference document's text.
  const isSource = template && !/\.do[ct]x$/i.test(template.file);
  const others: Files = isSource ? templateTexts(root, template) : new Map();
  await refuseGiveaways(manuscript.report, { nodes: allNodes(manuscript), typeset, others });
}
