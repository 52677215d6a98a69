// The one answer to "may this file be published?". In doubt it is no.
import { basename, dirname, join, resolve } from "node:path";
import { exists, isOutside, projectPath, realPath } from "./files.ts";
import { groupBy } from "./group.ts";
import { ignoredIn, repositoryOf, ruleReader } from "./ignore-rules.ts";
import { readList } from "./own-files.ts";

/** Where passwords and keys are kept by custom. A project with no .gitignore has not thought to hide them. */
const SECRETS =
  /(^|\/)(\.env(\.(?!example$|sample$)[^/]+)?|\.Renviron|\.RData|\.netrc|\.npmrc|\.pgpass|\.httr-oauth|\.pypirc|\.git-credentials|\.(aws|ssh|secrets)\/.+|id_(rsa|ed25519|ecdsa)|[^/]+\.(pem|p12|pfx|key))$/;

/** What is published in place of a private name. */
export const PRIVATE = "(private)";

/** In an archive, the files that were committed in spite of a rule. Once it is unpacked there is no git to say so. */
export const COMMITTED_LIST = ".recount-committed";

/**
 * Which of these paths from the project's root are private: those that git ignores, that lie outside the project or
 * that hold passwords by custom. A link is as private as what it leads to. The files need not exist.
 */
export function privateFiles(projectRoot: string, paths: Iterable<string>): Set<string> {
  const root = realPath(projectRoot);
  const top = repositoryOf(root);
  const follow = linkFollower();
  const routes = [...new Set(paths)].map((path) => ({ path, stops: follow(resolve(root, path)) }));
  const isInside = (file: string): boolean => !isOutside(projectPath(root, file));
  const ignored = ignoredAmong(new Set(routes.flatMap(({ stops }) => stops).filter(isInside)), root, top);
  const isListed = ruleReader(top);
  function isPrivate({ path, stops }: (typeof routes)[number]): boolean {
    if (isOutside(path) || SECRETS.test(path)) return true;
    if (stops.some((file) => ignored.has(file) || SECRETS.test(projectPath(root, file)))) return true;
    if (!isInside(stops.at(-1) as string)) return true;
    // Git looks no further than a link, but a rule that names what lies beyond one was surely meant.
    return stops.length > 1 && isListed(resolve(root, path));
  }
  return new Set(routes.filter(isPrivate).map(({ path }) => path));
}

/** Gives each link on the way to a file, and then where the file truly is. */
function linkFollower(): (file: string) => string[] {
  const known = new Map<string, string[]>();
  return function follow(file: string): string[] {
    if (file === dirname(file)) return [file];
    if (!known.has(file)) {
      const above = follow(dirname(file));
      const here = join(above.at(-1) as string, basename(file));
      const real = exists(here) ? realPath(here) : here;
      known.set(file, [...above.slice(0, -1), here, ...(real === here ? [] : [real])]);
    }
    return known.get(file) as string[];
  };
}

/** A repository within the project has its own rules, and is itself subject to those of the one around it. */
function ignoredAmong(files: Set<string>, root: string, top: string | undefined): Set<string> {
  const repositories = new Map<string, string | undefined>();
  function holderOf(file: string): string | undefined {
    const folder = file === root ? root : dirname(file);
    if (!repositories.has(folder)) repositories.set(folder, repositoryOf(folder));
    return repositories.get(folder);
  }
  // A set's loop also reaches what is added during it.
  for (const file of files) if (holderOf(file) !== top) files.add(holderOf(file) as string);
  files.delete(root);
  const committed = new Set(readList(join(root, COMMITTED_LIST)).map(([path]) => join(root, path)));
  const ignored = new Set(
    [...groupBy(files, holderOf)].flatMap(([repository, own]) =>
      repository ? ignoredIn(repository, own) : own.filter(ruleReader()).filter((file) => !committed.has(file)),
    ),
  );
  const isIgnored = (file: string): boolean =>
    ignored.has(file) || (holderOf(file) !== top && isIgnored(holderOf(file) as string));
  return new Set([...files].filter(isIgnored));
}
