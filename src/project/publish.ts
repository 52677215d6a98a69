// Commits with git's plumbing and an index of its own, so the working tree, index and branches are never touched.

import { join } from "node:path";
import { UserError } from "../core/errors.ts";
import { type Files, withScratch, writeFiles } from "../core/folder.ts";
import { type GitOptions, git } from "../core/git.ts";

export const BRANCH = "gh-pages";
const REF = `refs/heads/${BRANCH}`;
/** Also how recount knows its own commits, those of earlier versions included. */
const MESSAGE = "Publish the report";
/** GitHub keeps a custom domain in this file. */
const DOMAIN = "CNAME";
/** Without this file GitHub would pass the site through Jekyll. */
const NO_JEKYLL = ".nojekyll";
const MOST_LISTED = 20;

/** Git's hash of each file, by path. */
type ObjectIds = Map<string, string>;

export interface PublishOptions {
  dryRun?: boolean;
  /** Whether to replace files that recount did not publish. */
  force?: boolean;
}

export class PagesBranch {
  readonly #root: string;
  readonly #remote: string;
  /** Where pushes go, which need not be where fetches come from. */
  readonly #url: string;

  private constructor(root: string, remote: string, url: string) {
    this.#root = root;
    this.#remote = remote;
    this.#url = url;
  }

  /** Fails at once if there is nowhere to publish, so that nobody waits for a build to find that out. */
  static open(root: string, remote: string): PagesBranch {
    const { stdout: url } = git(root, ["remote", "get-url", "--push", "--", remote]);
    const branch = new PagesBranch(root, remote, url.trim() || remote);
    branch.#git(["rev-parse", "--git-dir"], { remedy: "Make the project a git repository with a remote." });
    branch.#refuseCheckedOut();
    branch.#tip();
    return branch;
  }

  /** Makes the branch hold these files, and lists what that changes as git does: A, M or D, and a path. */
  publish(site: Files, { dryRun, force }: PublishOptions): Promise<string[]> {
    return withScratch(async (scratch) => {
      const parent = this.#tip();
      if (parent) this.#fetch();
      const before = this.#filesOf(parent);
      const defaults = this.#store(new Map([[NO_JEKYLL, ""]]), scratch);
      const kept = [...before].filter(([path]) => path === DOMAIN || path === NO_JEKYLL);
      const after = new Map([...defaults, ...kept, ...this.#store(site, scratch)]);
      const changed = [...new Set([...before.keys(), ...after.keys()])]
        .filter((path) => before.get(path) !== after.get(path))
        .sort();
      if (parent && !force) this.#refuseForeignFiles(parent, before, changed);
      if (changed.length > 0 && !dryRun) this.#push(this.#commit(after, parent, scratch));
      return changed.map((path) => `${changeLetter(before.has(path), after.has(path))}\t${path}`);
    });
  }

  #fetch(): void {
    this.#git(["fetch", "--quiet", "--no-tags", "--no-recurse-submodules", "--end-of-options", this.#url, REF]);
  }

  /** The next pull would put the site in place of whatever is there, which may be the sources. */
  #refuseCheckedOut(): void {
    const branches = this.#git([
      "for-each-ref",
      "--format=%(refname) %(upstream:remoteref) %(worktreepath)",
      "refs/heads",
    ]);
    for (const [, own, upstream, folder] of branches.matchAll(/^(\S+) (\S*) (.+)$/gm)) {
      if (own !== REF && upstream !== REF) continue;
      const remedy = "Switch that checkout to another branch, and keep the sources there.";
      throw new UserError({
        cause: `${BRANCH} is checked out in ${folder}, and publishing would replace its files.`,
        remedy,
      });
    }
  }

  #refuseForeignFiles(parent: string, before: ObjectIds, changed: string[]): void {
    const lastOwn = this.#git(["rev-list", "--max-count=1", "--basic-regexp", `--grep=^${MESSAGE}$`, parent, "--"]);
    const published = this.#filesOf(lastOwn);
    const isOwn = (path: string): boolean => published.has(NO_JEKYLL) && published.get(path) === before.get(path);
    const foreign = changed.filter((path) => before.has(path) && !isOwn(path));
    if (foreign.length === 0) return;
    const more = foreign.length > MOST_LISTED ? [`and ${foreign.length - MOST_LISTED} more`] : [];
    const list = [...foreign.slice(0, MOST_LISTED), ...more].map((path) => `\n    ${path}`).join("");
    throw new UserError({
      cause: `Publishing would remove or replace files on ${BRANCH} that recount did not publish:${list}`,
      remedy: "Move them under content/ and link to them, or add --force to let them go. Nothing was pushed.",
    });
  }

  /** The branch's newest commit at the remote, if it exists. */
  #tip(): string | undefined {
    const remedy = "Add the remote with git remote add, or name another with --remote.";
    const line = this.#git(["ls-remote", "--end-of-options", this.#url, REF], { remedy });
    return line.split("\t")[0] || undefined;
  }

  #filesOf(commit: string | undefined): ObjectIds {
    const listing = commit ? this.#git(["ls-tree", "-r", "-z", "--full-tree", commit]) : "";
    return new Map([...listing.matchAll(/ (\w+)\t([^\0]+)/g)].map(([, blob, path]) => [path, blob]));
  }

  #store(files: Files, scratch: string): ObjectIds {
    // Under plain names, since git reads one path a line.
    const copies = [...files.values()].map((content, index) => [String(index), content] as const);
    writeFiles(scratch, new Map(copies));
    const input = copies.map(([name]) => `${join(scratch, name)}\n`).join("");
    const blobs = this.#git(["hash-object", "-w", "--no-filters", "--stdin-paths"], { input }).split("\n");
    return new Map([...files.keys()].map((path, index) => [path, blobs[index]]));
  }

  #commit(files: ObjectIds, parent: string | undefined, scratch: string): string {
    const env = { ...process.env, GIT_INDEX_FILE: join(scratch, "index") };
    const input = [...files].map(([path, blob]) => `100644 blob ${blob}\t${path}\0`).join("");
    this.#git(["update-index", "-z", "--index-info"], { env, input });
    const tree = this.#git(["write-tree"], { env });
    // Unlike commit, commit-tree does not read this setting.
    const setting = git(this.#root, ["config", "--type=bool", "commit.gpgSign"]);
    const signs = setting.stdout.trim() === "true";
    return this.#git(["commit-tree", tree, ...(parent ? ["-p", parent] : []), ...(signs ? ["-S"] : []), "-m", MESSAGE]);
  }

  #push(commit: string): void {
    const only = ["--no-follow-tags", "--recurse-submodules=no"];
    const remedy = "Check that you may push there, then publish again.";
    this.#git(["push", "--quiet", ...only, "--end-of-options", this.#remote, `${commit}:${REF}`], { remedy });
  }

  #git(args: string[], { remedy, ...options }: GitOptions & { remedy?: string } = {}): string {
    const output = git(this.#root, args, options);
    if (output.ok) return output.stdout.trim();
    throw new UserError({ cause: `git ${args[0]} failed: ${output.stderr.trim()}`, remedy });
  }
}

function changeLetter(wasThere: boolean, isThere: boolean): string {
  if (!isThere) return "D";
  return wasThere ? "M" : "A";
}
