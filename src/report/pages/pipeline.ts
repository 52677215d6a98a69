import type { Kind, Step } from "../../config/step.ts";
import { provenancePath } from "../addresses.ts";
import { type Html, html, raw } from "../html.ts";
import type { Writer } from "../writer.ts";

const PREFIXES: Record<Kind, string> = { experiment: "", figure: "fig-", table: "tbl-", claim: "claim: " };

export function stepLabel({ kind, name }: Step): string {
  return PREFIXES[kind] + name;
}

export function pipelinePage(writer: Writer): Html {
  const { pipeline, results, cache } = writer.report;
  const graphs = connectedGroups([...pipeline.steps.values()]).map((steps) => {
    const nodes = steps.map((step) => {
      const count = results.steps.get(step.id)?.tasks.length;
      const label = `${stepLabel(step)}${step.matrix ? ` ×${count}` : ""}`;
      return { id: step.id, label, kind: step.kind, address: writer.address(provenancePath(step)), needs: step.needs };
    });
    return html`<div class="scroll">${raw(cache.call("drawGraph", nodes))}</div>\n`;
  });
  return html`<p>Results flow from left to right, from experiments to the figures, tables and claims that rest on them. Point at a box to pick out its lines. It leads to its parameters, seed, source code and result hash.</p>\n${graphs}`;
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
