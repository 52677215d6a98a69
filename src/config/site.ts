import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { type Place, type Problem, throwIfAny } from "../core/errors.ts";
import { listFiles, projectPath, readText } from "../core/files.ts";
import { privateFiles } from "../core/private-files.ts";
import { suggest } from "../core/suggest.ts";
import { type NamedFile, type PrintConfig, printConfig } from "./print.ts";
import { siteSchema } from "./site-schema.ts";
import { parseYaml } from "./yaml.ts";

export const SITE_FILE = "site/site.yaml";
export const INDEX_PAGE = "index.md";
/** The pages that recount writes itself. A file of the same name in content/ becomes the page's introduction. */
export const GENERATED_PAGES = ["audit.md", "pipeline.md", "references.md", "search.md"];

const NOTEBOOK = /\.(qmd|rmd)$/i;

export const MOVE_CODE =
  "Move the code to a script, and declare it in pipeline/pipeline.yaml, as in fit: { command: [Rscript, fit.R], " +
  "outputs: [out/fit.csv] }. A page then shows its pictures, its tables, and values such as {{ name.field }}.";

export interface PageEntry {
  /** Relative to content/. */
  name: string;
  part?: string;
}

export interface SiteConfig {
  title?: string;
  lang?: string;
  /** False if it is withheld. */
  repository?: string | false;
  words: { key: string; word: string; place: Place }[];
  /** Either TeX or a file's path from the project's root. */
  macros?: { tex?: string; file?: string; place: Place };
  bibliography: NamedFile[];
  print: PrintConfig;
  pages: PageEntry[];
  /** Pages that site.yaml leaves out or that are private, and which are therefore not published. */
  unlisted: string[];
  styles: { file: string; place: Place }[];
  scripts: { file: string; place: Place }[];
}

export function loadSite(root: string): SiteConfig {
  const text = existsSync(join(root, SITE_FILE)) ? readText(root, SITE_FILE) : "";
  const { data, locate } = parseYaml(text, SITE_FILE, siteSchema);
  const content = listFiles(join(root, "content")).filter((name) => !/(^|\/)_/.test(name));
  const present = content.filter((name) => name.endsWith(".md"));
  const notebooks = content.filter((name) => NOTEBOOK.test(name) && !present.includes(name.replace(NOTEBOOK, ".md")));
  const isIndex = (name: string): boolean => name.replace(NOTEBOOK, ".md") === INDEX_PAGE;
  const problems = notebooks.filter((name) => !data.pages || isIndex(name)).map(refuseNotebook);
  if (!content.some(isIndex)) {
    const remedy = "Write the report's first page there.";
    problems.push({ place: { file: `content/${INDEX_PAGE}` }, cause: "The file does not exist.", remedy });
  }

  const listed = new Map<string, PageEntry>();
  function add(written: string, place: Place, part?: string): void {
    const name = posix
      .normalize(written)
      .replace(/^(\.\.\/)?content\/|\.md$/g, "")
      .concat(".md");
    const notebook = notebooks.find((other) => [other, other.replace(NOTEBOOK, "")].includes(name.slice(0, -3)));
    if (notebook) problems.push(refuseNotebook(notebook));
    else if (listed.has(name))
      problems.push({ place, cause: `${name} is listed twice.`, remedy: "Remove the repeat." });
    else if (present.includes(name) || GENERATED_PAGES.includes(name)) listed.set(name, { name, part });
    else problems.push({ place, cause: `There is no page content/${name}.`, remedy: suggest(name, present) });
  }
  for (const [index, entry] of (data.pages ?? pagesFound(root, present)).entries()) {
    if (typeof entry === "string") add(entry, locate("pages", index));
    else for (const [at, name] of entry.pages.entries()) add(name, locate("pages", index, "pages", at), entry.part);
  }
  throwIfAny(problems);

  const names = [...new Set([INDEX_PAGE, ...listed.keys(), ...GENERATED_PAGES])];
  const files = (key: "styles" | "scripts"): SiteConfig["styles"] =>
    (data[key] ?? []).map((path, index) => ({ file: projectPath(root, "site", path), place: locate(key, index) }));
  return {
    title: data.title ?? undefined,
    lang: data.lang ?? undefined,
    repository: data.repository ?? undefined,
    words: Object.entries(data.words ?? {}).map(([key, word]) => ({ key, word, place: locate("words", key) })),
    macros: data.macros ? { ...macrosIn(root, data.macros), place: locate("macros") } : undefined,
    bibliography: [data.bibliography ?? []]
      .flat()
      .map((path) => ({ file: projectPath(root, "site", path), place: locate("bibliography") })),
    print: printConfig(root, data, locate),
    pages: names.map((name) => listed.get(name) ?? { name }),
    unlisted: present.filter((name) => !names.includes(name)),
    styles: files("styles"),
    scripts: files("scripts"),
  };
}

/** A private file is a page only if site.yaml says so, unless the whole project lies in a private folder. */
function pagesFound(root: string, present: string[]): string[] {
  const names = present.filter((name) => !GENERATED_PAGES.includes(name));
  const hidden = privateFiles(root, names.length > 1 ? names.map((name) => `content/${name}`) : []);
  return hidden.has(`content/${INDEX_PAGE}`) ? names : names.filter((name) => !hidden.has(`content/${name}`));
}

function macrosIn(root: string, written: string): { tex?: string; file?: string } {
  return written.includes("\\") ? { tex: written } : { file: projectPath(root, "site", written) };
}

function refuseNotebook(name: string): Problem {
  return {
    place: { file: `content/${name}`, line: 1 },
    cause: "recount runs no code in a page, so its pages are .md files.",
    remedy: `Rename it to ${name.replace(NOTEBOOK, ".md")}. ${MOVE_CODE}`,
  };
}
