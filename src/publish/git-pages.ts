// Commits with git's plumbing and an index of its own, so the working tree, index and branches are never touched.
import { join } from "node:path";
import { UserError } from "../core/errors.ts";
import { exec } from "../core/exec.ts";
import { type Files, withScratch, writeFiles } from "../core/folder.ts";

export const BRANCH = "gh-pages";
const REF = `refs/heads/${BRANCH}`;

interface GitOptions {
  input?: string;
  index?: string;
  remedy?: string;
}

export class PagesBranch {
  readonly #root: string;
  readonly #remote: string;

  constructor(root: string, remote: string) {
    this.#root = root;
    this.#remote = remote;
  }

  /** The branch's newest commit at the remote, if it exists. */
  async tip(): Promise<string | undefined> {
    await this.#git(["rev-parse", "--git-dir"], { remedy: "Make the project a git repository with a remote." });
    const remedy = "Add the remote with git remote add, or name another with --remote.";
    const listing = await this.#git(["ls-remote", "--end-of-options", this.#remote, REF], { remedy });
    return listing.split("\t")[0] || undefined;
  }

  /** Makes the branch hold these files, and lists what that changes. */
  publish(site: Files, isDryRun: boolean): Promise<string[]> {
    return withScratch(async (scratch) => {
      const parent = await this.tip();
      if (parent) await this.#git(["fetch", "--quiet", "--no-tags", "--end-of-options", this.#remote, REF]);
      const tree = await this.#writeTree(new Map([...site, [".nojekyll", ""]]), parent, scratch);
      const base = parent ?? (await this.#git(["mktree"], { input: "" }));
      const changes = await this.#git(["-C", await this.#top(), "diff-tree", "-r", "--name-status", base, tree]);
      if (changes && !isDryRun) {
        const commit = await this.#git([
          "commit-tree",
          tree,
          ...(parent ? ["-p", parent] : []),
          "-m",
          "Publish the report",
        ]);
        const remedy = "Check that you may push there, then publish again.";
        await this.#git(["push", "--quiet", "--end-of-options", this.#remote, `${commit}:${REF}`], { remedy });
      }
      return changes ? changes.split("\n") : [];
    });
  }

  async #writeTree(files: Files, parent: string | undefined, scratch: string): Promise<string> {
    writeFiles(join(scratch, "site"), files);
    const paths = [...files.keys()];
    const input = paths.map((path) => `${join(scratch, "site", path)}\n`).join("");
    const blobs = (await this.#git(["hash-object", "-w", "--no-filters", "--stdin-paths"], { input })).split("\n");
    // GitHub keeps a custom domain in this file.
    const domain = parent ? await this.#git(["ls-tree", "--full-tree", parent, "CNAME"]) : "";
    const entries = [domain, ...paths.map((path, at) => `100644 blob ${blobs[at]}\t${path}`)].filter(Boolean);
    const index = join(scratch, "index");
    await this.#git(["update-index", "-z", "--index-info"], { index, input: `${entries.join("\0")}\0` });
    return this.#git(["write-tree"], { index });
  }

  #top(): Promise<string> {
    return this.#git(["rev-parse", "--show-toplevel"]);
  }

  async #git(args: string[], { input = "", index, remedy }: GitOptions = {}): Promise<string> {
    const env = index ? { ...process.env, GIT_INDEX_FILE: index } : process.env;
    // An empty string would leave zx's pipe open.
    const output = await exec(["git", ...args], { cwd: this.#root, env, input: Buffer.from(input) });
    if (output.ok) return output.stdout.trim();
    throw new UserError({ cause: `git ${args[0]} failed: ${output.stderr.trim()}`, remedy });
  }
}
