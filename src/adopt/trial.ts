// Runs a package's scripts one after another on a copy, and notes what each one touches.
import { chmodSync, constants, copyFileSync, mkdirSync, readFileSync, rmSync, type Stats, statSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { ancestors } from "../config/path-pattern.ts";
import { UserError } from "../core/errors.ts";
import { hashFile } from "../core/hash.ts";
import { type Blob, Blobs } from "../runner/cache/blobs.ts";
import { explainExit } from "../runner/host/command/explain-exit.ts";
import { launch } from "../runner/host/command/launch.ts";
import { Scratch } from "../runner/host/command/scratch.ts";
import { Log } from "../runner/host/log.ts";
import { readTrace } from "../runner/host/tracers/trace.ts";
import { packageFolders } from "../runner/plan/executable.ts";
import { walk } from "../runner/plan/walk.ts";
import { accessed, arm, keepsAccessTimes, type Survey, survey } from "./access.ts";
import type { Script } from "./scripts.ts";

const CODE = /\.(r|py|sh|bash)$/i;
const QUOTED = /["']([^"'\n]+\.\w+)["']/g;
/** A log that is added to is small, and larger files are not worth reading to find out. */
const LARGEST_APPENDED = 10_000_000;

export interface Footprint {
  script: Script;
  /** The files that were there before it ran, and the folders that were empty. */
  present: string[];
  /** Among the files that were there before it ran. Undefined where reads cannot be seen. */
  read?: string[];
  /** The files that its code names, which it may have looked for without reading. */
  mentioned: string[];
  /** The folders that it listed, or kept a passing file in. */
  folders: string[];
  written: string[];
  removed: string[];
}

export class Trial {
  /** The package's own files. */
  readonly originals: Set<string>;
  /** What the scripts have written so far. */
  readonly made = new Map<string, Blob>();
  readonly blobs: Blobs;
  readonly #root: string;
  readonly #workshop: string;
  readonly #paths: string[];
  readonly #removed = new Set<string>();
  #scratch: Scratch;

  constructor(root: string, workshop: string) {
    this.#root = root;
    this.#workshop = workshop;
    this.#paths = walk(root, "", () => false);
    this.originals = new Set(this.#paths.filter((path) => !path.endsWith("/")));
    this.blobs = new Blobs(join(workshop, "made"));
    this.#scratch = this.#copy([]);
  }

  async run(script: Script): Promise<Footprint> {
    let footprint = await this.#observe(script);
    // A step never sees the package's own copy of its output, so it must be able to do without.
    const rewritten = footprint.written.filter((path) => this.#mayRestOnOriginal(path, footprint));
    if (rewritten.length > 0) {
      this.#scratch.remove();
      this.#scratch = this.#copy(rewritten);
      footprint = await this.#observe(script).catch((error) => {
        if (!(error instanceof UserError)) throw error;
        throw new UserError({
          cause: `${script.line} reads ${rewritten.join(", ")} and then writes over it, so each run would start from other data.`,
          remedy: "Keep the original under another name, and have the script, or a command before it, read that.",
        });
      });
    }
    for (const path of footprint.removed) {
      this.made.delete(path);
      this.#removed.add(path);
    }
    for (const path of footprint.written) {
      const blob = { hash: hashFile(this.#scratch.path(path)), size: statSync(this.#scratch.path(path)).size };
      this.blobs.copyIn(this.#scratch.path(path), blob);
      this.made.set(path, blob);
    }
    return footprint;
  }

  /** The package as the scripts so far have left it. */
  #copy(without: string[]): Scratch {
    const scratch = new Scratch(this.#workshop, this.#root);
    mkdirSync(scratch.path(""), { recursive: true });
    for (const path of new Set([...this.#paths, ...this.made.keys()])) {
      const blob = this.made.get(path);
      mkdirSync(path.endsWith("/") ? scratch.path(path) : dirname(scratch.path(path)), { recursive: true });
      if (path.endsWith("/") || without.includes(path) || (!blob && this.#removed.has(path))) continue;
      copyFileSync(
        blob ? this.blobs.path(blob) : resolve(this.#root, path),
        scratch.path(path),
        constants.COPYFILE_FICLONE,
      );
      // Packages from an archive are often read-only.
      chmodSync(scratch.path(path), statSync(scratch.path(path)).mode | 0o200);
    }
    for (const path of packageFolders(this.#root, "")) scratch.link(path);
    return scratch;
  }

  async #observe(script: Script): Promise<Footprint> {
    const scratch = this.#scratch;
    const before = arm(scratch);
    const log = new Log(() => scratch.ownFile("log"));
    const paths = [...before.keys()];
    rmSync(scratch.ownFile("trace"), { force: true });
    const exit = await launch(scratch, {
      argv: script.argv,
      folder: "",
      paths,
      onPrint: (text, stream) => log.write(text, stream),
    });
    const touched = accessed(scratch, before);
    const lines = readTrace(scratch);
    if (exit.code !== 0) {
      const { place, cause } = explainExit(exit, log.tail(), script.argv, paths);
      const remedy = "Nothing was written. Check that it runs from this folder, after the scripts before it.";
      throw new UserError({ place, cause: `${script.line} failed: ${cause}`, remedy });
    }

    const after = survey(scratch);
    const isFile = (state: Survey) => (path: string) => state.has(path) && !state.get(path)?.isDirectory();
    const isChanged = (path: string): boolean => changeStamp(before.get(path)) !== changeStamp(after.get(path));
    const written = [...after.keys()].filter(isFile(after)).filter(isChanged).sort();
    const removed = paths.filter(isFile(before)).filter((path) => !after.has(path));
    const read = touched.filter(isFile(before));
    const noted = (kind: string): string[] => lines.flatMap(([found, target]) => (found === kind ? target : []));
    // Python lists a script's folder to find its imports, which are files that it then reads.
    const listed = touched.filter(
      (path) => !isFile(before)(path) && (!noted("searched").includes(path) || noted("listed").includes(path)),
    );
    const parents = new Set(paths.flatMap((path) => ancestors(path).slice(1)).concat(""));
    const changedHere = new Set([...written, ...removed].flatMap(ancestors));
    const passedThrough = paths.filter(
      (path) => path && !isFile(before)(path) && after.has(path) && isChanged(path) && !changedHere.has(path),
    );
    return {
      script,
      present: paths.filter((path) => isFile(before)(path) || !parents.has(path)),
      read: keepsAccessTimes(scratch) ? read : undefined,
      mentioned: this.#mentionedIn(read.filter(isFile(after))).filter(isFile(before)),
      folders: [...new Set([...listed, ...passedThrough])],
      written,
      removed,
    };
  }

  #mentionedIn(files: string[]): string[] {
    const texts = files.filter((path) => CODE.test(path)).map((path) => readFileSync(this.#scratch.path(path), "utf8"));
    const named = texts.flatMap((text) =>
      [...text.replace(/^\s*#.*/gm, "").matchAll(QUOTED)].map(([, path]) => posix.normalize(path)),
    );
    return [...new Set(named)].filter((path) => !CODE.test(path));
  }

  #mayRestOnOriginal(path: string, { read }: Footprint): boolean {
    if (!this.originals.has(path) || this.made.has(path) || this.#removed.has(path)) return false;
    if (!read || read.includes(path)) return true;
    const [original, ours] = [resolve(this.#root, path), this.#scratch.path(path)];
    const size = statSync(original).size;
    if (size === 0 || statSync(ours).size <= size || statSync(ours).size > LARGEST_APPENDED) return false;
    return readFileSync(ours).subarray(0, size).equals(readFileSync(original));
  }
}

function changeStamp(stats: Stats | undefined): string {
  return `${stats?.size} ${stats?.mtimeMs} ${stats?.ino}`;
}
