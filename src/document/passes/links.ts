// Links and pictures: where each leads, and whether anything is there.

import { join, posix } from "node:path";
import { pathFrom } from "../../config/path-pattern.ts";
import { type Place, UserError } from "../../core/errors.ts";
import { isFile, isOutside } from "../../core/files.ts";
import type { Files } from "../../core/folder.ts";
import { suggest } from "../../core/suggest.ts";
import { decodeAddress, editedPath, isExternal, isOnThisMachine, pagePath } from "../addresses.ts";
import { namelessPath } from "../blind/pictures.ts";
import { type Gathered, type Materials, type PageContext, readUsed, type WrittenLink } from "../context.ts";
import type { Destination, NodeOf } from "../tree.ts";

/** A file beside the folder of the pages, such as ../data/trials.csv, is published under this folder. */
export const BESIDE = "files/";

/** Where an address that an author wrote leads, unless it leaves the site. */
export function destinationOf(
  context: PageContext,
  url: string,
  place?: Place,
  isPicture?: boolean,
): Destination | undefined {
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
  const { results, pipeline, layout, switches } = context.materials;
  const fromPage = fromRoot(context, route);
  // A step's output may also be written as the pipeline names it.
  const isOutput = results.producerOf(route) && !results.producerOf(fromPage) && !isFile(join(pipeline.root, fromPage));
  const file = isOutput
    ? route
    : /\/$/.test(route) || fromPage === layout.folder
      ? posix.join(fromPage, "index.html")
      : fromPage;
  const inFolder = pathFrom(layout.folder, file);
  const [page] = [...layout.files].find(([, source]) => source === file) ?? [];
  const isBeside = isOutside(inFolder) || isOutside(file);
  const nameless = switches.anonymous && exists(context, file) ? namelessPath(file, isPicture) : undefined;
  const path = route === "" ? context.path : (page ?? nameless ?? (isBeside ? BESIDE + file : pagePath(inFolder)));
  const to = { path, fragment: hash ? decodeAddress(hash) : undefined, query };
  context.gathered.links.push({
    url: decodeAddress(url),
    to,
    place,
    file: isBeside ? file : pagePath(file),

    isPicture,
  });
  return to;
}

/** A path starts at its page, or with a slash at the folder of the pages. */
function fromRoot({ materials, path }: PageContext, route: string): string {
  return posix.join(materials.layout.folder, route.startsWith("/") ? "" : posix.dirname(path), route);
}

export function pictureOf(context: PageContext, { url, edits, place }: NodeOf<"image">): Destination | undefined {
  const to = destinationOf(context, withExtension(context, url), place, true);
  if (!edits) return to;
  if (to) return { path: editedPath(to.path, edits) };
  const remedy = "Copy it into the project.";
  throw new UserError({ place, cause: `${url} is on another site, where it cannot be turned or trimmed.`, remedy });
}

/** As in LaTeX and Quarto, a picture's path may leave out its extension. */
function withExtension(context: PageContext, url: string): string {
  if (/\.[a-z]{2,4}([?#]|$)/i.test(url) || isExternal(url)) return url;
  const stem = fromRoot(context, decodeAddress(url));
  const extensions = ["", ".pdf", ".svg", ".png", ".jpg", ".jpeg"];
  return url + (extensions.find((extension) => exists(context, stem + extension)) ?? "");
}

function exists({ materials: { results, pipeline } }: PageContext, file: string): boolean {
  return Boolean(results.producerOf(file)) || isFile(join(pipeline.root, file));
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
  for (const { url, to, place, file, isPicture } of links) {
    const { path, fragment } = to;
    const ids = known.pages.get(path);
    if (ids && fragment && !ids.has(fragment)) {
      problems.push({
        place,
        cause: `The link "${url}" leads to no section or label.`,
        remedy: suggest(fragment, ids),
        instead: "It is kept as it is.",
      });
    }
    if (ids || files.has(path)) continue;
    const isInside = !file.startsWith("../");
    const bytes = isInside && readUsed(pipeline.root, results, file);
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
        instead: isPicture ? undefined : "It is kept as it is.",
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
