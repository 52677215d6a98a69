import { Graph, layout } from "@dagrejs/dagre";
import { html } from "../html.ts";

const NODE_HEIGHT = 24;
const FONT_SIZE = 12.5;
/** A generous average for a sans-serif face; there is no browser here to measure text. */
const CHARACTER_WIDTH = 6.5;

export interface GraphNode {
  id: string;
  label: string;
  kind: string;
  address: string;
  needs: string[];
}

/** Draws steps from left to right, each after those that it needs. */
export function drawGraph(nodes: GraphNode[]): string {
  const graph = new Graph().setGraph({ rankdir: "LR", nodesep: 6, edgesep: 3, ranksep: 56, marginx: 2, marginy: 2 });
  // The library keeps nodes in a plain object, where a name such as "constructor" is taken.
  const key = (id: string): string => `step ${id}`;
  for (const { id, label, needs } of nodes) {
    graph.setNode(key(id), { width: Math.ceil(label.length * CHARACTER_WIDTH) + 16, height: NODE_HEIGHT });
    for (const need of needs) graph.setEdge(key(need), key(id), {});
  }
  layout(graph);
  const box = (id: string): Record<"left" | "right" | "middle", number> => {
    const { x, y, width } = graph.node(key(id));
    return { left: Math.round(x - width / 2), right: Math.round(x + width / 2), middle: Math.round(y) };
  };
  const ownEdges = new Map(nodes.map(({ id }): [string, string[]] => [id, []]));
  const edges = nodes.flatMap(({ id, needs }) =>
    needs.map((need) => {
      const [from, to] = [box(need), box(id)];
      const bend = Math.round((from.right + to.left) / 2);
      const curve = `M${from.right},${from.middle}C${bend},${from.middle} ${bend},${to.middle} ${to.left},${to.middle}`;
      for (const end of [need, id]) ownEdges.get(end)?.push(curve);
      return curve;
    }),
  );
  const boxes = nodes.map(({ id, label, kind, address }) => {
    const { left, right, middle } = box(id);
    const rect = html`<rect x="${left}" y="${middle - NODE_HEIGHT / 2}" width="${right - left}" height="${NODE_HEIGHT}" rx="4"/>`;
    const own = html`<path class="own-edges" d="${ownEdges.get(id)}"/>`;
    return html`<a href="${address}" class="node ${kind}">${rect}<text x="${(left + right) / 2}" y="${middle + 4}">${label}</text></a>${own}`;
  });
  const { width = 0, height = 0 } = graph.graph();
  const [across, down] = [Math.ceil(width), Math.ceil(height)];
  const size = html`width="${across}" height="${down}" viewBox="0 0 ${across} ${down}" font-size="${FONT_SIZE}"`;
  const label = "Steps, each to the right of those that it needs";
  return html`<svg class="graph" role="group" aria-label="${label}" ${size}><path d="${edges}"/>${boxes}</svg>`.text;
}
