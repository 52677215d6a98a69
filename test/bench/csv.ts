// One column of a 200 MB CSV, read by a task within the default memory.
import { appendFileSync } from "node:fs";
import { join } from "node:path";

const BYTES = 200e6;

const ROWS = {
  "short rows": (i) => `${i},g${i % 7},${((i % 9973) / 9973).toFixed(4)},${i % 100}\n`,
  "rows as R writes them": (i) => `"${i}","group ${i % 7}",${Math.sin(i)},${Math.cos(i)}\r\n`,
};

export async function csv(bench) {
  for (const [name, row] of Object.entries(ROWS)) {
    const cwd = bench.folder({
      "pipeline/pipeline.yaml": "experiments: { total: { run: total.ts, inputs: [big.csv] } }",
      "pipeline/total.ts":
        'export default ({ inputs }) => inputs["big.csv"].rows(["x"]).reduce((sum, { x }) => sum + x, 0);',
      "pipeline/big.csv": "id,group,x,y\n",
    });
    for (let written = 0, first = 0; written < BYTES; first += 100_000) {
      const text = Array.from({ length: 100_000 }, (_, i) => row(first + i)).join("");
      appendFileSync(join(cwd, "pipeline/big.csv"), text);
      written += text.length;
    }
    bench.row(`\`rows(["x"])\` of 200 MB, ${name}`, await bench.command("run", { cwd, cold: true }));
  }
}
