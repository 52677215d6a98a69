// The two things that a claim's numbers were compared between.
import type { AuditedCell } from "../../audit/cells.ts";
import type { Claim } from "../../config/claim.ts";
import { examinedSteps } from "../../config/claim-needs.ts";
import { privateFiles } from "../../core/private-files.ts";
import { provenancePage } from "../addresses.ts";
import type { PageContext } from "../context.ts";
import { code, type Inlines, separated } from "../nodes.ts";
import { webLink } from "../parts.ts";
import { cellGridOf } from "./cells.ts";

/** The printed file may be a whole paper, so its link leads to the numbers that were read from it. */
export function compared({ materials: { pipeline } }: PageContext, claim: Claim, cells: AuditedCell[]): Inlines {
  const { printed } = claim;
  const steps = examinedSteps(claim, pipeline.steps);
  const ours = steps.map((step) => {
    const words =
      step.kind === "claim"
        ? "the cells that its function returned"
        : code(printed?.output ?? printed?.against ?? step.name);
    return [
      webLink(provenancePage(pipeline, step), words),
      printed?.output && [linesOf(cells), ", as ", code(step.name), " wrote it"],
    ];
  });
  if (!printed) return [webLink(cellGridOf(claim), "The printed numbers"), " with ", separated(ours, " and "), "."];
  const isPrivate = privateFiles(pipeline.root, [printed.file]).size > 0;
  return [
    "The printed ",
    webLink(cellGridOf(claim), isPrivate ? "table" : code(printed.file)),
    " with ",
    !printed.output && printed.against && "the rows of ",
    ours,
    ".",
  ];
}

function linesOf(cells: AuditedCell[]): string {
  const lines = cells.flatMap(({ ourLine }) => ourLine ?? []).sort((a, b) => a - b);
  if (lines.length === 0) return "";
  return lines[0] === lines.at(-1) ? `, line ${lines[0]}` : `, lines ${lines[0]} to ${lines.at(-1)}`;
}
