// One six-page document, built by Quarto and by recount.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { printRow, remove } from "./bench.ts";
import { timeProseEdit } from "./dev.ts";

const CHUNK = /```\{r\}\n#\| label: (fig|tbl)-(\w+)\n#\| \w+-cap: (.*)\n[^`]*read\.csv\('(.*?)'\)[^`]*```/g;
const DISPLAYS = `
export const table = ({ inputs }) => ({ rows: Object.values(inputs)[0].rows() });
export function figure({ inputs, Plot }) {
  const { rows } = table({ inputs });
  return { rows, alt: "Four error curves.", plot: { marks: [Plot.line(rows, { x: "c", y: "mse", stroke: "series" })] } };
}`;

export async function document(bench) {
  const script = bench.baseline("make_quarto_doc.py", "python3", "--version");
  if (!script) return printRow(["Skipped: the document comes from the baselines", "", "", "", "", ""]);
  const source = bench.folder();
  execFileSync("python3", [script, source]);
  const cwd = translate(bench, source);

  const hasQuarto = bench.baseline(".", "quarto", "--version");
  const quarto = (name, before) => hasQuarto && bench.peer(name, ["quarto", "render"], { cwd: source, before });
  const cold = await quarto("Quarto, cold", () => remove(source, "_book", "_freeze", ".quarto"));
  const unchanged = await quarto("Quarto, unchanged");
  bench.row("`build`, cold", await bench.command("build", { cwd, cold: true }), cold, 4);
  bench.row("`build`, unchanged", await bench.command("build", { cwd }), unchanged, 20);
  bench.row("A prose edit in `dev`", await timeProseEdit(cwd), unchanged, 15);
}

/** The prose stays as it is. Each R chunk becomes a figure or table that reads the same CSV. */
export function translate(bench, source) {
  const read = (name) => readFileSync(join(source, name), "utf8");
  const { title, chapters } = parse(read("_quarto.yml")).book;
  const pipeline = { figures: {}, tables: {} };
  const pages = chapters.map((name) => [
    name.replace(".qmd", ".md"),
    read(name).replace(CHUNK, (_, prefix, label, caption, csv) => {
      const kind = prefix === "fig" ? "figure" : "table";
      pipeline[`${kind}s`][label] = { run: `./displays.ts#${kind}`, inputs: [`../${csv}`] };
      return `::: {#${prefix}-${label}}\n${caption}\n:::`;
    }),
  ]);
  const root = bench.folder({
    ...Object.fromEntries(pages.map(([name, text]) => [`content/${name}`, text])),
    "content/refs.bib": read("refs.bib"),
    "pipeline/pipeline.yaml": stringify(pipeline),
    "pipeline/displays.ts": DISPLAYS,
    "site/site.yaml": stringify({ title, pages: pages.map(([name]) => name) }),
  });
  cpSync(join(source, "data"), join(root, "data"), { recursive: true });
  return root;
}
