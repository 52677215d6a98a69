import { parse } from "yaml";
import { audit } from "../../src/audit/audit.ts";
import { toClaim } from "../../src/config/claim.ts";
import { claimSchema } from "../../src/config/claim-schema.ts";
import { Outputs } from "../../src/config/outputs.ts";

/** Audits one claim, written in YAML, with no runner: `values` are the results by step, `printed` the table's text. */
export function auditOne(yaml, values, printed = "", outputs = {}) {
  const locate = (...path) => ({ file: "pipeline.yaml", line: path.length });
  const written = parse(yaml, { schema: "failsafe" });
  const claim = toClaim("/", "t", claimSchema.parse(parse(yaml)), locate, undefined, { written });
  const results = {
    steps: new Map(Object.keys(values).map((id) => [id, { step: { id, kind: "experiment" }, tasks: [{ name: id }] }])),
    has: (id) => id in values,
    value: (id) => values[id],
    readFile: (path) => Buffer.from(outputs[path] ?? printed),
    producerOf: (path) => (path in outputs ? { id: Object.keys(values)[0] } : undefined),
  };
  return audit({ root: "/", claims: [claim], outputs: new Outputs("/") } as never, results as never)[0];
}
