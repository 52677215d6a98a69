// Which manuscripts there are, and what their files are called.
import { type Place, UserError } from "../core/errors.ts";
import type { Download } from "./print.ts";

const LABELS = { pdf: "PDF", docx: "Word" };

type Parted = { part?: string }[];

/** The title of the one part that has these words in it. */
export function findPart(pages: Parted, words: string, place?: Place): string {
  const titles = [...new Set(pages.flatMap(({ part }) => part ?? []))];
  const exact = titles.filter((title) => slug(title) === slug(words));
  const matches = exact.length > 0 ? exact : titles.filter((title) => slug(title).includes(slug(words)));
  if (matches.length === 1) return matches[0];
  throw new UserError({
    place,
    cause: `${matches.length > 1 ? "More than one" : "No"} part has "${words}" in its title.`,
    remedy: titles.length > 0 ? `The parts are: ${titles.join("; ")}.` : "Group pages in parts in site/site.yaml.",
  });
}

export function manuscriptName(part: string | undefined): string {
  return part === undefined ? "report" : `report-${slug(part)}`;
}

/** From the site's root. */
export function downloadPath({ format, part }: Download): string {
  return `${manuscriptName(part)}.${format}`;
}

export function downloadLabel({ format, part, place }: Download, pages: Parted): string {
  return part === undefined ? LABELS[format] : `${findPart(pages, part, place)} (${LABELS[format]})`;
}

function slug(text: string): string {
  const words =
    text
      .normalize("NFKD")
      .replace(/[\p{M}'’]/gu, "")
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.join("-").toLowerCase();
}
