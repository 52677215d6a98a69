// Finds recount's files in a site folder that has no list of them: one from version 0.1, or a copy without hidden files.

import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { listFiles } from "../core/files.ts";
import { encodePath } from "../core/text.ts";

const OWN_PAGE = /<link rel="icon" href="data:,">.*<link rel="stylesheet" href="(\.\.\/)*assets\/theme\.css">/s;
const REFERENCE = /(?:\b(?:href|src)="|url\("?)([^"#?)]+)/g;
/** What the theme has, though no page need refer to it. */
const THEME = /^assets\/((contents|search|search-index|tips)\.js|licences\.txt)$/;

/** Its pages, and all that they refer to: a build fails on a link to anything that it does not write itself. */
export function unlistedSiteFiles(folder: string): string[] {
  const present = listFiles(folder);
  const read = (path: string): string => readFileSync(join(folder, path), "utf8");
  const own = new Set(present.filter((path) => path.endsWith(".html") && OWN_PAGE.test(read(path))));
  if (own.size === 0) return [];
  const byAddress = new Map(present.flatMap((path) => [path, encodePath(path)].map((address) => [address, path])));
  // A set's loop also reaches what is added during it, such as a stylesheet and then its fonts.
  for (const path of own) {
    if (!/\.(html|css)$/.test(path)) continue;
    for (const [, address] of read(path).matchAll(REFERENCE)) {
      const target = byAddress.get(posix.join(posix.dirname(path), address));
      if (target) own.add(target);
    }
  }
  return [...own, ...present.filter((path) => THEME.test(path))];
}
