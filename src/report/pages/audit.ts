import { type AuditedClaim, type AuditedObservation, tallies, VERDICTS } from "../../audit/audit.ts";
import { cellRows } from "../../audit/cell-rows.ts";
import type { AuditedCell } from "../../audit/cells.ts";
import type { Claim } from "../../config/claim.ts";
import { experimentsOf } from "../../config/claim-needs.ts";
import { stepId } from "../../config/step.ts";
import type { Verdict } from "../../core/types.ts";
import { toCsv } from "../../csv/csv.ts";
import { fileName, provenanceOf } from "../addresses.ts";
import type { PageContext } from "../context.ts";
import { formatNumber, numberInlines } from "../format.ts";
import {
  blocks,
  details,
  div,
  heading,
  type Inlines,
  inlines,
  link,
  paragraph,
  plain,
  separated,
  span,
  table,
} from "../nodes.ts";
import { badge, badgeOf, finding, statement, stepsOf } from "../passes/claims.ts";
import { dataTable } from "../passes/data-table.ts";
import type { Block, Definition } from "../tree.ts";

type Examined = AuditedClaim | AuditedObservation;

const MEANINGS: Record<Verdict, string> = {
  reproduced: "The recomputed results meet the claim’s rule.",
  partly: "The results meet some of the rule.",
  plausible: "The results are consistent with the claim, but no finite standard error exists.",
  misprint: "It fails as printed, and holds after one stated, obvious correction.",
  "not-reproduced": "The results do not meet the rule.",
  "not-checkable": "The source gives too little to check the claim.",
};

export function auditBlocks(context: PageContext): Block[] {
  const { pipeline, audited, observed } = context.materials;
  const byClaim = new Map<Claim, Examined>([...audited, ...observed].map((item) => [item.claim, item]));
  const examined = pipeline.claims.flatMap((claim) => byClaim.get(claim) ?? []);
  const groups = [...new Set(examined.map(({ claim }) => claim.group))].map((title, index) => ({
    title: title ?? "Claims",
    id: `group-${index + 1}`,
    items: examined.filter(({ claim }) => claim.group === title),
    tallies: tallies(audited.filter(({ claim }) => claim.group === title)),
  }));
  const counts = tallies(audited).flatMap(({ verdict, outright, assuming }) => [
    ...(outright > 0 ? [tallyItem(outright, verdict)] : []),
    ...(assuming > 0 ? [tallyItem(assuming, verdict, "See each claim for what we had to supply or correct.")] : []),
  ]);
  const byGroup = table(
    ["Claims", ...VERDICTS.map((verdict) => verdict.replace("-", " "))],
    groups.map((group) => [
      link({ path: context.path, fragment: group.id }, group.title),
      ...VERDICTS.map((verdict) => {
        const { outright = 0, assuming = 0 } = group.tallies.find((each) => each.verdict === verdict) ?? {};
        return [outright, assuming && `${assuming} assuming`].filter(Boolean).join(" + ") || "–";
      }),
    ]),
  );
  return blocks(
    heading(2, "audit-summary", "Summary"),
    { type: "list", classes: ["tally"], items: counts },
    groups.length > 1 && byGroup,
    groups.map(({ title, id, items }) => [heading(2, id, title), items.map((item) => card(context, item))]),
  );
}

function tallyItem(count: number, verdict: Verdict, assumes?: string): { content: Block[] } {
  const meaning = span({}, assumes ?? MEANINGS[verdict]);
  return {
    content: [plain({ type: "strong", content: inlines(String(count)) }, " ", badge(verdict, assumes), " ", meaning)],
  };
}

function card(context: PageContext, item: Examined): Block {
  const { pipeline } = context.materials;
  const { claim, rule } = item;
  const { name, locate, evidence } = claim;
  const { verdict, cells, correction } = item as Partial<AuditedClaim>;
  const phrase = (text: string | undefined, key: string): Inlines => text && context.phrase(text, locate(key));
  const entry = (term: string, text: Inlines, ...classes: string[]): Definition[] =>
    text ? [{ classes, term: inlines(term), definitions: [{ content: [plain(text)] }] }] : [];
  const where = claim.source && [" ", span({ classes: ["where"] }, phrase(claim.source, "source"))];
  const steps = [stepId("claim", name), ...experimentsOf(claim)].flatMap((id) => pipeline.steps.get(id) ?? []);
  const csv = `data/claim-${fileName(pipeline, { kind: "claim", name })}.csv`;
  const links: Inlines[] = [
    evidence && [
      "Evidence: ",
      { type: "reference", label: evidence, form: "named", place: locate("evidence"), content: [] },
    ],
    cells && context.download(csv, () => toCsv(cellRows(cells)), "CSV"),
    ...steps.map((step) =>
      link(provenanceOf(pipeline, step), steps.length > 1 ? `Provenance of ${step.name}` : "Provenance"),
    ),
  ];
  const entries = [
    ...entry(claim.isObservation ? "We observe" : "The source says", [statement(context, claim), where]),
    ...entry(verdict === "not-checkable" ? "Why it cannot be checked" : "Recomputed", finding(context, item)),
    ...entry("Assumes", phrase(claim.assumes, "assumes"), "rule"),
    ...entry("Correction", phrase(correction, "correction"), "rule"),
    ...entry("Rule", phrase(rule, "rule"), "rule"),
  ];
  const title: Block = { type: "heading", level: 3, content: inlines(phrase(claim.title, "title")) };
  const numbers = item.table;
  return div(
    { tag: "section", id: `claim-${name}`, classes: ["claim"], attributes: stepsOf(claim) },
    div({ tag: "header" }, title, "verdict" in item && plain(badgeOf(context, item))),
    { type: "definitionList", items: entries },
    numbers && context.attempt(locate(), () => dataTable(context, numbers, locate())),
    cells && details("Each cell: printed, then recomputed", { classes: ["values"] }, cellGrid(context, claim, cells)),
    links.some(Boolean) && paragraph(separated(links, " · "), { classes: ["downloads"] }),
  );
}

function cellGrid(context: PageContext, claim: Claim, cells: AuditedCell[]): Block {
  const columns = [...new Set(cells.map(({ column }) => column))];
  const rows = new Map<string, Map<string, AuditedCell>>();
  for (const cell of cells) {
    const key = JSON.stringify(cell.row);
    rows.set(key, (rows.get(key) ?? new Map()).set(cell.column, cell));
  }
  const labelled = (name: string): Inlines => {
    const label = claim.labels.get(name);
    return label === undefined ? name : context.phrase(label, claim.locate("labels"));
  };
  return table(
    [...Object.keys(cells[0].row), ...columns].map(labelled),
    [...rows].map(([key, row]) => [
      ...Object.values<string>(JSON.parse(key)).map(labelled),
      ...columns.map((column) => showCell(row.get(column))),
    ]),
  );
}

function showCell(cell: AuditedCell | undefined): Inlines {
  if (!cell) return undefined;
  const { printed, recomputed, range, unchecked, verdict, assumed, corrected } = cell;
  const ours = (range ?? [recomputed]).map((value) => numberInlines(formatNumber(value, undefined, range ? 3 : 4)));
  const small = (content: Inlines): Inlines => [" ", span({ tag: "small" }, content)];
  return span(
    { classes: assumed ? ["cell", "assumed"] : ["cell"] },
    printed,
    corrected && small(`read as ${corrected}`),
    small(unchecked ?? separated(ours, " to ")),
    assumed && small("assumed"),
    verdict !== "reproduced" && [" ", badge(verdict)],
  );
}
