import type { Kind, Step } from "../../config/step.ts";
import { provenanceOf, relativeAddress } from "../addresses.ts";
import type { PageContext } from "../context.ts";
import { div, paragraph } from "../nodes.ts";
import type { Block } from "../tree.ts";

const PREFIXES: Record<Kind, string> = { experiment: "", figure: "fig-", table: "tbl-", claim: "claim: " };

export function stepLabel({ kind, name }: Step): string {
  return PREFIXES[kind] + name;
}

export function pipelineBlocks({ materials: { pipeline, results, cache }, path }: PageContext): Block[] {
  const graphs = connectedGroups([...pipeline.steps.values()]).map((steps) => {
    const nodes = steps.map((step) => {
      const count = results.steps.get(step.id)?.tasks.length;
      const label = `${stepLabel(step)}${step.matrix ? ` ×${count}` : ""}`;
      const address = relativeAddress(path, provenanceOf(pipeline, step));
      return { id: step.id, label, kind: step.kind, address, needs: step.needs };
    });
    return div({ classes: ["scroll"] }, { type: "rawBlock", format: "html", text: cache.call("drawGraph", nodes) });
  });
  const introduction =
    "Results flow from left to right, from experiments to the figures, tables and claims that rest on them. " +
    "Point at a box to pick out its lines. It leads to its parameters, seed, source code and result hash.";
  return [paragraph(introduction), ...graphs];
}

/** Steps that share nothing are drawn apart, which reads better and keeps the layout's cost linear. */
function connectedGroups(steps: Step[]): Step[][] {
  const neighbours = new Map(steps.map((step) => [step.id, [...step.needs]]));
  for (const { id, needs } of steps) for (const need of needs) neighbours.get(need)?.push(id);
  const groupOf = new Map<string, Step[]>();
  for (const step of steps) {
    if (!groupOf.has(step.id)) {
      const group: Step[] = [];
      const reached = new Set([step.id]);
      for (const id of reached) {
        groupOf.set(id, group);
        for (const next of neighbours.get(id) ?? []) reached.add(next);
      }
    }
    groupOf.get(step.id)?.push(step);
  }
  return [...new Set(groupOf.values())];
}
