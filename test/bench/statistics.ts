// The statistics commands, as whole processes.
import { dirname, join } from "node:path";
import { seededRandom } from "../../src/runner/worker/random.ts";

const DESIGNS = [
  ["--measure or --n", "17", "1000", "40"],
  ["--measure mr --n", "17", "1000", "40"],
  ["--measure or --n1", "13 --n2 27", "1000 --n2 900", "70 --n2 90"],
  ["--measure rr --n1", "13 --n2 27", "1000 --n2 900", "70 --n2 90"],
  ["--measure irr --max-rate1", "3.3 --max-rate2 6.1", "90.1 --max-rate2 70.1", "30.1 --max-rate2 40.1"],
];

export async function advise(bench) {
  const script = bench.baseline("../../fixtures/risk/thesis.py", "python3", "-c", "import scipy");
  const call = ["python3", "-B", "-c", "import thesis; thesis.odds_ratio(50)"];
  const numpy = script && (await bench.peer("NumPy", call, { cwd: dirname(script) }));
  bench.row("`advise --n 50`", await bench.command("advise --n 50"), numpy, 20);
  for (const [option, small, large, largeForBayes] of DESIGNS) {
    const bayes = [small, largeForBayes].map((size) => `${size} --method bayes`);
    for (const design of [small, large, `${small} --to only0`, ...bayes]) {
      bench.row(`\`${option} ${design}\``, await bench.command(`advise ${option} ${design}`));
    }
  }
  bench.row("`--n 2000000`, refused", await bench.command("advise --n 2000000", { status: 1 }));
}

export async function tables(bench) {
  const node = await bench.peer("`node -e 0`", [process.execPath, "-e", "0"]);
  for (const line of ["--help", "estimate 1/20 6/20"])
    bench.row(`\`${line}\``, await bench.command(line), node, 1 / 2.5);

  const script = bench.baseline("tables.R", "Rscript", "-e", "library(metafor)");
  for (const [line, rows, peerMode] of [
    ["estimate", 20, "exact"],
    ["estimate --method amended", 20, "amended"],
    ["estimate --method amended", 100_000, "amended"],
    ["estimate --method exact", 20, "exact"],
    ["estimate --method exact", 2000, "exact"],
    ["estimate --method bayes", 10_000],
    ["estimate --method bayes --measure rr", 10_000],
    ["estimate --method bayes --measure mr", 10_000],
    ["strata", 20, "strata"],
    ["strata", 2000, "strata"],
    ["strata", 100_000],
  ]) {
    const cwd = bench.folder({ "trials.csv": trials(rows) });
    const peer = script && peerMode && (await bench.peer("R", ["Rscript", script, peerMode, join(cwd, "trials.csv")]));
    const ours = await bench.command(`${line} trials.csv --csv`, { cwd });
    bench.row(`\`${line}\`, ${rows.toLocaleString("en")} tables`, ours, peer, 2);
  }
  const cwd = bench.folder({ "trials.csv": trials(20) });
  bench.row("`estimate --plot`, 20 tables", await bench.command("estimate trials.csv --plot forest.svg", { cwd }));
  await limits(bench);
}

/** The default limits of every measure beside R's `fisher.test`, which has the same tables. */
async function limits(bench) {
  const script = bench.baseline("tables.R", "Rscript", "-e", "0");
  for (const scale of [1, 100]) {
    const cwd = bench.folder({ "trials.csv": trials(2000, scale) });
    const call = ["Rscript", script, "exact", join(cwd, "trials.csv")];
    const peer = script && (await bench.peer(`R, scale ${scale}`, call));
    for (const measure of ["or", "rr", "mr", "irr --columns x1=ai,t1=bi,x2=ci,t2=di"]) {
      const ours = await bench.command(`estimate trials.csv --csv --measure ${measure}`, { cwd });
      bench.row(`\`estimate --measure ${measure.split(" ")[0]}\`, 2,000 tables, arms to ${300 * scale}`, ours, peer, 2);
    }
  }
}

/** Trials of 10 to 300 times `scale` an arm, with risks of up to 30%, mostly small. */
function trials(count, scale = 1) {
  const random = seededRandom("5eed".repeat(16));
  const arm = () => {
    const size = scale * (10 + Math.floor(291 * random()));
    const events = Math.round(size * 0.3 * random() * random());
    return `${events},${size - events}`;
  };
  return `study,ai,bi,ci,di\n${Array.from({ length: count }, (_, row) => `s${row},${arm()},${arm()}\n`).join("")}`;
}
