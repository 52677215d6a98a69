import { join } from "node:path";
import { modifiedOn, today } from "../../core/calendar.ts";
import { type GitOutput, tryGit } from "../../core/git.ts";
import type { FrontMatter } from "../report.ts";
import type { PageSource } from "./source.ts";

const STYLES = ["full", "long", "medium", "short"] as const;

/** The front matter with its dates as readers of that language write them. Other text stays as it is. */
export function withDates(root: string, { page, header }: PageSource, lang: string): FrontMatter {
  function read(date: FrontMatter["date"]): FrontMatter["date"] {
    if (!date) return undefined;
    const iso = isoDate(date.text, root, page.file);
    if (!iso) return { ...date, iso: /^\d{4}(-\d\d)?$/.exec(date.text)?.[0] };
    if (header.dateFormat === "iso") return { text: iso, iso };
    const dateStyle = STYLES.find((style) => style === header.dateFormat) ?? "long";
    // English comes second so that an unknown language does not fall back on this machine's.
    return { text: new Date(iso).toLocaleDateString([lang, "en"], { dateStyle, timeZone: "UTC" }), iso };
  }
  return { ...page.front, date: read(page.front.date), modified: read(page.front.modified) };
}

function isoDate(written: string, root: string, file: string): string | undefined {
  if (/^(today|now|\\today)$/.test(written)) return today();
  if (written === "last-modified") return lastCommitDate(root, file) || modifiedOn(join(root, file));
  return new Date(written).toJSON()?.slice(0, 10) === written ? written : undefined;
}

/** A fresh clone's files all have the time of cloning, so the commit's date is the one that every copy agrees on. */
function lastCommitDate(root: string, file: string): string | undefined {
  const git = (...args: string[]): GitOutput => tryGit(root, [...args, "--", file]);
  return git("diff", "--quiet", "HEAD").ok ? git("log", "-1", "--format=%cs").stdout.trim() : undefined;
}
