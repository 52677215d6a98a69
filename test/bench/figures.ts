// A whole build around one figure of many points.
const MARKS = {
  dots: 'Plot.dot(rows, { x: "x", y: "y", fill: "group", r: 1 })',
  "points on lines": 'Plot.line(rows, { x: "step", y: "y", stroke: "group" })',
};

export async function figures(bench) {
  for (const [name, mark] of Object.entries(MARKS)) {
    const cwd = bench.folder({
      "pipeline/pipeline.yaml": "figures: { many: { run: many.ts } }",
      "pipeline/many.ts": `export default ({ Plot, random }) => {
        const rows = Array.from({ length: 100_000 }, (_, step) => ({ step, x: random(), y: random(), group: "abc"[step % 3] }));
        return { rows, alt: "Noise.", plot: { marks: [${mark}] } };
      };`,
      "content/index.md": "# Paper\n\n::: {#fig-many}\nNoise.\n:::\n",
    });
    const limit = { name: "the limit", seconds: 3 };
    bench.row(
      `\`build\`, a figure of 100,000 ${name}, cold`,
      await bench.command("build", { cwd, cold: true }),
      limit,
      1,
    );
  }
}
