import {
  chmodSync,
  constants,
  copyFileSync,
  createReadStream,
  createWriteStream,
  existsSync,
  mkdirSync,
  readdirSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { copyFile } from "node:fs/promises";
import { dirname, join, parse, resolve, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { UserError } from "../../../core/errors.ts";
import { projectPath, statOf } from "../../../core/files.ts";
import { removeFolder } from "../../../core/folder.ts";
import { hashFile } from "../../../core/hash.ts";
import { stampOf } from "../../cache/file-hashes.ts";
import type { JobFile } from "../../job.ts";
import { changedDuringRun, isUntouched } from "../../job-file.ts";

/** Below this a copy ends sooner than a thread could be asked to make it. */
const LARGEST_BLOCKING_COPY = 1_000_000;

/**
 * One task's folder. It mirrors the whole path of the project, so that relative paths lead as they do there.
 * Files are copied in: a link would let a script change the original, and root ignores read-only modes.
 */
export class Scratch {
  /** Outlives the task, and holds what all tasks share. */
  readonly temporaryFolder: string;
  readonly top: string;
  readonly root: string;
  readonly #stamps = new Map<string, string>();
  readonly #links = new Map<string, string>();

  constructor(temporaryFolder: string, root: string) {
    this.temporaryFolder = temporaryFolder;
    this.top = join(temporaryFolder, "task");
    this.root = root;
    mkdirSync(this.ownFile("tmp"), { recursive: true });
  }

  /** Where a path from the project's root lies here. */
  path(path: string): string {
    const absolute = resolve(this.root, path);
    return join(this.top, "copy", absolute.slice(parse(absolute).root.length));
  }

  /** A place for recount's own use, which the task does not see. */
  ownFile(name: string): string {
    return join(this.top, name);
  }

  async copyIn(file: JobFile): Promise<void> {
    const copy = this.path(file.path);
    mkdirSync(dirname(copy), { recursive: true });
    const size = statOf(file.source)?.size;
    if (size === undefined) throw changedDuringRun(file);
    if (existsSync(copy)) return checkIsSame(file, copy);
    if (size <= LARGEST_BLOCKING_COPY) copyFileSync(file.source, copy);
    else await copyLarge(file.source, copy);
    if (!isUntouched(file) && hashFile(copy) !== file.hash) throw changedDuringRun(file);
    chmodSync(copy, file.isExecutable ? 0o755 : 0o644);
    this.#stamps.set(copy, stampOf(statSync(copy)));
  }

  remove(): void {
    removeFolder(this.top);
  }

  /** For installed packages, which are too many to copy. */
  link(path: string): void {
    if (statOf(this.path(path))) return;
    mkdirSync(dirname(this.path(path)), { recursive: true });
    symlinkSync(resolve(this.root, path), this.path(path), "junction");
    this.#links.set(this.path(path), resolve(this.root, path));
  }

  /** The true place of an absolute path, unless that is in this folder. */
  outsidePath(absolute: string): string | undefined {
    for (const [link, target] of this.#links) {
      if ((absolute + sep).startsWith(link + sep)) return target + absolute.slice(link.length);
    }
    return (absolute + sep).startsWith(this.top + sep) ? undefined : absolute;
  }

  /** The files that the task has made or changed, by their paths from the project's root. */
  writtenFiles(): { path: string; wasInput: boolean }[] {
    const visit = (folder: string): string[] =>
      readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
        const path = join(folder, entry.name);
        if (this.#links.has(path) || entry.name === "__pycache__") return [];
        return entry.isDirectory() ? visit(path) : path;
      });
    return visit(join(this.top, "copy"))
      .filter((file) => {
        const stats = statOf(file);
        return stats?.isFile() && stampOf(stats) !== this.#stamps.get(file);
      })
      .map((file) => ({ path: projectPath(this.path(""), file), wasInput: this.#stamps.has(file) }))
      .sort((a, b) => (a.path < b.path ? -1 : 1));
  }
}

/** A disk that ignores letter case, as on macOS and Windows, has one place for n.csv and N.csv. */
function checkIsSame(file: JobFile, copy: string): void {
  if (hashFile(copy) === file.hash) return;
  throw new UserError({
    cause: `It is given ${file.path} and another file whose path this disk cannot tell from that.`,
    remedy: "Give them names that differ by more than letter case.",
  });
}

/** Shares the blocks where the disk can. Otherwise it streams: copyFile truncates, and ext4 then writes the copy out. */
async function copyLarge(from: string, to: string): Promise<void> {
  const stream = (): Promise<void> =>
    pipeline(createReadStream(from, { highWaterMark: 1 << 20 }), createWriteStream(to, { highWaterMark: 1 << 22 }));
  await copyFile(from, to, constants.COPYFILE_FICLONE_FORCE).catch(stream);
}
