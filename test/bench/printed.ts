// A printed table against our rows, at two sizes. Its keys are rounded, so each must be looked up by its value.
const table = (rows, digits) =>
  `dose,estimate\n${Array.from({ length: rows }, (_, i) => `${(i + 1 / 3).toFixed(digits)},${(i / 7).toFixed(digits)}\n`).join("")}`;

export async function printed(bench) {
  for (const rows of [10_000, 100_000]) {
    const cwd = bench.folder({
      "pipeline/pipeline.yaml":
        "experiments: { ours: { file: ours.csv } }\nclaims: { t: { printed: t.csv, against: ours } }",
      "pipeline/ours.csv": table(rows, 9),
      "pipeline/t.csv": table(rows, 2),
    });
    bench.row(
      `\`audit\` of a printed table of ${rows.toLocaleString("en")} rows`,
      await bench.command("audit", { cwd }),
    );
  }
}
