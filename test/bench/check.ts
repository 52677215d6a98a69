// A real paper beside pdftotext, and a made one against ever more output.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cellsOf, logOf, modelsOf, tableOf } from "../check/study.ts";

export async function check(bench) {
  await survival(bench);
  const paper = Array.from({ length: 20 }, (_, at) =>
    tableOf(cellsOf(modelsOf(at + 1))).replace("Table 1", `Table ${at + 1}`),
  ).join("\n");
  for (const megabytes of [10, 100]) {
    const count = (megabytes * 1e6) / logOf(modelsOf(1)).length;
    const log = Array.from({ length: count }, (_, at) => logOf(modelsOf(at + 1))).join("\n");
    const cwd = bench.folder({ "paper.md": paper, "fits.log": log });
    bench.row(
      `20 tables against a log of ${megabytes} MB`,
      await bench.command("check paper.md --against fits.log", { cwd }),
    );
  }
}

/** The vignette that R's survival package installs, against what its script prints. */
async function survival(bench) {
  const rscript = (args, cwd) => String(spawnSync("Rscript", args, { cwd }).stdout ?? "");
  const folder = rscript(["-e", 'cat(system.file("doc", package = "survival"))']);
  if (!folder || !existsSync(join(folder, "survival.pdf"))) return;
  const cwd = bench.folder({
    "paper.pdf": readFileSync(join(folder, "survival.pdf")),
    "survival.log": rscript([join(folder, "survival.R")], bench.folder()),
  });
  const peer =
    bench.baseline("", "pdftotext", "-v") &&
    (await bench.peer("`pdftotext -bbox`", ["pdftotext", "-bbox", "paper.pdf", "paper.html"], { cwd }));
  bench.row(
    "The vignette of `survival`",
    await bench.command("check paper.pdf --against survival.log", { cwd }),
    peer,
    0.1,
  );
}
