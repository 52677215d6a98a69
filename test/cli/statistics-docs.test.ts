import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, recount, repository } from "../support/cli.ts";

const page = readFileSync(join(repository, "docs/statistics.md"), "utf8");
const blocks = (language) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);

test.each(blocks("console").map((text) => /^\$ recount (.*?)\n(.*)/s.exec(text).slice(1)))(
  "recount %s prints what the page shows",
  (command, output) => {
    const cwd = folder({ "trials.csv": blocks("csv")[0] });
    expect(recount(command.split(" "), { cwd }).stdout).toBe(output);
  },
);

test("the library example runs", () => {
  const options = { input: blocks("js")[0], cwd: repository, encoding: "utf8" };
  const printed = execFileSync(process.execPath, ["--input-type=module"], options).trim().split("\n");
  expect(printed.map((line) => Number(line) > 0)).toEqual([true, true, true]);
});
