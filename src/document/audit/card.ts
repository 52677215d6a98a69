// All that is known of one claim or observation.
import type { AuditedClaim } from "../../audit/audit.ts";
import { cellRows } from "../../audit/cell-rows.ts";
import type { Claim } from "../../config/claim.ts";
import { examinedSteps, stepsUnder } from "../../config/claim-needs.ts";
import { toCsv } from "../../formats/csv/csv.ts";
import { fileName, provenancePage } from "../addresses.ts";
import type { PageContext } from "../context.ts";
import { div, type Inlines, inlines, link, paragraph, plain, separated, span } from "../nodes.ts";
import { entry } from "../parts.ts";
import { cardOf, type Examined, finding, markOf, statement, stepsOf } from "../passes/claims.ts";
import { dataTable } from "../passes/data-table.ts";
import { basisInWords } from "../review/outputs.ts";
import type { Block } from "../tree.ts";
import { cellGrid, unexaminedList } from "./cells.ts";
import { compared } from "./compared.ts";
import { filterAttributes } from "./groups.ts";

export function card(context: PageContext, item: Examined): Block {
  const { claim, rule, table } = item;
  const { locate } = claim;
  const { pipeline, review } = context.materials;
  const { verdict, cells, unexamined = [], correction } = item as Partial<AuditedClaim>;
  const phrase = (text: string | undefined, key: string): Inlines => text && context.phrase(text, locate(key));
  const where = claim.source && [" ", span({ classes: ["where"] }, phrase(claim.source, "source"))];
  const entries = [
    ...entry(claim.isObservation ? "We observe" : "The source says", [[statement(context, claim), where]]),
    ...entry(verdict === "not-checkable" ? "Why it cannot be checked" : "Recomputed", [finding(context, item)]),
    ...entry("Compared", [cells && compared(context, claim, cells)], { classes: ["rule"] }),
    ...entry("Assumes", [phrase(claim.assumes, "assumes")], { classes: ["rule", "caveat"] }),
    ...entry("Rests on", [review && basisInWords(review.basisOf(stepsUnder(claim, pipeline.steps)))], {
      classes: ["rule"],
    }),
    ...entry("Correction", [phrase(correction, "correction")], { classes: ["rule", "caveat"] }),
    ...entry("Rule", [phrase(rule, "rule")], { classes: ["rule"] }),
  ];
  const title: Block = { type: "heading", level: 3, content: inlines(phrase(claim.title, "title")) };
  const links = linksOf(context, item);
  const attributes = { ...stepsOf(claim), ...filterAttributes(item) };
  return div(
    { tag: "section", id: cardOf(claim).fragment, classes: ["claim"], attributes },
    div({ tag: "header" }, title, plain(markOf(context, item))),
    { type: "definitionList", items: entries },
    table && context.attempt(locate(), () => dataTable(context, table, locate())),
    cells && cellGrid(context, claim, cells),
    unexaminedList(unexamined),
    links.some(Boolean) && paragraph(separated(links, " · "), { classes: ["downloads"] }),
  );
}

export function cellsFile({ materials: { pipeline } }: PageContext, { name }: Claim): string {
  return `data/claim-${fileName(pipeline, { kind: "claim", name })}.csv`;
}

function linksOf(context: PageContext, { claim, cells }: Examined & Partial<AuditedClaim>): Inlines[] {
  const { pipeline } = context.materials;
  const { evidence, locate } = claim;
  const steps = examinedSteps(claim, pipeline.steps);
  return [
    evidence && [
      "Evidence: ",
      { type: "reference", label: evidence, form: "named", place: locate("evidence"), content: [] },
    ],
    cells && context.download(cellsFile(context, claim), () => toCsv(cellRows(cells)), "CSV"),
    ...steps.map((step) =>
      link(provenancePage(pipeline, step), steps.length > 1 ? `Provenance of ${step.name}` : "Provenance"),
    ),
  ];
}
