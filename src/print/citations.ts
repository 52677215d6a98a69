import { throwIfAny } from "../core/errors.ts";
import { formatCitations } from "../document/citations/format.ts";
import type { Citation, Node } from "../document/tree.ts";
import { findAll, rewrite } from "../document/walk.ts";
import { allNodes, type Manuscript, rewriteAll } from "./manuscript.ts";

/** A manuscript may cite less than its site, and in another order, so it numbers and lists its works afresh. */
export async function withOwnCitations(root: string, manuscript: Manuscript): Promise<Manuscript> {
  const nodes = allNodes(manuscript);
  const cited = findAll(nodes, "citation");
  const noteOf = new Map<Citation, object>(
    findAll(nodes, "note").flatMap((note) => findAll(note.content, "citation").map((each) => [each, note] as const)),
  );
  const options = { ...manuscript.report.citationOptions, noteOf };
  const { citations, references, works, problems } = await formatCitations(root, options, cited);
  // The report has already refused these, or warned of them.
  throwIfAny(problems.filter(({ instead }) => !instead));
  const contents = new Map(cited.map((citation, index) => [citation, citations[index]]));
  const set = (node: Node): Node | undefined => {
    if (node.type === "bibliography") return { ...node, content: references };
    return node.type === "citation"
      ? { ...node, content: rewrite(contents.get(node) ?? node.content, set) }
      : undefined;
  };
  const { chapters, ...rest } = rewriteAll(manuscript, (some) => rewrite(some, set));
  const listPath = manuscript.report.pages.find(({ generated }) => generated === "references")?.path;
  return { ...rest, works, chapters: chapters.filter(({ path }) => works.size > 0 || path !== listPath) };
}
