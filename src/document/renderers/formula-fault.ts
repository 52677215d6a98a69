import type { NodeOf } from "../tree.ts";
import type { RenderCache } from "./cache.ts";

/** What KaTeX finds wrong with a formula, if anything. */
export function formulaFault(cache: RenderCache, node: NodeOf<"math" | "equation">): string | undefined {
  const rows = node.type === "math" ? [node.tex] : node.rows.map(({ tex }) => `\\begin{aligned}${tex}\\end{aligned}`);
  const results = rows.map((tex) => cache.call("typeset", tex, node.type === "equation"));
  return results.find((result) => "fault" in result)?.fault;
}
