// Links and pictures: where each leads, and whether anything is there.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { type Place, UserError } from "../../core/errors.ts";
import { isFile } from "../../core/files.ts";
import type { Files } from "../../core/folder.ts";
import { suggest } from "../../core/suggest.ts";
import { decodeAddress, isExternal, isOnThisMachine, pagePath } from "../addresses.ts";
import { type Gathered, type Materials, type PageContext, readUsed, type WrittenLink } from "../context.ts";
import type { Destination } from "../tree.ts";

/** A file beside content/, such as ../data/trials.csv, is published under this folder. */
const BESIDE = "files/";

/** Where an address that an author wrote leads, unless it leaves the site. */
export function destinationOf(context: PageContext, url: string, place?: Place): Destination | undefined {
  if (isExternal(url)) return undefined;
  if (isOnThisMachine(url)) {
    const remedy = "Copy the file into the project, and give its path from the page.";
    throw new UserError({
      place,
      cause: `"${decodeAddress(url)}" is a path on this computer, which readers cannot open.`,
      remedy,
    });
  }
  const [, written, query, hash] = /^([^?#]*)(\?[^#]*)?(?:#(.*))?$/s.exec(url) as string[];
  const route = decodeAddress(written);
  const { results, pipeline } = context.materials;
  const fromPage = posix.join("content", route.startsWith("/") ? "" : posix.dirname(context.path), route);
  // A step's output may also be written as the pipeline names it.
  const isOutput = results.producerOf(route) && !results.producerOf(fromPage) && !isFile(join(pipeline.root, fromPage));
  const file = isOutput ? route : fromPage.replace(/^content$/, "content/").replace(/(?<=\/)$/, "index.html");
  const inSite = file.startsWith("content/") ? pagePath(file.slice("content/".length)) : BESIDE + file;
  const path = route === "" ? context.path : inSite;
  const to = { path, fragment: hash ? decodeAddress(hash) : undefined, query };
  context.gathered.links.push({
    url: decodeAddress(url),
    to,
    place,
    file: file.startsWith("content/") ? pagePath(file) : file,
    page: context.path,
  });
  return to;
}

/** As in LaTeX and Quarto, a picture's path may leave out its extension. */
export function withExtension({ materials, path }: PageContext, url: string): string {
  if (/\.[a-z]{2,4}([?#]|$)/i.test(url) || isExternal(url)) return url;
  const stem = posix.join("content", url.startsWith("/") ? "" : posix.dirname(path), decodeAddress(url));
  const exists = (file: string): boolean =>
    Boolean(materials.results.producerOf(file)) || isFile(join(materials.pipeline.root, file));
  return url + (["", ".pdf", ".svg", ".png", ".jpg", ".jpeg"].find((extension) => exists(stem + extension)) ?? "");
}

export interface LinkTargets {
  /** The ids on each page, by its path. */
  pages: Map<string, Set<string>>;
  /** Whether recount may make a file with this path, so that the project need not have one. */
  isMade(path: string): boolean;
}

/** Reads the files that are linked to, and no others, and reports each link that leads nowhere. */
export function followLinks(
  links: WrittenLink[],
  known: LinkTargets,
  { pipeline, results }: Materials,
  { problems, shownFiles }: Gathered,
): Files {
  const files: Files = new Map();
  for (const { url, to, place, file } of links) {
    const { path, fragment } = to;
    const ids = known.pages.get(path);
    if (ids && fragment && !ids.has(fragment)) {
      problems.push({
        place,
        cause: `The link "${url}" leads to no section or label.`,
        remedy: suggest(fragment, ids),
      });
    }
    if (ids || files.has(path)) continue;
    const onDisk = join(pipeline.root, file);
    const isInside = !file.startsWith("../");
    const bytes = isInside && readUsed(results, file, () => (isFile(onDisk) ? readFileSync(onDisk) : undefined));
    const producer = isInside ? results.producerOf(file) : undefined;
    // A step that has failed says so itself.
    const hasFailed = producer && !results.has(producer.id);
    if (bytes) {
      files.set(path, bytes);
      shownFiles.push({ path: file, bytes, place });
    } else if (!hasFailed && !known.isMade(path)) {
      problems.push({
        place,
        cause: `The link or image "${url}" leads nowhere.`,
        remedy: remedyFor(path, file, known),
      });
    }
  }
  return files;
}

function remedyFor(path: string, file: string, { pages }: LinkTargets): string {
  if (!path.endsWith(".html")) return `Put the file at ${file} in the project, or correct the path.`;
  const asSource = (name: string): string => name.replace(/html$/, "md");
  return `A page is published if it is listed and is no draft. ${suggest(asSource(path), [...pages.keys()].map(asSource))}`;
}
