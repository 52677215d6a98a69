// R_WITH_RENV names a conda environment that has R and renv, as .ci/run makes.
import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../support/cli.ts";
import { project } from "../support/project.ts";
import { installRPackage } from "../support/r-package.ts";

const prefix = process.env.R_WITH_RENV;

test.skipIf(!prefix)("a task uses renv's library, and follows its upgrades", () => {
  const system = folder();
  const env = {
    ...process.env,
    PATH: join(prefix, "bin") + delimiter + process.env.PATH,
    R_LIBS_USER: system,
    RENV_PATHS_ROOT: folder(),
    // The test needs no repository, and must not look for one.
    RENV_CONFIG_REPOS_OVERRIDE: `file://${folder()}`,
    RENV_CONFIG_PPM_ENABLED: "FALSE",
  };
  const paper = project({
    "pipeline/pipeline.yaml": `include: [root.yaml]
experiments: { below: { command: [Rscript, ../a.R], inputs: [../renv.lock] } }`,
    "pipeline/root.yaml":
      "folder: ..\nexperiments: { script: { command: [Rscript, a.R], stdout: k.json }, root: { file: k.json } }",
    "a.R": "cat(pkg::k())",
    "renv.lock": '{ "R": { "Version": "4.0.0" }, "Packages": {} }',
  });
  const r = (code) => String(execFileSync("Rscript", ["-e", code], { cwd: paper.root, env, stdio: "pipe" }));
  installRPackage(system, "pkg", 1, { env });
  r("renv::init(bare = TRUE, restart = FALSE)");
  const library = r("cat('', .libPaths()[1], sep = '\\n')").trim().split("\n").at(-1);
  expect(library).toContain("renv/library");
  for (const version of [2, 3]) {
    installRPackage(library, "pkg", version, { env });
    expect([paper.show("root", { env }), paper.show("below", { env })]).toEqual([version, version]);
    expect(paper.succeed("status", { env })).toBe("3 of 3 tasks are up to date.\n");
  }
});
