import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { recount, repository } from "../support/cli.ts";
import { verdicts } from "./record.ts";

test("both reports, recomputed without the cache, give the committed results and verdicts", () => {
  const { status, stdout, stderr } = recount(["verify"], { cwd: repository });
  expect(status, stdout + stderr.slice(-2000)).toBe(0);
}, 300_000);

test("the README counts the verdicts as the audit gives them", () => {
  const claims = Object.entries(verdicts()).filter(([id, verdict]) => verdict && !id.includes("["));
  const count = (isMeant, wanted) =>
    claims.filter(([id, verdict]) => isMeant(id) && verdict === (wanted ?? verdict)).length;
  const inThesis = (id) => id.startsWith("thesis-");
  const inSymposium = (id) => !/^(thesis|listing)-/.test(id);
  const [thesis, symposium] = [inThesis, inSymposium].map((isMeant) => (verdict) => count(isMeant, verdict));
  const readme = readFileSync(join(repository, "README.md"), "utf8").replace(/\s+/g, " ");
  expect(readme).toContain(
    `thesis's ${thesis()} claims, ${thesis("reproduced")} are reproduced, ${thesis("partly")} partly, and ${thesis("not-checkable")} cannot`,
  );
  expect(readme).toContain(
    `Of its ${symposium()} claims, ${symposium("reproduced")} are reproduced, ${symposium("plausible")} plausible and ${symposium("partly")} partly reproduced; ${symposium("misprint")} are apparent misprints, and ${symposium("not-checkable")} cannot`,
  );
});
