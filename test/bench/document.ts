// One six-page document, built by Quarto and by recount.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync } from "node:fs";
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

/** The book as Quarto has it, with its charts and tables from R. */
export async function pages(bench) {
  const script = bench.baseline("make_quarto_doc.py", "Rscript", "--version");
  if (!script) return printRow(["Skipped: the document comes from the baselines, and needs R", "", "", "", "", ""]);
  const [source, cwd] = [bench.folder(), bench.folder()];
  for (const folder of [source, cwd]) execFileSync("python3", [script, folder]);
  const edit = (folder) => () => appendFileSync(join(folder, "frequentist.qmd"), "\nOne more sentence.\n");

  const hasQuarto = bench.baseline(".", "quarto", "--version");
  const quarto = (name, before) => hasQuarto && bench.peer(name, ["quarto", "render"], { cwd: source, before });
  const cold = await quarto("Quarto, cold", () => remove(source, "_book", "_freeze", ".quarto"));
  const edited = await quarto("Quarto, after the edit", edit(source));
  bench.row("`build`, cold", await bench.command("build", { cwd, cold: true }), cold, 2);
  bench.row("`build` after a prose edit", await bench.command("build", { cwd, before: edit(cwd) }), edited, 10);
  bench.row("The same in `dev`", await timeProseEdit(cwd, "frequentist.qmd", "frequentist.html"), edited, 50);
}

/** The prose stays as it is. Each R chunk becomes a figure or table that reads the same CSV. */
export function translate(bench, source) {
  const read = (name) => readFileSync(join(source, name), "utf8");
  const { title, chapters } = parse(read("_quarto.yml")).book;
  const pipeline = { figures: {}, tables: {} };
  const texts = chapters.map((name) => [
    name.replace(".qmd", ".md"),
    read(name).replace(CHUNK, (_, prefix, label, caption, csv) => {
      const kind = prefix === "fig" ? "figure" : "table";
      pipeline[`${kind}s`][label] = { run: `./displays.ts#${kind}`, inputs: [`../${csv}`] };
      return `::: {#${prefix}-${label}}\n${caption}\n:::`;
    }),
  ]);
  const root = bench.folder({
    ...Object.fromEntries(texts.map(([name, text]) => [`content/${name}`, text])),
    "content/refs.bib": read("refs.bib"),
    "pipeline/pipeline.yaml": stringify(pipeline),
    "pipeline/displays.ts": DISPLAYS,
    "site/site.yaml": stringify({ title, pages: texts.map(([name]) => name) }),
  });
  cpSync(join(source, "data"), join(root, "data"), { recursive: true });
  return root;
}
