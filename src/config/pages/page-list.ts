// Which files are the pages, and in what order.

import { join, posix } from "node:path";
import { type Place, type Problem, throwIfAny, UserError } from "../../core/errors.ts";
import { listFiles } from "../../core/files.ts";
import { privateFiles } from "../../core/private-files.ts";
import { suggest } from "../../core/suggest.ts";
import { pathFrom } from "../path-pattern.ts";
import { PAGE_FILE, type Project, WITH_CODE } from "../root.ts";
import { readSiteYaml, type SiteYaml } from "../site-schema.ts";
import { type Metadata, picked } from "./metadata.ts";
import { readQuarto } from "./quarto.ts";

export const INDEX_PAGE = "index.md";
/** The pages that recount writes itself. A file of the same name in content/ becomes the page's introduction. */
export const GENERATED_PAGES = ["audit.md", "pipeline.md", "references.md", "search.md"];

const BOOK_KEYS = ["title", "subtitle", "author", "date", "date-format", "abstract", "description", "doi"];

export interface PageEntry {
  /** From the folder of the pages, and ending in .md whatever its file does. */
  name: string;
  /** From the project's root. Absent for a generated page that cannot have an introduction. */
  file?: string;
  part?: string;
  /** What its project says of it, as keys of the front matter. */
  front?: Metadata;
}

export interface PageList {
  /** Where the site's top lies among the project's files. */
  folder: string;
  pages: PageEntry[];
  /** Pages that site.yaml leaves out or that are private, and which are therefore not published. */
  unlisted: string[];
}

export function listPages({ root, manuscript }: Project, site: SiteYaml): PageList {
  return manuscript ? ofManuscript(root, manuscript) : inContent(root, site);
}

export function hasPages({ root, manuscript }: Project): boolean {
  return manuscript !== undefined || pageFilesIn(root).some((file) => nameOf(file) === INDEX_PAGE);
}

/** Whether all of the text is one document. */
export function standsAlone({ manuscript }: Project, { pages }: PageList): boolean {
  return manuscript !== undefined && pages.filter(({ file }) => file).length === 1;
}

export function pagesWithCode(project: Project): string[] {
  // A pipeline may be run before it has any page.
  const mayHave = project.manuscript || pageFilesIn(project.root).some((name) => WITH_CODE.test(name));
  if (!mayHave || !hasPages(project)) return [];
  return listPages(project, readSiteYaml(project)).pages.flatMap(({ file = "" }) => (WITH_CODE.test(file) ? file : []));
}

function nameOf(file: string): string {
  return file.replace(PAGE_FILE, ".md");
}

function ofManuscript(root: string, manuscript: string): PageList {
  const quarto = PAGE_FILE.test(manuscript) ? undefined : readQuarto(root, manuscript);
  const [first, ...rest] = quarto?.pages() ?? [{ file: manuscript }];
  if (!first) {
    const remedy = "Add index.qmd, or name a document, as in: recount build paper.qmd";
    throw new UserError({ place: { file: manuscript }, cause: "This project has no pages.", remedy });
  }
  const folder = posix.dirname(rest.length > 0 ? manuscript : first.file);
  const pages: PageEntry[] = [
    { name: INDEX_PAGE, file: first.file, front: picked(quarto?.front ?? {}, BOOK_KEYS) },
    ...rest.map(({ file, part, isAppendix }) => {
      const name = nameOf(pathFrom(folder, file));
      return { name, file, part, ...(isAppendix && { front: { appendix: true } }) };
    }),
  ];
  const generated = GENERATED_PAGES.filter((name) => !pages.some((page) => page.name === name));
  return { folder, pages: [...pages, ...generated.map((name) => ({ name }))], unlisted: [] };
}

function pageFilesIn(root: string): string[] {
  return listFiles(join(root, "content")).filter((name) => PAGE_FILE.test(name) && !/(^|\/)_/.test(name));
}

function inContent(root: string, { data, locate }: SiteYaml): PageList {
  const content = pageFilesIn(root);
  // Of a.md and a.Rmd, the first is the page, unless site.yaml names the other.
  const present = content.filter((file) => file === nameOf(file) || !content.includes(nameOf(file)));
  const problems: Problem[] = [];
  const listed = new Map<string, PageEntry>();
  function add(written: string, place?: Place, part?: string): void {
    const path = posix.normalize(written).replace(/^(\.\.\/)?content\//, "");
    const name = `${path.replace(PAGE_FILE, "")}.md`;
    const file = content.includes(path) ? path : present.find((one) => nameOf(one) === name);
    if (listed.has(name)) problems.push({ place, cause: `${name} is listed twice.`, remedy: "Remove the repeat." });
    else if (file || GENERATED_PAGES.includes(name)) listed.set(name, { name, file: `content/${file ?? name}`, part });
    else if (name === INDEX_PAGE) {
      const remedy = "Write the report's first page there.";
      problems.push({ place: { file: `content/${name}` }, cause: "The file does not exist.", remedy });
    } else problems.push({ place, cause: `There is no page content/${name}.`, remedy: suggest(name, present) });
  }
  for (const [index, entry] of (data.pages ?? pagesFound(root, present)).entries()) {
    if (typeof entry === "string") add(entry, data.pages ? locate("pages", index) : { file: `content/${entry}` });
    else for (const [at, name] of entry.pages.entries()) add(name, locate("pages", index, "pages", at), entry.part);
  }
  for (const name of [INDEX_PAGE, ...GENERATED_PAGES]) if (!listed.has(name)) add(name);
  throwIfAny(problems);
  const names = new Set([INDEX_PAGE, ...listed.keys()]);
  return {
    folder: "content",
    pages: [...names].map((name) => listed.get(name) as PageEntry),
    // A notebook may be there only to be embedded.
    unlisted: present.filter((file) => !names.has(nameOf(file)) && !WITH_CODE.test(file)),
  };
}

/** A private file is a page only if site.yaml says so, unless the whole project lies in a private folder. */
function pagesFound(root: string, present: string[]): string[] {
  const isIndex = (file: string): boolean => nameOf(file) === INDEX_PAGE;
  const files = present.filter((file) => !GENERATED_PAGES.includes(nameOf(file)));
  const hidden = privateFiles(root, files.length > 1 ? files.map((file) => `content/${file}`) : []);
  const isHidden = (file: string): boolean => hidden.has(`content/${file}`);
  return files.some((file) => isIndex(file) && isHidden(file)) ? files : files.filter((file) => !isHidden(file));
}
