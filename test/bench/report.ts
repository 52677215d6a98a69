// This repository's own report, and each project command on it.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { loadPipeline, stepsOfKind } from "../../src/config/pipeline.ts";
import { remove } from "./bench.ts";

export async function report(bench) {
  const cwd = bench.folder();
  for (const name of ["pipeline", "content", "site"]) cpSync(name, join(cwd, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"), "junction");
  const script = bench.baseline("../../fixtures/risk/thesis.py", "python3", "-c", "import scipy");
  const numpy = script && (await bench.peer("NumPy's eight", ["python3", script]));

  const figures = [1, 2, 3, 4, 5, 6, 7, 8].map((number) => `figure-${number}`);
  const thesis = stepsOfKind(loadPipeline({ root: cwd }), "experiment").filter(
    ({ folder }) => !folder.includes("symposium"),
  );
  const cold = (line) => bench.command(line, { cwd, cold: true });
  bench.row("The eight figures, cold", await cold(`run ${figures.join(" ")}`), numpy, 20);
  bench.row("All thesis experiments, cold", await cold(`run ${thesis.map(({ id }) => id).join(" ")}`), numpy, 1);
  bench.row("`build`, cold", await cold("build"), numpy, 1);

  bench.row("`build`, unchanged", await bench.command("build", { cwd }));
  const edit = () => appendFileSync(join(cwd, "content/index.md"), "\nOne more line.\n");
  bench.row("`build` after a prose edit", await bench.command("build", { cwd, before: edit }));
  const git = (...args) => execFileSync("git", args, { cwd, stdio: "ignore" });
  const remote = bench.folder();
  git("init", "--bare", remote);
  git("init");
  git("remote", "add", "origin", remote);
  git("config", "user.name", "Benchmark");
  git("config", "user.email", "benchmark@example.org");
  for (const line of ["run", "status", "show figure-1", "audit", "clean", "verify", "publish"]) {
    bench.row(`\`${line}\``, await bench.command(line, { cwd, before: line === "publish" ? edit : undefined }));
  }
  bench.row("`init`", await bench.command("init new", { cwd, before: () => remove(cwd, "new") }));
}
