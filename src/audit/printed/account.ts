// Accounts for every number in a printed file.
import type { Claim, PrintedSpec } from "../../config/claim.ts";
import { UserError } from "../../core/errors.ts";
import { type Block, passagesOf, type Table } from "../../formats/numbers/blocks.ts";
import { legendIn } from "../match/stars.ts";
import type { Account } from "../pair.ts";
import type { Ours } from "../recomputed.ts";
import { readWhole } from "../whole-file.ts";
import { Ledger } from "./ledger.ts";
import { checkOverrides, knownNames, NOTES } from "./overrides.ts";
import { enterTable } from "./table.ts";

export function accountForFile(bytes: Uint8Array, claim: Claim, spec: PrintedSpec, ours: Ours): Account {
  const blocks = readWhole(bytes, spec.file, { isKnown: knownNames(spec, ours) });
  const tables = blocks.filter((block): block is Table => block.kind === "table" && block.rows.length > 0);
  if (!tables.some(hasResults)) {
    const remedy = "Give it a header, and rows with their cells set apart by tabs, commas, bars or spaces.";
    throw new UserError({ place: { file: spec.file }, cause: "It holds no table of numbers.", remedy });
  }
  checkOverrides(tables, claim, spec, ours);
  const ledger = new Ledger(ours, spec.omit.includes(NOTES));
  const others = blocks.filter((block) => block.kind !== "table" || block.rows.length === 0);
  // A legend may stand apart from its table, or serve several.
  const legend = legendIn(tables.flatMap(({ notes }) => notes)) ?? legendIn(others.filter(isText).flatMap(passagesOf));
  const pairs = tables.flatMap((table, at) =>
    enterTable(ledger, table, { claim, spec, ours, legend, ordinal: tables.length > 1 ? at + 1 : undefined }),
  );
  for (const block of others) {
    for (const passage of passagesOf(block)) {
      if (isText(block)) ledger.enterNote(passage, pairs);
      else ledger.passOver(passage.numbers, "It is in code.");
    }
  }
  return ledger.account;
}

function hasResults({ rows, columns }: Table): boolean {
  return rows.some(({ cells }) =>
    cells.some(({ numbers, fault }, at) => !columns[at].isLabel && (numbers.length > 0 || fault)),
  );
}

function isText({ role }: Block): boolean {
  return role !== "code";
}
