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

const readSource = (path) => readFileSync(join(repository, path), "utf8");

/** Messages are sentences, and rewording one is no reason to rerun anything. */
function withoutMessages(code) {
  return code.replace(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\.)*`/g, (text) =>
    /[a-z]+ [a-z]+ /i.test(text) ? '""' : text,
  );
}

function fingerprint(entry, read = readSource) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [entry],
    absWorkingDir: repository,
    bundle: true,
    write: false,
    metafile: true,
    platform: "node",
    format: "esm",
    packages: "external",
    loader: { ".R": "empty", ".py": "empty", ".sh": "empty" },
    minifyWhitespace: true,
    legalComments: "none",
  });
  const { devDependencies } = JSON.parse(readSource("package.json"));
  const packages = Object.values(metafile.outputs)[0].imports.map(({ path }) => devDependencies[path] ?? "");
  // The tracers are R, Python and shell, whose strings are no messages to be passed over.
  const tracers = Object.keys(metafile.inputs).filter((path) => /\.(R|py|sh)$/.test(path));
  const code = tracers.map((path) => read(path).replace(/^\s*#.*\n/gm, ""));
  return hash([withoutMessages(outputFiles[0].text), ...packages, ...code].join()).slice(0, 16);
}

test("the code that can affect a result is that of the stated version", () => {
  expect([RESULTS_VERSION, ...ENTRIES.map((entry) => fingerprint(entry))].join(" ")).toMatchInlineSnapshot(
    `"6 4c4aa0cc5cfc05e7 2c58db8f59eac4b8"`,
  );
});

test("a message does not count, and a value does", () => {
  expect(withoutMessages('fail("It is too large.", "NA")')).toBe(withoutMessages('fail("That is too big.", "NA")'));
  expect(withoutMessages('read("NA")')).not.toBe(withoutMessages('read("na")'));
});

test.each(["startup.R", "sitecustomize.py"])("an edit to the tracer %s counts, unless it is a comment", (name) => {
  const edited = (line) => fingerprint(ENTRIES[1], (path) => (path.endsWith(name) ? line : "") + readSource(path));
  expect(edited('note("read", "one more file")\n')).not.toBe(fingerprint(ENTRIES[1]));
  expect(edited("# A remark.\n")).toBe(fingerprint(ENTRIES[1]));
});
