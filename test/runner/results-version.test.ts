// RESULTS_VERSION stands in every cache key for the code below. When this fails, decide: can the change give any task
// another result? If so, raise the version. Either way, then record the new fingerprint with vitest's --update.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { hash } from "../../src/core/hash.ts";
import { RESULTS_VERSION } from "../../src/runner/plan/key.ts";
import { repository } from "../support/cli.ts";

const ENTRIES = ["worker/main.ts", "host/command/run-command.ts"].map((name) => join(repository, "src/runner", name));

/** Messages are sentences, and rewording one is no reason to rerun anything. */
function withoutMessages(code) {
  return code.replace(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`/g, (text) =>
    /[a-z]+ [a-z]+ /i.test(text) ? '""' : text,
  );
}

function fingerprint(entry) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    absWorkingDir: repository,
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    format: "esm",
    packages: "external",
    loader: { ".R": "empty", ".py": "empty" },
    minifyWhitespace: true,
    legalComments: "none",
  });
  const { devDependencies } = JSON.parse(readFileSync(join(repository, "package.json"), "utf8"));
  const packages = Object.values(metafile.outputs)[0].imports.map(({ path }) => devDependencies[path] ?? "");
  return hash(withoutMessages(outputFiles[0].text) + packages).slice(0, 16);
}

test("the code that can affect a result is that of the stated version", () => {
  expect([RESULTS_VERSION, ...ENTRIES.map(fingerprint)].join(" ")).toMatchInlineSnapshot(
    `"2 40b98fd5d4fefb44 c827439f8732861a"`,
  );
});

test("a message does not count, and a value does", () => {
  expect(withoutMessages('fail("It is too large.", "NA")')).toBe(withoutMessages('fail("That is too big.", "NA")'));
  expect(withoutMessages('read("NA")')).not.toBe(withoutMessages('read("na")'));
});
