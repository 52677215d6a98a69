import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { contentOf } from "../../src/record/file-content.ts";
import { folder } from "../support/cli.ts";
import { has } from "../support/programs.ts";

/** The expression is saved twice, with two values of `x`. A compiled function and a model come first. */
async function isSameInBoth(expression, save = "saveRDS(all, file)") {
  const cwd = folder();
  const code = `others <- list(compiler::cmpfun(function(a) if (a) sum(a)), glm(am ~ wt, binomial, mtcars), 1:99, NA_character_)
    for (x in 1:2 / 8) { all <- list(others, ${expression}); file <- paste0(x, ".rds"); ${save} }`;
  execFileSync("Rscript", ["-e", code], { cwd });
  const [one, other] = await Promise.all(
    ["0.125.rds", "0.25.rds"].map((name) => contentOf(readFileSync(join(cwd, name)), name, "unknown", "published")),
  );
  return one.repeats === other.repeats;
}

describe.skipIf(!has("Rscript"))("a saved R object", () => {
  test.each([
    ["a model's time", 'structure(list(b = 1, time = x), class = "rma")', true],
    ["what system.time gives", 'structure(rep(x, 5), class = "proc_time")', true],
    ["an elapsed time", 'list(b = 1, elapsed = as.difftime(x, units = "secs"))', true],
    ["a model's estimate", 'structure(list(b = x, time = 1), class = "rma")', false],
    ["a model's times of death", 'structure(list(time = c(x, 2)), class = "survfit")', false],
    ["a time among plain results", "list(time = x)", false],
    ["a column of times", "data.frame(time = x, elapsed = 1)", false],
  ])("that differs in %s, as in %s, is the same: %s", async (_, expression, isSame) => {
    expect(await isSameInBoth(expression)).toBe(isSame);
  });

  test("may be one of several in a workspace", async () => {
    expect(await isSameInBoth("1", "runtime <- x; save(all, runtime, file = file)")).toBe(true);
    expect(await isSameInBoth("1", "save(all, x, file = file)")).toBe(false);
  });
});
