import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { type Place, type Problem, throwIfAny } from "../core/errors.ts";
import { listFiles, projectPath, readText } from "../core/files.ts";
import { suggest } from "../core/suggest.ts";
import { siteSchema } from "./site-schema.ts";
import { parseYaml } from "./yaml.ts";

const SITE_FILE = "site/site.yaml";
export const INDEX_PAGE = "index.md";
/** The pages that recount writes itself. A file of the same name in content/ becomes the page's introduction. */
export const GENERATED_PAGES = ["audit.md", "pipeline.md", "references.md", "search.md"];

export interface PageEntry {
  /** Relative to content/. */
  name: string;
  part?: string;
}

export interface SiteConfig {
  title?: string;
  lang: string;
  pages: PageEntry[];
  /** Pages that site.yaml leaves out, and which are therefore not published. */
  unlisted: string[];
  styles: { file: string; place: Place }[];
  scripts: { file: string; place: Place }[];
}

export function loadSite(root: string): SiteConfig {
  const text = existsSync(join(root, SITE_FILE)) ? readText(root, SITE_FILE) : "";
  const { data, locate } = parseYaml(text, SITE_FILE, siteSchema);
  const present = listFiles(join(root, "content")).filter((name) => name.endsWith(".md") && !/(^|\/)_/.test(name));
  const problems: Problem[] = [];
  if (!present.includes(INDEX_PAGE)) {
    const remedy = "Write the report's first page there.";
    problems.push({ place: { file: `content/${INDEX_PAGE}` }, cause: "The file does not exist.", remedy });
  }

  const listed = new Map<string, PageEntry>();
  function add(written: string, place: Place, part?: string): void {
    const name = posix
      .normalize(written)
      .replace(/^(\.\.\/)?content\/|\.md$/g, "")
      .concat(".md");
    if (listed.has(name)) problems.push({ place, cause: `${name} is listed twice.`, remedy: "Remove the repeat." });
    else if (present.includes(name) || GENERATED_PAGES.includes(name)) listed.set(name, { name, part });
    else problems.push({ place, cause: `There is no page content/${name}.`, remedy: suggest(name, present) });
  }
  for (const [index, entry] of (data.pages ?? present.filter((name) => !GENERATED_PAGES.includes(name))).entries()) {
    if (typeof entry === "string") add(entry, locate("pages", index));
    else for (const [at, name] of entry.pages.entries()) add(name, locate("pages", index, "pages", at), entry.part);
  }
  throwIfAny(problems);

  const names = [...new Set([INDEX_PAGE, ...listed.keys(), ...GENERATED_PAGES])];
  const files = (key: "styles" | "scripts"): SiteConfig["styles"] =>
    (data[key] ?? []).map((path, index) => ({ file: projectPath(root, "site", path), place: locate(key, index) }));
  return {
    title: data.title ?? undefined,
    lang: data.lang ?? "en",
    pages: names.map((name) => listed.get(name) ?? { name }),
    unlisted: present.filter((name) => !names.includes(name)),
    styles: files("styles"),
    scripts: files("scripts"),
  };
}
