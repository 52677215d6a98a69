// The audit: a filter, a summary, a line for each claim, and then its card. The manuscript prints it too, less the filter and the lines.
import type { PageContext } from "../context.ts";
import { blocks, div, heading } from "../nodes.ts";
import { webOnly } from "../parts.ts";
import type { Block } from "../tree.ts";
import { card } from "./card.ts";
import { claimGroups } from "./groups.ts";
import { claimLines, filterForm } from "./lines.ts";
import { paperSection } from "./paper.ts";
import { summary } from "./summary.ts";

export function auditBlocks(context: PageContext): Block[] {
  const groups = claimGroups(context.materials);
  if (groups.length > 0) context.gathered.scripts.push("assets/audit.js");
  return blocks(
    groups.length > 0 && [
      webOnly(filterForm(context, groups)),
      div({ id: "audit-totals" }, summary(context, groups)),
      webOnly(claimLines(context, groups)),
    ],
    groups.map(({ id, title, items }) => [
      { ...heading(2, id, title), attributes: { "data-study": title } } as Block,
      items.map((item) => card(context, item)),
    ]),
    paperSection(context),
  );
}
