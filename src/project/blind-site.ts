import type { Files } from "../core/folder.ts";
import { refuseGiveaways } from "../document/blind/check.ts";
import { nodesOf } from "../document/passes/page.ts";
import type { Report } from "../document/report.ts";
import { shownIn } from "../document/visibility.ts";
import { SEARCH_INDEX } from "../web/pages/search.ts";

/** recount's own theme and code, whose names are not the paper's authors'. */
const OURS = /^(assets|provenance\/library)\//;

/** For the site of an anonymous report, before its manuscripts join it: each is checked as it is made. */
export function refuseGiveawaysOnSite(report: Report, files: Files): Promise<void> {
  const texts = new Set([SEARCH_INDEX, ...report.pages.map(({ path }) => path)]);
  const own = [...files].filter(([path]) => !OURS.test(path));
  return refuseGiveaways(report, {
    nodes: shownIn("html", report.pages.flatMap(nodesOf)),
    typeset: new Map(own.filter(([path]) => texts.has(path))),
    others: new Map(own.filter(([path]) => !texts.has(path))),
  });
}
