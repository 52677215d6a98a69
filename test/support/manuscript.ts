import { JSDOM } from "jsdom";
import { expect } from "vitest";
import { folder } from "./cli.ts";
import { has } from "./programs.ts";
import { commandsIn } from "./project.ts";

export const hasKnitr = has("Rscript", "-e", "library(knitr)");
export const hasJupyter = has("jupyter");

/** A fenced chunk. Its header is what stands in the braces. */
export function chunk(header, ...lines) {
  return ["", `\`\`\`{${header}}`, ...lines, "```", ""].join("\n");
}

/** A notebook of these cells: text for Markdown, and a list of lines for code, which has an old output stored. */
export function notebook(cells, metadata = { kernelspec: { name: "python3", language: "python" } }) {
  const outputs = [{ output_type: "stream", name: "stdout", text: ["STORED"] }];
  const toCell = (cell) =>
    Array.isArray(cell)
      ? { cell_type: "code", metadata: {}, outputs, source: cell.map((line) => `${line}\n`) }
      : { cell_type: "markdown", metadata: {}, source: [cell] };
  return JSON.stringify({ cells: cells.map(toCell), metadata, nbformat: 4, nbformat_minor: 5 }, null, 1);
}

/** A temporary folder with these files and no pipeline. The first is the document, unless it is a _quarto.yml. */
export function manuscript(files) {
  return withPages(commandsIn(folder(files)), Object.keys(files)[0].replace(/^_quarto.yml$/, ""));
}

export function withPages(paper, document = "") {
  function page(path = "site/dist/index.html") {
    const main = new JSDOM(paper.read(path)).window.document.querySelector("main");
    main.querySelector(":scope > nav:last-child")?.remove();
    return main;
  }
  return {
    ...paper,
    page,
    text: (path) => page(path).textContent.replace(/\s+/g, " "),
    all: (selector, path) =>
      [...page(path).querySelectorAll(selector)].map((one) => one.textContent.replace(/\s+/g, " ").trim()),
    /** Builds, and gives all that it said, with the reason for each page or experiment that ran. */
    build(options) {
      const { status, stderr } = paper.call(`build ${document}`.trim(), options);
      expect(status, stderr).toBe(0);
      const ran = Object.fromEntries([...stderr.matchAll(/^computed (\S+) \((.*)\)$/gm)].map(([, ...pair]) => pair));
      return { ran, said: stderr };
    },
  };
}
