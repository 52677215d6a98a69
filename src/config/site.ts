import { join } from "node:path";
import type { Place } from "../core/errors.ts";
import { listFiles, projectPath } from "../core/files.ts";
import { listPages, type PageList } from "./pages/page-list.ts";
import { type NamedFile, type PrintConfig, printConfig } from "./print.ts";
import { type Project, siteFolderOf } from "./root.ts";
import { readSiteYaml } from "./site-schema.ts";

const BIBLIOGRAPHY = /\.(bib(la)?(tex)?|csl\.json)$/i;

export interface SiteConfig extends PageList {
  title?: string;
  lang?: string;
  /** False if it is withheld. */
  repository?: string | false;
  /** As if the first page said `anonymous: true`. */
  isAnonymous?: boolean;
  words: { key: string; word: string; place: Place }[];
  /** Either TeX or a file's path from the project's root. */
  macros?: { tex?: string; file?: string; place: Place };
  /** Those under content/, and those that site.yaml names. */
  bibliography: NamedFile[];
  print: PrintConfig;
  styles: { file: string; place: Place }[];
  scripts: { file: string; place: Place }[];
}

export function loadSite(project: Project): SiteConfig {
  const { root, manuscript } = project;
  const site = readSiteYaml(project);
  const { data, locate } = site;
  const fileAt = (path: string): string => projectPath(root, siteFolderOf(project), path);
  const files = (key: "styles" | "scripts"): SiteConfig["styles"] =>
    (data[key] ?? []).map((path, index) => ({ file: fileAt(path), place: locate(key, index) }));
  const macrosIn = (written: string): { tex?: string; file?: string } =>
    written.includes("\\") ? { tex: written } : { file: fileAt(written) };
  const found = manuscript ? [] : listFiles(join(root, "content")).filter((name) => BIBLIOGRAPHY.test(name));
  return {
    ...listPages(project, site),
    title: data.title ?? undefined,
    lang: data.lang ?? undefined,
    repository: data.repository ?? undefined,
    words: Object.entries(data.words ?? {}).map(([key, word]) => ({ key, word, place: locate("words", key) })),
    macros: data.macros ? { ...macrosIn(data.macros), place: locate("macros") } : undefined,
    bibliography: [
      ...found.map((name) => ({ file: `content/${name}` })),
      ...[data.bibliography ?? []].flat().map((path) => ({ file: fileAt(path), place: locate("bibliography") })),
    ],
    print: printConfig(fileAt, data, locate),
    styles: files("styles"),
    scripts: files("scripts"),
  };
}
