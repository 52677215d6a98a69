import { expect, test } from "vitest";
import { recount, repository } from "../support/cli.ts";

test("both reports, recomputed without the cache, give the committed results and verdicts", () => {
  const { status, stdout, stderr } = recount(["verify"], { cwd: repository });
  expect(status, stdout + stderr.slice(-2000)).toBe(0);
}, 300_000);
