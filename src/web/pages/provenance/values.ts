// What the report shows of a step, and where. No other value of its result is published.

import type { Step } from "../../../config/step.ts";
import { groupBy } from "../../../core/group.ts";
import { counted } from "../../../core/text.ts";
import { cellsFile } from "../../../document/audit/card.ts";
import { cellGridOf } from "../../../document/audit/cells.ts";
import {
  type Blocks,
  code,
  div,
  heading,
  type Inlines,
  link,
  paragraph,
  plain,
  separated,
  span,
} from "../../../document/nodes.ts";
import { entry } from "../../../document/parts.ts";
import { cardOf, finding, markOf } from "../../../document/passes/claims.ts";
import { valueId } from "../../../document/passes/values.ts";
import type { Block, Inline } from "../../../document/tree.ts";
import { spellValuePath } from "../../../runner/value-path.ts";
import { nameOf, type StepBox } from "../graph.ts";
import { inlineCode } from "./page-code.ts";
import type { StepContext } from "./step-context.ts";
import type { Section } from "./uses.ts";

function sectionLinks(sections: Iterable<Section>): Inline[] {
  return separated(
    [...new Set(sections)].map(({ to, title }) => link(to, title)),
    "; ",
  );
}

/** The figure, table, claim or files that a reader knows the step by. */
export function whereShown(shared: StepContext, box: StepBox): Blocks {
  const { context, uses } = shared;
  const { audited, observed } = context.materials;
  const placed = uses.floats.get(box.id);
  const mentions = uses.mentions.get(box.id);
  const examined = box.claim && [...audited, ...observed].find(({ claim }) => claim === box.claim);
  const itself = placed && link({ ...placed.section.to, fragment: placed.float.id }, placed.float.name);
  const items = [
    ...entry("Shown as", [placed && [itself, ", in ", sectionLinks([placed.section])]]),
    ...entry("Audit", [examined && [markOf(context, examined), " ", link(cardOf(examined.claim), "See its card")]]),
    ...entry("Found", [examined && finding(context, examined)]),
    ...entry(box.claim ? "Cited in" : "Shown in", [mentions && sectionLinks(mentions)]),
    ...entry(
      "Printed table",
      [box, ...box.users].map((each) => printedTable(shared, each)),
    ),
  ];
  return items.length > 0 && { type: "definitionList", classes: ["facts", "shown"], items };
}

function printedTable({ context }: StepContext, box: StepBox): Inlines {
  const { claim } = box;
  const cells = claim?.printed && context.materials.audited.find((item) => item.claim === claim)?.cells;
  if (!claim || !cells) return undefined;
  const csv = link({ path: cellsFile(context, claim) }, "CSV", { attributes: { download: "" } });
  return [link(cellGridOf(claim), nameOf(context, box)), `: ${counted(cells.length, "cell")} beside ours · `, csv];
}

/** A card for each value. The one that a link leads to also shows its own commands. */
export function quotedValues(shared: StepContext, step: Step): Blocks {
  const { uses, privacy, commands } = shared;
  const byPath = groupBy(uses.quotes.get(step.id) ?? [], ({ path }) => path);
  const cards = [...byPath].map(([path, quotes]): Block => {
    const [{ value, task, fields }] = quotes;
    const shown = [...new Set(quotes.map((quote) => quote.shown))].join(", ");
    const field = spellValuePath({ task: "", fields }).replace(/^\./, "");
    const items = [
      ...(step.kind === "page" ? inlineCode(shared, step, path) : entry("Task", [code(privacy.scrub(task, step))])),
      ...entry("Field", [field && code(field)]),
      ...entry("Quoted in", [sectionLinks(quotes.map(({ section }) => section))]),
    ];
    const rounded = shown !== String(value) && span({ classes: ["rounded"] }, `shown as ${shown}`);
    return div(
      { id: valueId(path), classes: ["quoted"] },
      paragraph([span({ classes: ["in-full"] }, String(value)), " ", rounded]),
      { type: "definitionList", items },
      div({ classes: ["own-commands"] }, plain("To recompute it", commands.where(), ":"), commands.listing(step, path)),
    );
  });
  return cards.length > 0 && [heading(2, "values", "Values that the report quotes"), cards];
}
