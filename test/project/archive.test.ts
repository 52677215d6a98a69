import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { checkZipLimits } from "../../src/project/archive/zip.ts";
import { folder } from "../support/cli.ts";
import { has } from "../support/programs.ts";
import { project } from "../support/project.ts";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const unzip = (root, path = "site/archive.zip") => unzipSync(readFileSync(join(root, path)));

const study = {
  "pipeline/pipeline.yaml": "experiments:\n  total: { run: ./total.ts, inputs: [../data/counts.csv] }\n",
  "pipeline/total.ts":
    "export default ({ inputs }) => ({ sum: Object.values(inputs)[0].rows().reduce((sum, { n }) => sum + n, 0) });",
  "data/counts.csv": "n\n1\n2\n",
  "content/index.md":
    "---\ntitle: Sums\ndate: 2024-03-01\nauthor: [{ name: An Author, orcid: 0000-0002-1825-0097 }]\n---\n\nIt is {{ total.sum }}.\n",
  "README.md": "Our own notes.",
};

test("an archive describes itself, keeps private files back, and rebuilds and verifies elsewhere", () => {
  const { root, succeed } = project({
    ...study,
    ".gitignore": "private/\n",
    "private/names.csv": "SECRET",
    ".env": "KEY=SECRET",
  });
  // Windows lets only an administrator make a link.
  if (process.platform !== "win32") {
    symlinkSync(join(folder({ outside: "SECRET" }), "outside"), join(root, "data/link.csv"));
    symlinkSync("../private/names.csv", join(root, "data/names.csv"));
  }
  succeed("export markdown");
  succeed("archive");
  const files = unzip(root);
  const names = Object.keys(files);
  expect(names).toEqual(
    expect.arrayContaining([
      "data/counts.csv",
      "pipeline/recount.lock",
      "site/dist/index.html",
      "site/report.pdf",
      "package.json",
    ]),
  );
  expect(
    names.filter((name) => /^\.recount|report-markdown/.test(name) || strFromU8(files[name]).includes("SECRET")),
  ).toEqual([]);
  expect(files[JSON.parse(strFromU8(files["package.json"])).dependencies.recount.replace("file:", "")]).toBeDefined();
  expect(strFromU8(files["README.original.md"])).toBe("Our own notes.");
  const readme = strFromU8(files["README.md"]);
  for (const words of [
    "npx --no recount verify",
    process.versions.node,
    "private files",
    "- site/report-markdown/manuscript.md",
  ]) {
    expect(readme).toContain(words);
  }
  expect(readme).not.toMatch(/names\.csv|\.env/);

  const graph = JSON.parse(strFromU8(files["ro-crate-metadata.json"]))["@graph"];
  const dataset = graph.find((entity) => entity["@id"] === "./");
  expect(dataset).toMatchObject({
    name: "Sums",
    datePublished: "2024-03-01",
    author: [{ "@id": "https://orcid.org/0000-0002-1825-0097" }],
  });
  const described = graph.filter((entity) => entity["@type"] === "File").map(({ name, sha256 }) => [name, sha256]);
  expect(described).toEqual(names.slice(1).map((name) => [name, sha256(files[name])]));

  const elsewhere = project(files);
  elsewhere.succeed("verify");
  elsewhere.succeed("archive");
  expect(Object.keys(unzip(elsewhere.root))).toEqual(names);
  expect(elsewhere.read("site/dist/index.html")).toBe(strFromU8(files["site/dist/index.html"]));
});

test("ignored data that a rebuild needs is pointed out, and included if asked for", () => {
  const { root, call, succeed } = project({ ...study, ".gitignore": "data/\n" });
  expect(call("archive").stderr).toContain("A rebuild needs data/counts.csv");
  expect(unzip(root)["data/counts.csv"]).toBeUndefined();
  succeed("archive --include-ignored");
  expect(strFromU8(unzip(root)["data/counts.csv"])).toBe(study["data/counts.csv"]);
});

test("no archive is written that would not verify, or over another's zip", () => {
  const { root, succeed, fail, write } = project({ ...study, "data.zip": "PK\x03\x04 theirs" });
  succeed("verify --update");
  write({ "data/counts.csv": "n\n5\n" });
  expect(fail("archive")).toContain("would not verify");
  expect(existsSync(join(root, "site/archive.zip"))).toBe(false);
  expect(fail("archive --output data.zip")).toContain("not replaced");
});

test("more than a zip can hold is refused, with the file to leave out", () => {
  expect(() =>
    checkZipLimits([
      { path: "a", size: 1 },
      { path: "big.bin", size: 5e9 },
    ]),
  ).toThrow(/big\.bin/);
});

test("no file makes way for the README if it would replace another", () => {
  const { root, succeed } = project({ ...study, "README.original.md": "Older notes." });
  succeed("archive");
  const files = unzip(root);
  expect(strFromU8(files["README.md"])).toBe("Our own notes.");
  expect(strFromU8(files["README.original.md"])).toBe("Older notes.");
  expect(strFromU8(files["README.recount.md"])).toContain("How to rebuild");
});

test("a package.json that is not JSON is named, with no stack trace", () => {
  const message = project({ "package.json": '{ "name": "a", }' }).fail("archive");
  expect(message).toMatch(/^package\.json.*The file is not JSON/m);
  expect(message).not.toMatch(/^\s+at /m);
});

test("every file of the author's is held or listed, wherever it lies", () => {
  const { root, succeed, write } = project(study);
  succeed("export latex --output submission");
  succeed("pdf");
  appendFileSync(join(root, "site/report.pdf"), "A NOTE");
  const theirs = ["submission/paper.tex", "submission/main.tex", "site/dist/slides.html", "ro-crate-metadata.json"];
  write(Object.fromEntries([...theirs, "notes.txt~", "env/pyvenv.cfg"].map((path) => [path, `I am ${path}`])));
  succeed("archive");
  const files = unzip(root);
  const contents = Object.values(files).map((bytes) => strFromU8(bytes.subarray(-40)));
  expect(contents).toEqual(expect.arrayContaining(theirs.map((path) => `I am ${path}`)));
  expect(strFromU8(files["site/report.original.pdf"].subarray(-6))).toBe("A NOTE");
  expect(strFromU8(files["README.md"])).toMatch(/^- env\n- notes.txt~\n.*- submission\/values.tex$/ms);
});

test.skipIf(!has("git"))(
  "a page that is committed in spite of a rule is still a page once the archive is unpacked",
  () => {
    const { root, succeed } = project({ ".gitignore": "more*.md", "content/more.md": "# More", "more-notes.md~": "" });
    for (const args of ["init -q", "add -f content/more.md"]) execFileSync("git", args.split(" "), { cwd: root });
    succeed("archive");
    const elsewhere = project(unzip(root));
    elsewhere.succeed("build");
    expect(elsewhere.site().has("more.html")).toBe(true);
    expect(elsewhere.read("README.md")).not.toContain("more-notes");
  },
);
