// The six-page document as Word, beside Quarto, and our own report as a PDF.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { remove } from "./bench.ts";
import { translate } from "./document.ts";

export async function manuscript(bench) {
  const script = bench.baseline("make_quarto_doc.py", "python3", "--version");
  if (script) {
    const source = bench.folder();
    execFileSync("python3", [script, source]);
    const cwd = translate(bench, source);
    const before = () => remove(source, "_book", "_freeze", ".quarto");
    const hasQuarto = bench.baseline(".", "quarto", "--version");
    const quarto =
      hasQuarto && (await bench.peer("Quarto", ["quarto", "render", "--to", "docx"], { cwd: source, before }));
    bench.row("Six pages, `export docx`, cold", await bench.command("export docx", { cwd, cold: true }), quarto, 2);
  }

  const cwd = bench.folder();
  for (const name of ["pipeline", "content", "site"]) cpSync(name, join(cwd, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(cwd, "node_modules"), "junction");
  await bench.command("build", { cwd });
  // The cache holds no PDF for this command, so each run typesets the whole report.
  bench.row("Our report, `pdf`", await bench.command("pdf", { cwd }));
  let edits = 0;
  const before = () => appendFileSync(join(cwd, "content/index.md"), `\n$x_{${++edits}}$\n`);
  bench.row("Our report, `pdf`, with a new formula", await bench.command("pdf", { cwd, before }));
  for (const format of ["docx", "latex"])
    bench.row(`Our report, \`export ${format}\``, await bench.command(`export ${format}`, { cwd }));
}
