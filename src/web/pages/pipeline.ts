// The pipeline page: a key, an overview, and each group's steps beside what they need.
import type { Kind } from "../../config/step.ts";
import { groupBy } from "../../core/group.ts";
import type { Materials, PageContext } from "../../document/context.ts";
import { type Blocks, blocks, heading, link, paragraph, plain, span, table } from "../../document/nodes.ts";
import type { Block } from "../../document/tree.ts";
import { boxColumns, drawBox, graphOf, type StepBox } from "./graph.ts";

const KINDS: [kind: Kind, name: string, meaning: string][] = [
  ["experiment", "Experiment", "Computes values or files. It may run as many tasks, one for each setting."],
  ["figure", "Figure", "Draws results."],
  ["table", "Table", "Sets results out in rows."],
  ["claim", "Claim", "Compares results with a statement, for the audit."],
  ["page", "Page", "Runs the code of a page, for its values, figures and tables."],
];

export interface StepGroup {
  id: string;
  title: string;
  boxes: StepBox[];
}

export function pipelineBlocks(context: PageContext): Block[] {
  const graph = graphOf(context.materials.pipeline);
  const groups = stepGroups(context.materials, graph);
  const kinds = KINDS.filter(([kind]) => [...graph.values()].some((box) => box.kind === kind));
  return blocks(
    paragraph(
      "Every computed number, figure and verdict comes from one of these steps. " +
        "Each box leads to its step’s neighbours, code and settings, and the commands that recompute it.",
    ),
    heading(2, "pipeline-key", "Key"),
    key(kinds),
    paragraph("An arrow leads from the steps that give results to those that use them.", { classes: ["small-print"] }),
    heading(2, "pipeline-overview", "Overview"),
    overview(context, groups, kinds),
    groups.map((group) => [heading(2, group.id, group.title), rowsOfBoxes(context, group.boxes)]),
  );
}

/** The steps of the YAML files that share a `group`. A file without one goes by its path. The pages' code comes last. */
export function stepGroups({ pipeline }: Materials, graph: Map<string, StepBox>): StepGroup[] {
  const pages = [...graph.values()].filter(({ kind }) => kind === "page");
  const byFile = groupBy(graph.values(), ({ step, claim }) => (step ?? claim)?.locate().file);
  const files = pipeline.files.filter((file) => byFile.has(file));
  const titleOf = (file: string): string =>
    pipeline.groups.get(file) ?? (files.length > 1 ? `Steps in ${file}` : "Steps");
  const declared = [...groupBy(files, titleOf)].map(([title, own], index) => ({
    id: `study-${index + 1}`,
    title,
    boxes: own.flatMap((file) => byFile.get(file) ?? []),
  }));
  return pages.length > 0 ? [...declared, { id: "pages-with-code", title: "Pages with code", boxes: pages }] : declared;
}

function key(kinds: typeof KINDS): Block {
  const items = kinds.map(([kind, name, meaning]) => ({
    content: [plain(span({ classes: ["step-box", `step-${kind}`] }, name), " ", span({}, meaning))],
  }));
  return { type: "list", classes: ["step-key"], items };
}

function overview({ path, materials: { results } }: PageContext, groups: StepGroup[], kinds: typeof KINDS): Block {
  const rows = groups.map(({ id, title, boxes }) => {
    const tasks = boxes.reduce((total, box) => total + (results.steps.get(box.id)?.tasks.length ?? 0), 0);
    const counts = [...kinds.map(([kind]) => boxes.filter((box) => box.kind === kind).length), tasks];
    return [link({ path, fragment: id }, title), ...counts.map((count) => String(count || "–"))];
  });
  return table(["Study", ...kinds.map(([, name]) => `${name}s`), "Tasks in all"], rows);
}

/** A row for each set of needs, so that no lines cross. A box is repeated in every row that needs it. */
function rowsOfBoxes(context: PageContext, boxes: StepBox[]): Blocks {
  const own = new Set(boxes);
  const isShownAsNeed = ({ needs, users }: StepBox): boolean =>
    needs.length === 0 && users.some((user) => own.has(user));
  const rows = groupBy(
    boxes.filter((box) => !isShownAsNeed(box)),
    ({ needs }) => String(needs.map(({ id }) => id).sort()),
  );
  const draw = (box: StepBox) => drawBox(context, box);
  return [...rows.values()].map((users) =>
    boxColumns([
      ["These steps", users[0].needs.map(draw)],
      [users[0].needs.length > 0 ? "are used by" : "Steps that need no other", users.map(draw)],
    ]),
  );
}
