import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { parse } from "yaml";
import { audit } from "../../src/audit/audit.ts";
import { toClaim } from "../../src/config/claim.ts";
import { claimSchema } from "../../src/config/claim-schema.ts";
import { Outputs } from "../../src/config/outputs.ts";

const root = mkdtempSync(join(tmpdir(), "recount-claim-"));
afterAll(() => rmSync(root, { recursive: true }));

/** Audits one claim, written in YAML, with no runner: `values` are the results by step, `printed` the table's text. */
export function auditOne(yaml, values, printed = "", outputs = {}) {
  const locate = (...path) => ({ file: "pipeline.yaml", line: path.length });
  const written = parse(yaml, { schema: "failsafe" });
  const claim = toClaim({ root, folder: "", name: "t", entry: claimSchema.parse(parse(yaml)), written, locate });
  if (claim.printed) writeFileSync(join(root, claim.printed.file), printed);
  const results = {
    steps: new Map(Object.keys(values).map((id) => [id, { step: { id, kind: "experiment" }, tasks: [{ name: id }] }])),
    has: (id) => id in values,
    value: (id) => values[id],
    readFile: (path) => Buffer.from(outputs[path]),
    producerOf: (path) => (path in outputs ? { id: Object.keys(values)[0] } : undefined),
  };
  return audit({ root, claims: [claim], outputs: new Outputs(root), steps: new Map() } as never, results as never)[0];
}

/** A printed table against the rows of an experiment. */
export const against = (rows, text, more = "", file = "t.txt") =>
  auditOne(`printed: ${file}\nagainst: fit\n${more}`, { fit: rows }, text);

/** A printed table against a file that a script wrote. */
export const againstOutput = ([output, bytes], text, more = "", file = "t.txt") =>
  auditOne(`printed: ${file}\nagainst: fit\noutput: ${output}\n${more}`, { fit: 0 }, text, { [output]: bytes });
