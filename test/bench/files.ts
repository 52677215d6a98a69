// The two pipelines of files that peers/file_pipelines.py gives to Snakemake, DVC and targets.
import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { remove } from "./bench.ts";

const range = (length) => Array.from({ length }, (_, index) => index);

export async function files(bench) {
  await compare(bench, "many", "200 commands and a join", many(bench), (peers) => [best(peers, "cold"), 3]);
  await compare(bench, "big", "1 GB through two steps", big(bench), (peers) => [
    best(
      peers.filter(({ peer }) => peer === "dvc"),
      "cold",
    ),
    2,
  ]);
}

async function compare(bench, job, name, cwd, coldTarget) {
  const script = bench.baseline("file_pipelines.py", "python3", "--version");
  const lines = script
    ? String(execFileSync("python3", [script, job]))
        .trim()
        .split("\n")
    : [];
  // Make goes by times alone and keeps no results, so it is no peer.
  const peers = lines
    .filter(Boolean)
    .map((line) => JSON.parse(line))
    .filter(({ peer }) => peer !== "make");
  bench.row(`${name}, cold`, await bench.command("run", { cwd, cold: true }), ...coldTarget(peers));
  bench.row(`${name}, unchanged`, await bench.command("run", { cwd }), best(peers, "unchanged"), 2);
  remove(cwd, "data", ".recount");
}

function best(peers, state) {
  const [first] = peers.toSorted((a, b) => a[state] - b[state]);
  return first && { name: first.peer, seconds: first[state] };
}

function many(bench) {
  const names = range(200).map((index) => `f${String(index).padStart(3, "0")}`);
  const step = (command, output) => ({ command, inputs: [], outputs: [output] });
  const sorts = names.map((name) => [
    name,
    step(["sort", `data/${name}.txt`, "-o", `out/${name}.txt`], `out/${name}.txt`),
  ]);
  const all = step(["sort", "-m", "-o", "all.txt", ...names.map((name) => `out/${name}.txt`)], "all.txt");
  const data = names.map((name, index) => [
    `data/${name}.txt`,
    range(100)
      .map((k) => `${((index + 1) * k * 7919) % 10007}\n`)
      .join(""),
  ]);
  return bench.folder({
    ...Object.fromEntries(data),
    "pipeline/pipeline.yaml": stringify({ folder: "..", experiments: { ...Object.fromEntries(sorts), all } }),
  });
}

function big(bench) {
  const experiments = {
    kept: { command: ["grep", "-v", ",7,", "data/big.csv"], inputs: [], stdout: "out/kept.csv" },
    all: { command: ["wc", "-l", "out/kept.csv"], inputs: [], stdout: "all.txt" },
  };
  const root = bench.folder({ "data/big.csv": "", "pipeline/pipeline.yaml": stringify({ folder: "..", experiments }) });
  const block = range(400_000)
    .map((k) => `${k},${k % 10},${(k * 7919) % 10007}.25,group-${k % 31}\n`)
    .join("");
  for (let size = 0; size < 1e9; size += block.length) appendFileSync(join(root, "data/big.csv"), block);
  return root;
}
