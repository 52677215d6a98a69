import { type AuditedClaim, tally, VERDICTS } from "../../audit/audit.ts";
import type { AuditedCell } from "../../audit/cells.ts";
import { collect } from "../../core/errors.ts";
import type { Verdict } from "../../core/types.ts";
import { toCsv } from "../../csv/csv.ts";
import { provenancePath } from "../addresses.ts";
import { badge, finding } from "../claims.ts";
import { formatNumber } from "../format.ts";
import { type Html, html, joined } from "../html.ts";
import { renderGrid, renderTable } from "../table.ts";
import type { Writer } from "../writer.ts";

const MEANINGS: Record<Verdict, string> = {
  reproduced: "The recomputed results meet the claim’s rule.",
  partly: "The results meet some of the rule.",
  plausible: "The results are consistent with the claim, but no finite standard error exists.",
  misprint: "It fails as printed, and holds after one stated, obvious correction.",
  "not-reproduced": "The results do not meet the rule.",
  "not-checkable": "The source gives too little to check the claim.",
};

export function auditPage(writer: Writer): Html {
  const { audited } = writer.report;
  const groups = [...new Set(audited.map(({ claim }) => claim.group))].map((title, index) => ({
    title: title ?? "Claims",
    id: `group-${index + 1}`,
    claims: audited.filter(({ claim }) => claim.group === title),
  }));
  const counts = tally(audited).map(
    ([verdict, count]) => html`<li><b>${count}</b>${badge(verdict)}<span>${MEANINGS[verdict]}</span></li>`,
  );
  const byGroup = renderGrid({
    head: [html`Claims`, ...VERDICTS.map((verdict) => html`${verdict.replace("-", " ")}`)],
    rows: groups.map(({ title, id, claims }) => [
      html`<a href="#${id}">${title}</a>`,
      ...VERDICTS.map((verdict) => html`${claims.filter((item) => item.verdict === verdict).length || "–"}`),
    ]),
  });
  const sections = groups.map(
    ({ title, id, claims }) => html`<h2 id="${id}">${title}</h2>\n${claims.map((item) => card(writer, item))}`,
  );
  return html`<h2 id="audit-summary">Summary</h2>\n<ul class="tally">${counts}</ul>\n${groups.length > 1 && byGroup}\n${sections}`;
}

function card(writer: Writer, item: AuditedClaim): Html {
  const { claim, verdict, rule, table, cells } = item;
  const { name, locate, evidence } = claim;
  const { problems } = writer.report;
  const links = [
    evidence && collect(problems, () => html`Evidence: ${writer.reference(evidence)}`, locate("evidence")),
    cells && writer.download(`data/claim-${name}.csv`, toCsv(cells.map(cellRow)), "CSV"),
    !claim.unchecked && html`<a href="${writer.address(provenancePath({ kind: "claim", name }))}">Provenance</a>`,
  ].filter(Boolean);
  const numbers =
    table && collect(problems, () => renderTable(table, (text) => writer.phrase(text, locate())), locate());
  return html`<section class="claim" id="claim-${name}">
<header><h3>${name}</h3>${badge(verdict)}</header>
<dl>
<div><dt>The source says</dt><dd>${writer.phrase(claim.says, locate("says"))} <span class="where">${writer.phrase(claim.source, locate("source"))}</span></dd></div>
<div><dt>${verdict === "not-checkable" ? "Why it cannot be checked" : "Recomputed"}</dt><dd>${finding(writer, item)}</dd></div>
${rule && html`<div class="rule"><dt>Rule</dt><dd>${writer.phrase(rule, locate("rule"))}</dd></div>`}
</dl>
${numbers}${cells && html`<details class="values"><summary>Each cell: printed, then recomputed</summary>${cellGrid(cells)}</details>`}
${links.length > 0 && html`<p class="downloads">${joined(links, " · ")}</p>`}
</section>\n`;
}

function cellRow({ row, column, printed, recomputed, z, range, verdict, unchecked }: AuditedCell): object {
  const [plausibleFrom, plausibleTo] = range ?? [];
  return { ...row, column, printed, recomputed, z, plausibleFrom, plausibleTo, verdict, unchecked };
}

function cellGrid(cells: AuditedCell[]): Html {
  const columns = [...new Set(cells.map(({ column }) => column))];
  const rows = new Map<string, AuditedCell[]>();
  for (const cell of cells) rows.set(JSON.stringify(cell.row), [...(rows.get(JSON.stringify(cell.row)) ?? []), cell]);
  const show = (cell: AuditedCell | undefined): Html => {
    if (!cell) return html``;
    const { printed, recomputed, range, unchecked, verdict } = cell;
    const ours = joined(
      (range ?? [recomputed]).map((value) => formatNumber(value, undefined, range ? 3 : 4)),
      " to ",
    );
    return html`<span class="cell">${printed}<small>${unchecked ?? ours}</small>${verdict !== "reproduced" && badge(verdict)}</span>`;
  };
  return renderGrid({
    head: [...Object.keys(cells[0].row), ...columns].map((name) => html`${name}`),
    rows: [...rows.values()].map((row) => [
      ...Object.values(row[0].row).map((key) => html`${key}`),
      ...columns.map((column) => show(row.find((cell) => cell.column === column))),
    ]),
  });
}
