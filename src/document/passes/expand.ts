// Puts the pipeline's figures, tables and verdicts where a page asks for them. What this adds may itself hold
// citations, references and formulas, so it comes before those are resolved.
import type { PageContext } from "../context.ts";
import { editorsReport } from "../review/report.ts";
import { type Rewrite, rewriteWithin } from "../walk.ts";
import { claimList, verdictLink } from "./claims.ts";
import { fillFloat } from "./floats.ts";

export function expander(context: PageContext): Rewrite {
  const expand: Rewrite = (node) => {
    if (node.type === "value" && node.format === "verdict") {
      return context.attempt(node.place, () => verdictLink(context, node.path)) ?? [];
    }
    if (node.type === "shortcode") {
      const made = () => (node.name === "claims" ? claimList(context, node.argument) : editorsReport(context));
      return context.attempt(node.place, made) ?? [];
    }
    if (node.type !== "float") return undefined;
    const float = rewriteWithin(node, expand);
    return context.attempt(node.place, () => fillFloat(context, float)) ?? float;
  };
  return expand;
}
