// Lays out a task's files in the scratch folder as they lie in the project: with their links and their times.
// They are copies, since a hard link would let a script change the original, and root ignores read-only modes.
import {
  chmodSync,
  constants,
  copyFileSync,
  createReadStream,
  createWriteStream,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  type Stats,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { copyFile } from "node:fs/promises";
import { dirname, posix, relative, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { ancestors } from "../../../config/path-pattern.ts";
import { UserError } from "../../../core/errors.ts";
import { isOutside, statOf } from "../../../core/files.ts";
import { hashFile } from "../../../core/hash.ts";
import { placeOf } from "../../cache/manifest.ts";
import type { Command, Job, JobFile } from "../../job.ts";
import { changedDuringRun, isUntouched } from "../../job-file.ts";
import { patched } from "../../patch.ts";
import { LONG_AGO } from "./access-times.ts";
import type { Isolation } from "./isolation.ts";
import { ledToCopy, mayHoldPaths } from "./originals.ts";
import { printedBy } from "./printed.ts";
import type { Scratch } from "./scratch.ts";

/** Below this a copy ends sooner than a thread could be asked to make it. */
const LARGEST_BLOCKING_COPY = 1_000_000;
/** From this size on, a file is shown where it lies if the system allows. */
const SMALLEST_SHOWN = 50_000_000;

/** Differs after a write, and not after chmod. A copy has the time of its original, which a write replaces. */
export function contentStamp({ size, mtimeMs, ino }: Stats): string {
  return `${size} ${mtimeMs} ${ino}`;
}

/** The scratch folder as a command finds it. Paths are from the project's root. */
export class Stage {
  /** Of each file and stand-in, by where its bytes lie. */
  readonly stamps = new Map<string, string>();
  readonly folders = new Set<string>();
  /** Links, and the folders of installed packages. What lies behind them is not looked through. */
  readonly passages = new Set<string>();
  /** The files that are shown where they lie, and not copied. */
  readonly shown: JobFile[] = [];
  /** The hash of what lies at each place, to which several links may lead. */
  readonly #places = new Map<string, string>();
  readonly #scratch: Scratch;
  readonly #isolation?: Isolation;

  constructor(scratch: Scratch, isolation: Isolation | undefined) {
    this.#scratch = scratch;
    this.#isolation = isolation;
  }

  async lay({ assignment, files, command }: Job, copiesAll: boolean): Promise<void> {
    const { outputs = [], emptyFolders, standIns = [], patch = {} } = command as Command;
    for (const { link } of files) if (link) this.#link(link.at, this.#scratch.path(link.to));
    for (const file of files) await this.#give(file, patch[file.path], copiesAll);
    const parents = outputs
      .filter(({ path }) => !printedBy(command as Command).includes(path))
      .map(({ path, written }) => (written.endsWith("/") ? path : posix.dirname(path)));
    for (const folder of [assignment.folder, ...emptyFolders, ...parents]) this.#makeFolder(folder);
    for (const path of standIns) {
      if (path.endsWith("/")) this.#makeFolder(path);
      else this.#seal(this.#makePlaceholder(path), Date.now());
    }
    for (const path of assignment.packageFolders) await this.#showPackages(path);
    // Scripts find the project's root by it.
    if (existsSync(resolve(assignment.root, ".git"))) this.#makeFolder(".git");
    for (const folder of this.folders) utimesSync(this.#scratch.path(folder), LONG_AGO, new Date());
  }

  /** What is shown where it lies is not safe from an edit, as a copy is. */
  checkShown(): void {
    for (const file of this.shown) {
      const isAsKeyed = statOf(file.source) && (isUntouched(file) || hashFile(file.source) === file.hash);
      if (!isAsKeyed) throw changedDuringRun(file);
    }
  }

  async #give(file: JobFile, diff: string | undefined, copiesAll: boolean): Promise<void> {
    const place = placeOf(file);
    const copy = this.#scratch.path(place);
    if (this.#isolation && isOutside(place)) {
      return void this.shown.push({ ...file, source: resolve(this.#scratch.root, place) });
    }
    if (!statOf(file.source)) throw changedDuringRun(file);
    this.#makeFolder(posix.dirname(place));
    if (existsSync(copy)) return this.#places.get(place) === file.hash ? undefined : checkIsSame(file, copy);
    this.#places.set(place, file.hash);
    if (this.#isolation && file.size >= SMALLEST_SHOWN && !copiesAll) {
      this.#seal(this.#makePlaceholder(place), file.modifiedAt);
      if (await this.#isolation.showFile(file.source, place)) return void this.shown.push(file);
    }
    if (file.size <= LARGEST_BLOCKING_COPY) copyFileSync(file.source, copy);
    else await copyLarge(file.source, copy);
    if (!isUntouched(file) && hashFile(copy) !== file.hash) throw changedDuringRun(file);
    chmodSync(copy, file.isExecutable ? 0o755 : 0o644);
    if (diff) writeFileSync(copy, await patched(readFileSync(copy), file.path, diff, this.#scratch.seenRoot));
    if (!this.#isolation && mayHoldPaths(file)) {
      writeFileSync(copy, ledToCopy(readFileSync(copy, "latin1"), this.#scratch, "latin1"), "latin1");
    }
    this.#seal(place, file.modifiedAt);
  }

  async #showPackages(path: string): Promise<void> {
    if (statOf(this.#scratch.path(path))) return;
    if (!this.#isolation) return this.#link(path, resolve(this.#scratch.root, path));
    if (isOutside(path)) return;
    this.#makeFolder(posix.dirname(path));
    mkdirSync(this.#scratch.path(path));
    this.passages.add(path);
    if (!(await this.#isolation.showFolder(path))) throw new UserError({ cause: `${path} could not be shown to it.` });
  }

  /** A relative link holds wherever the copy is seen. Windows has only absolute ones for any user. */
  #link(path: string, target: string): void {
    if (this.passages.has(path)) return;
    this.#makeFolder(posix.dirname(path));
    const at = this.#scratch.path(path);
    symlinkSync(process.platform === "win32" ? target : relative(dirname(at), target), at, "junction");
    this.passages.add(path);
  }

  #makeFolder(written: string): void {
    const path = posix.normalize(written).replace(/^\.\/?$|\/$/, "");
    if (this.folders.has(path) || (this.#isolation && isOutside(path))) return;
    mkdirSync(this.#scratch.path(path), { recursive: true });
    for (const folder of ["", ...ancestors(path)]) this.folders.add(folder);
  }

  #makePlaceholder(path: string): string {
    this.#makeFolder(posix.dirname(path));
    // A script may pass over an empty file without reading it.
    writeFileSync(this.#scratch.path(path), "This file was not given to the task.\n");
    return path;
  }

  #seal(path: string, modifiedAt: number): void {
    utimesSync(this.#scratch.path(path), LONG_AGO, modifiedAt / 1000);
    this.stamps.set(path, contentStamp(lstatSync(this.#scratch.path(path))));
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
