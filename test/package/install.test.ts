// recount as a stranger gets it. These tests install packages, so they need the npm registry or its cache.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { listFiles } from "../../src/core/files.ts";
import { folder, repository, writeFiles } from "../support/cli.ts";

const env = {
  // npm hands its scripts settings that would lead another npm back to this checkout.
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(package|config_local)_/.test(name))),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_engine_strict: "true",
  GIT_AUTHOR_NAME: "Test",
  GIT_AUTHOR_EMAIL: "test@example.org",
  GIT_COMMITTER_NAME: "Test",
  GIT_COMMITTER_EMAIL: "test@example.org",
};

function run(cwd, line) {
  const [program, ...args] = line.split(" ");
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: "utf8" });
  expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function tarball() {
  const destination = folder();
  run(repository, `npm pack --pack-destination ${destination}`);
  return join(destination, readdirSync(destination)[0]);
}

const TYPED_USE = `
import type { Context } from "recount";
import { pow } from "recount/numeric";
import { estimate } from "recount/stats";
export const draw = ({ random }: Context): number => pow(random(), 3);
export const ratio: number | null = estimate({ a: 1, b: 2, c: 3, d: 4 }).estimate;
// @ts-expect-error: a table has four cells.
estimate({ a: 1 });`;

test.each([
  ["a tarball", tarball],
  ["a git URL", () => `git+${pathToFileURL(repository).href.replace(/\/$/, "")}`],
])("from %s, recount writes a paper that another machine can build and publish", { timeout: 900_000 }, (_, source) => {
  const home = folder({ "package.json": '{ "type": "module" }' });
  run(home, `npm install ${source()}`);
  const installed = listFiles(join(home, "node_modules/recount")).filter((file) => !file.startsWith("dist/"));
  expect(installed).toEqual(["LICENSE", "README.md", "package.json"]);

  const recount = "node_modules/.bin/recount";
  writeFiles(home, { "use.ts": TYPED_USE, "trials.csv": "a,b,c,d\n1,9,4,6\n2,8,4,6\n" });
  run(home, `${join(repository, "node_modules/.bin/tsc")} --noEmit --strict --module nodenext use.ts`);
  expect(run(home, "node --input-type=module -e console.log((await(import('recount/numeric'))).pow(2,3))")).toMatch(
    "8",
  );
  expect(JSON.parse(run(home, `${recount} strata trials.csv --json`)).mhOr.estimate).toBeCloseTo(18 / 68, 12);
  expect(run(home, `${recount} estimate trials.csv --plot forest.svg`)).toContain("Odds ratio");
  expect(run(home, `${recount} advise --n 10`)).toContain("Least mean RMSE");

  writeFiles(home, { "package/table.sh": "echo n > n.csv; echo 42 >> n.csv" });
  for (const line of ["adopt table.sh", "build", "pdf", "export docx", "export latex"]) {
    run(join(home, "package"), `../${recount} ${line}`);
  }
  expect(readdirSync(join(home, "package/site"))).toEqual(
    expect.arrayContaining(["report.pdf", "report.docx", "report-latex"]),
  );

  writeFiles(home, { "draft/paper.qmd": "The ratio was `r 22 / 7`.", "draft/log.txt": "ratio 3.1428571\n" });
  for (const line of ["build paper.qmd", "pdf paper.qmd"]) run(join(home, "draft"), `../${recount} ${line}`);
  const checked = run(join(home, "draft"), `../${recount} check site/report.pdf --against log.txt --json`);
  expect(JSON.parse(checked)).toContainEqual(expect.objectContaining({ text: "3.1428571", verdict: "reproduced" }));

  run(home, `${recount} init paper`);
  const [remote, elsewhere] = [folder(), folder()];
  run(remote, "git init --bare --initial-branch=main");
  for (const line of ["npm install", "git init", "git add .", "git commit -m Start", `git push ${remote} HEAD:main`]) {
    run(join(home, "paper"), line);
  }
  rmSync(home, { recursive: true });

  run(elsewhere, `git clone ${remote} .`);
  run(elsewhere, "npm ci");
  run(elsewhere, "npm run build");
  expect(existsSync(join(elsewhere, "site/dist/index.html"))).toBe(true);
  expect(run(elsewhere, `${recount} audit`)).toContain("Claims: 1 reproduced");
  for (const line of ["pdf", "export docx", "publish"]) run(elsewhere, `${recount} ${line}`);
  expect(run(remote, "git show gh-pages:index.html")).toContain("Two sleeping drugs");
  expect(run(elsewhere, "git status --porcelain")).toBe("");
});
