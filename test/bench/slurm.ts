// What Slurm adds to a run. It submits jobs, so it runs only when it is named; test/support/slurm-node.sh starts a node.
import { stringify } from "yaml";

export async function slurm(bench) {
  const experiments = { draw: { run: "draw.ts", matrix: { index: [...Array(1000).keys()] } } };
  const cwd = bench.folder({
    "pipeline/pipeline.yaml": stringify({ experiments }),
    "pipeline/draw.ts": "export default ({ random }) => random();",
  });
  const local = await bench.command("run", { cwd, cold: true });
  bench.row("1,000 tiny tasks, on Slurm", await bench.command("run --on slurm", { cwd, cold: true }), {
    ...local,
    name: "locally",
  });
}
