// A Quarto project: its pages, and what they share. https://quarto.org/docs/projects/quarto-projects.html

import { join, posix } from "node:path";
import { parseEnv } from "node:util";
import picomatch from "picomatch";
import { UserError } from "../../core/errors.ts";
import { isFile, namesIn, readText } from "../../core/files.ts";
import { privateFiles } from "../../core/private-files.ts";
import { isRecord } from "../../core/result.ts";
import { folderOf, foldersOf, isWithin, pathFrom } from "../path-pattern.ts";
import { PAGE_FILE, QUARTO_FILES } from "../root.ts";
import { type Metadata, mappingAt, merged, readMetadata, textsIn } from "./metadata.ts";

/** The keys whose paths start at the file that gives them. */
const PATH_KEYS = ["bibliography", "csl"];
const MAY_BE_RENDERED = /^(?![._]|readme\.|(node_modules|renv|venv|site|site_libs)\/)/i;

interface QuartoPage {
  file: string;
  part?: string;
  isAppendix?: boolean;
}

export interface Quarto {
  /** Whether its pages refer to each other, so that none can be built alone. */
  isOneWork: boolean;
  /** A book's title, authors and so on. */
  front: Metadata;
  /** The commands that it runs before any page. */
  preRender: string[];
  /** In reading order. */
  pages(): QuartoPage[];
}

/** The nearest _quarto.yml at or above a file's folder. */
export function quartoFileFor(root: string, file: string): string | undefined {
  return foldersOf(file)
    .flatMap((folder) => QUARTO_FILES.map((name) => posix.join(folder, name)))
    .find((path) => isFile(join(root, path)));
}

export function readQuarto(root: string, file: string): Quarto {
  const data = readMetadata(readText(root, file), file);
  const type = String(mappingAt(data, "project").type ?? "default");
  const folder = posix.dirname(file);
  function page(written: string): QuartoPage {
    if (isFile(join(root, folder, written))) return { file: posix.join(folder, written) };
    throw new UserError({ place: { file }, cause: `There is no page ${written}.`, remedy: "Correct the list." });
  }
  function chapters(entries: unknown): QuartoPage[] {
    return [entries ?? []].flat().flatMap((entry): QuartoPage[] => {
      if (!isRecord(entry)) return PAGE_FILE.test(String(entry)) ? [page(String(entry))] : [];
      if (entry.part === undefined) return chapters(entry.href ?? entry.file);
      const written = String(entry.part);
      const part = PAGE_FILE.test(written) ? posix.parse(written).name : written;
      return chapters([written, ...[entry.chapters ?? []].flat()]).map((chapter) => ({ ...chapter, part }));
    });
  }
  function pages(): QuartoPage[] {
    if (type === "book") {
      const { chapters: main, appendices } = mappingAt(data, "book");
      return [...chapters(main), ...chapters(appendices).map((appendix) => ({ ...appendix, isAppendix: true }))];
    }
    const { article } = mappingAt(data, "manuscript");
    if (type === "manuscript" && article) return [page(String(article))];
    const found = rendered(root, folder, textsIn(mappingAt(data, "project").render));
    const index = found.filter((name) => name.replace(PAGE_FILE, "") === "index").slice(0, 1);
    return (type === "manuscript" ? index : [...new Set([...index, ...found])]).map(page);
  }
  return {
    isOneWork: type === "book" || type === "manuscript",
    front: mappingAt(data, "book"),
    preRender: textsIn(mappingAt(data, "project")["pre-render"]),
    pages,
  };
}

/** What the files around a page give to it. */
export interface Shared {
  /** Keys of the front matter, with paths from the page. */
  data: Metadata;
  /** For `{{< var name >}}`. */
  variables?: Metadata;
  environment?: object;
  /** Those that were read. */
  files: string[];
}

export function sharedMetadata(root: string, page: string): Shared {
  const quartoFile = quartoFileFor(root, page);
  if (!quartoFile) return { data: {}, files: [] };
  const inFolders = foldersOf(page)
    .filter((folder) => isWithin(folder, folderOf(quartoFile)))
    .map((folder) => posix.join(folder, "_metadata.yml"))
    .filter((path) => isFile(join(root, path)));
  const files: string[] = [];
  function read(file: string): Metadata {
    if (files.includes(file)) return {};
    files.push(file);
    const data = readMetadata(readText(root, file), file);
    const fromPage = (path: string): string => pathFrom(folderOf(page), posix.join(folderOf(file), path));
    for (const holder of [data, ...Object.values(mappingAt(data, "format")).filter(isRecord)]) {
      for (const key of PATH_KEYS.filter((one) => holder[one])) {
        const paths = textsIn(holder[key]).map((path) => (/^https?:/.test(path) ? path : fromPage(path)));
        holder[key] = key === "csl" ? paths[0] : paths;
      }
    }
    return merged(data, ...textsIn(data["metadata-files"]).map((path) => read(posix.join(file, "..", path))));
  }
  const beside = (...names: string[]): string[] =>
    names.map((name) => posix.join(quartoFile, "..", name)).filter((path) => isFile(join(root, path)));
  const environments = beside("_environment", "_environment.local");
  return {
    data: merged(...[quartoFile, ...inFolders.reverse()].map(read)),
    variables: merged(...beside("_variables.yml").map(read)),
    environment: parseEnv(environments.map((path) => readText(root, path)).join("\n")),
    files,
  };
}

/** The documents that a project without chapters renders, from its folder. A private one counts only if it is named. */
function rendered(root: string, folder: string, patterns: string[]): string[] {
  const visit = (inner: string): string[] =>
    namesIn(join(root, folder, inner), MAY_BE_RENDERED).flatMap((name) => {
      const path = posix.join(inner, name);
      return name.endsWith("/") ? visit(path) : PAGE_FILE.test(path) ? [path] : [];
    });
  const all = visit("").sort();
  const paths = all.map((name) => posix.join(folder, name));
  const hidden = privateFiles(root, paths);
  const open = all.filter(
    (name, at) => patterns.includes(name) || !hidden.has(paths[at]) || hidden.size === all.length,
  );
  const matching = (pattern: string): string[] => {
    const matches = picomatch([pattern, `${pattern}/**`, ...(pattern.startsWith("*") ? [`**/${pattern}`] : [])]);
    return open.filter((name) => matches(name));
  };
  const cleaned = patterns.map((pattern) => pattern.replace(/(?<=^!?)\.?\/|\/$/g, ""));
  const wanted = cleaned.filter((pattern) => !pattern.startsWith("!"));
  const unwanted = cleaned.flatMap((pattern) => (pattern.startsWith("!") ? matching(pattern.slice(1)) : []));
  return (wanted.length > 0 ? [...new Set(wanted.flatMap(matching))] : open).filter((name) => !unwanted.includes(name));
}
