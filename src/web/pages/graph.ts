// The pipeline as a reader meets it: boxes with the names that the report uses. They are links in lists, so they
// wrap on a phone and take the keyboard, and the stylesheet draws the lines between them.
import type { Claim } from "../../config/claim.ts";
import { experimentsOf } from "../../config/claim-needs.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { type Kind, type Step, stepId } from "../../config/step.ts";
import { counted } from "../../core/text.ts";
import { provenancePage } from "../../document/addresses.ts";
import type { PageContext } from "../../document/context.ts";
import { div, type Inlines, inlines, link, plain, span } from "../../document/nodes.ts";
import { repeatedTitle, small } from "../../document/parts.ts";
import { cardOf } from "../../document/passes/claims.ts";
import type { Block, Inline } from "../../document/tree.ts";

/** A step, or a claim that has no code and so no step. */
export interface StepBox {
  id: string;
  kind: Kind;
  name: string;
  step?: Step;
  claim?: Claim;
  needs: StepBox[];
  users: StepBox[];
}

/** By id, in the declared order. */
export function graphOf({ steps, claims }: Pipeline): Map<string, StepBox> {
  const boxes = new Map<string, StepBox>();
  for (const step of steps.values()) {
    boxes.set(step.id, { id: step.id, kind: step.kind, name: step.name, step, needs: [], users: [] });
  }
  for (const claim of claims.filter(({ unchecked }) => !unchecked)) {
    const id = stepId("claim", claim.name);
    boxes.set(id, { id, kind: "claim", name: claim.name, step: steps.get(id), claim, needs: [], users: [] });
  }
  for (const box of boxes.values()) {
    const needs = new Set([...(box.step?.needs ?? []), ...(box.claim ? experimentsOf(box.claim) : [])]);
    box.needs = [...needs].flatMap((id) => boxes.get(id) ?? []);
    for (const need of box.needs) need.users.push(box);
  }
  return boxes;
}

/** The label by which a page places a figure or table. */
function labelOf({ kind, name }: StepBox): string | undefined {
  return { figure: `fig-${name}`, table: `tbl-${name}` }[kind as string];
}

/** "Figure 2.4", a claim's title, or an experiment's name. */
export function nameOf(context: PageContext, box: StepBox): Inline[] {
  if (box.claim) return repeatedTitle(context, box.claim.title, box.claim.locate("title"));
  const label = labelOf(box);
  return inlines(label ? (context.materials.labels.get(label)?.name ?? label) : box.name);
}

export function drawBox(context: PageContext, box: StepBox): Inline {
  const { pipeline, results, labels } = context.materials;
  const to = box.step ? provenancePage(pipeline, box.step) : cardOf(box.claim as Claim);
  const tasks = box.step?.matrix && results.steps.get(box.id)?.tasks.length;
  const note = tasks ? counted(tasks, "task") : labels.has(labelOf(box) ?? "") && box.name;
  const content = [nameOf(context, box), note && [" ", small(note)]];
  const classes = ["step-box", `step-${box.kind}`];
  return to.path === context.path
    ? span({ classes, attributes: { "aria-current": "page" } }, content)
    : link(to, content, { classes });
}

/** Columns of boxes, in which each column needs the one before it. An empty one is left out. */
export function boxColumns(columns: [description: string, boxes: Inlines[]][]): Block {
  const lists = columns
    .filter(([, boxes]) => boxes.length > 0)
    .map(
      ([description, boxes]): Block => ({
        type: "list",
        attributes: { "aria-label": description },
        items: boxes.map((box) => ({ content: [plain(box)] })),
      }),
    );
  return div({ classes: ["step-flow"] }, lists);
}

/** A step between those that it needs and those that use it. */
export function neighbours(context: PageContext, box: StepBox): Block {
  const draw = (each: StepBox): Inline => drawBox(context, each);
  return div(
    { tag: "nav", classes: ["neighbours"], attributes: { "aria-label": "Neighbouring steps" } },
    boxColumns([
      ["Needs", box.needs.map(draw)],
      ["This step", [draw(box)]],
      ["Used by", box.users.map(draw)],
    ]),
  );
}
