// Plants a secret in each private place, and searches all that recount writes for readers.
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { mapPages } from "../../src/formats/pdf/pages.ts";
import { folder } from "../support/cli.ts";
import { has } from "../support/programs.ts";
import { project } from "../support/project.ts";

/** In files that are private, which the archive leaves out too. */
const IN_PRIVATE_FILES = [
  ..."undrawnField unshownColumn unquotedValue binnedValue ignoredCode ignoredPage".split(" "),
  ..."excludedFile globalRule passwordFile outsideFile inputName outputName unusedName unpublishedLog".split(" "),
];
/** In files that the author commits, which the archive holds as they are. */
const IN_SOURCES = "comment texComment hiddenBlock blinded draft sqlData importedJson homePath".split(" ");

function plant(secret, layout) {
  const data = layout.isLinked ? "linked" : "data";
  const paper = project({
    ".gitignore": `data/\nout/\ncontent/notes.md\npipeline/keys.ts\n`,
    "pipeline/pipeline.yaml": `folder: ..
experiments:
  people: { file: ${data}/people.csv }
  count: { run: pipeline/steps.ts#count, needs: [people] }
  split: { command: [node, split.cjs], inputs: [${data}/, dump.sql], outputs: [out/], log: publish }
  quiet: { command: [node, -e, "console.error(String(fs.readFileSync('${data}/log.txt'))); console.log(1)"], inputs: [${data}/log.txt] }
figures:
  incomes: { run: pipeline/steps.ts#incomes, needs: [people] }
  ages: { run: pipeline/steps.ts#ages, needs: [people] }
tables:
  ages: { run: pipeline/steps.ts#table, needs: [people] }
claims:
  two: { numbers: { count.n: 2 } }`,
    "data/people.csv": `name,note,code,age,income\n${secret.undrawnField},${secret.unshownColumn},${secret.unquotedValue},31,${secret.binnedValue}\nb,b,b,45,1000000\n`,
    "data/log.txt": secret.unpublishedLog,
    [`data/${secret.inputName} 1.txt`]: secret.outputName,
    [`data/unused/${secret.unusedName}.txt`]: "",
    "dump.sql": `INSERT INTO people VALUES ('${secret.sqlData}');`,
    "split.cjs": `const fs = require("fs"); // Was in /home/${secret.homePath}/study
for (const name of fs.readdirSync("${data}").filter((each) => each.endsWith("1.txt"))) {
  const made = "out/" + fs.readFileSync("${data}/" + name) + ".txt";
  fs.writeFileSync(made, "");
  console.log("From", name, "to", made);
}`,
    "pipeline/keys.ts": `export const key = () => "${secret.ignoredCode}";`,
    "pipeline/codes.json": `["${secret.importedJson}"]`,
    "pipeline/steps.ts": `import codes from "./codes.json";
import { key } from "./keys.ts";
export const count = ({ needs: { people } }) => ({ n: people.length, code: people[0].code, key: key(), codes });
export const table = ({ needs: { people } }) => ({ rows: people, columns: [{ key: "age" }] });
export const ages = ({ needs: { people: rows }, Plot }) => ({ rows, alt: "Ages.", plot: { marks: [Plot.dot(rows, { x: "age", z: "name", tip: true })] } });
export const incomes = ({ needs: { people: rows }, Plot }) => ({ rows, alt: "Incomes.", plot: { marks: [Plot.rectY(rows, Plot.binX({ y: "count" }, { x: "income", tip: true }))] } });`,
    "content/index.md": `---\ntitle: People\nanonymous: true\n---\n
There are {{ count.n }}, PUBLICWORD. <!-- ${secret.comment} --> [${secret.blinded}]{.content-hidden when-meta=anonymous}

$$\nx % ${secret.texComment}\n$$

::: {.content-hidden}\n${secret.hiddenBlock} {{ count.code }}\n:::
${["fig-incomes", "fig-ages", "tbl-ages"].map((label) => `\n::: {#${label}}\nA caption.\n:::\n`).join("")}`,
    "content/draft.md": `---\ndraft: true\n---\n\n# ${secret.draft}\n\n{{ count.code }}`,
    "content/notes.md": `# ${secret.ignoredPage}`,
    ".env": `KEY=${secret.passwordFile}`,
  });
  symlinkSync("data", join(paper.root, "linked"));
  symlinkSync(folder({ "a.txt": secret.outsideFile }), join(paper.root, "elsewhere"));
  if (layout.isRepository) {
    execFileSync("git", ["init", "-q"], { cwd: paper.root });
    paper.write({ ".git/info/exclude": "*.local", "a.local": secret.excludedFile, "a.global": secret.globalRule });
  }
  return paper;
}

/** The names and text of these files, and of whatever they hold. */
async function textsIn(files) {
  const texts = [];
  for (const [path, content] of files) {
    const bytes = Buffer.from(content);
    texts.push([path, path + bytes.toString("latin1")]);
    if (/\.(zip|docx)$/.test(path)) texts.push(...(await textsIn(Object.entries(unzipSync(bytes)))));
    if (path.endsWith(".pdf")) texts.push([path, String(await mapPages(bytes, ({ text }) => text))]);
  }
  return texts;
}

const secrets = fc
  .uniqueArray(fc.integer({ min: 1e8, max: 1e9 }), { minLength: 22, maxLength: 22 })
  .map((numbers) =>
    Object.fromEntries(
      [...IN_PRIVATE_FILES, ...IN_SOURCES].map((place, at) => [
        place,
        place === "binnedValue" ? `${numbers[at]}.37` : `Zq${numbers[at]}`,
      ]),
    ),
  );

test.skipIf(!has("git") || process.platform === "win32").each([
  { isRepository: true, isLinked: false, hasGit: true },
  { isRepository: true, isLinked: true, hasGit: false },
  { isRepository: false, isLinked: true, hasGit: true },
])("no secret reaches the site, the record, an export or the archive: %j", async (layout) => {
  const home = folder({ ".config/git/ignore": "*.global" });
  const onlyNode = folder();
  symlinkSync(process.execPath, join(onlyNode, "node"));
  const settings = { HOME: home, XDG_CONFIG_HOME: "", GIT_CONFIG_SYSTEM: "/dev/null" };
  const env = { ...process.env, ...settings, ...(!layout.hasGit && { PATH: onlyNode }) };
  const property = fc.asyncProperty(secrets, async (secret) => {
    const paper = plant(secret, layout);
    const formats = ["docx", "latex", "markdown"].map((format) => `export ${format}`);
    for (const command of ["verify --update", "pdf", ...formats, "archive"]) paper.succeed(command, { env });
    const written = readFolder(join(paper.root, "site"));
    const record = ["record", readFileSync(join(paper.root, "pipeline/recount.lock"))];
    const [archive, others] = [true, false].map((is) => written.filter(([path]) => is === (path === "archive.zip")));
    const [inArchive, published] = [await textsIn(archive), await textsIn([...others, record])];
    const holders = (texts, word) => texts.flatMap(([path, text]) => (text.includes(word) ? path : []));
    const leaks = (texts, places) => places.flatMap((at) => holders(texts, secret[at]).map((path) => `${at} ${path}`));
    expect(leaks(published, Object.keys(secret))).toEqual([]);
    expect(leaks(inArchive, IN_PRIVATE_FILES)).toEqual([]);
    // The search can see into every format.
    const formatsSeen = ["dist/index.html", "report.pdf", "word/document.xml", "report-latex/main.tex"];
    expect(holders(published, "PUBLICWORD")).toEqual(expect.arrayContaining(formatsSeen));
    expect(holders(inArchive, "PUBLICWORD")).toContain("site/report.pdf");
  });
  await fc.assert(property, { seed: JSON.stringify(layout).length, numRuns: 1, endOnFailure: true });
});

test.skipIf(!has("Rscript") || !has("python3"))("a file is shown as source because it ran as code", () => {
  const paper = project({
    "pipeline/pipeline.yaml": `experiments:
  r: { command: [Rscript, a.R], inputs: [helper.txt, put.R, dumped.R] }
  python: { command: [python3, a.py], inputs: [module.py, text.py, dump.sql] }
  batch: { command: [R, CMD, BATCH, batch.R], inputs: [], outputs: [batch.Rout] }
  shell: { command: [sh, a.sh, argument.sh] }
  inline: { command: [sh, -c, 'wc -l < "$0"', argument.sh] }`,
    "pipeline/a.R": 'source("helper.txt"); source("dumped.R"); cat(count(dget("put.R")))',
    "pipeline/helper.txt": "count <- function(rows) nrow(rows)",
    "pipeline/put.R": 'structure(list(name = "A"), class = "data.frame", row.names = c(NA, -1L))',
    "pipeline/dumped.R": 'people <-\nstructure(list(name = c("A", "B"), age = 1:2))',
    "pipeline/a.py": 'import module; print(len(open("text.py").read() + open("dump.sql").read()))',
    "pipeline/module.py": "def unused(): pass",
    "pipeline/text.py": "print(1)",
    "pipeline/dump.sql": "SELECT 1;",
    "pipeline/batch.R": "print(1)",
    "pipeline/a.sh": 'wc -l < "$1"',
    "pipeline/argument.sh": "echo 1\n",
  });
  paper.succeed("build");
  const shown = [...paper.site().keys()].flatMap((path) => /source\/pipeline\/(.*)\.html/.exec(path)?.[1] ?? []);
  expect(shown).toEqual(["a.R", "a.py", "a.sh", "batch.R", "helper.txt", "module.py"]);
});
