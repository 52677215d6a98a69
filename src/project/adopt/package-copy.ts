import { chmodSync, constants, copyFileSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, posix, resolve } from "node:path";
import { hashFile } from "../../core/hash.ts";
import { privateFiles } from "../../core/private-files.ts";
import { type Blob, Blobs } from "../../runner/cache/blobs.ts";
import { Scratch } from "../../runner/host/command/scratch.ts";
import { packageFolders } from "../../runner/plan/executable.ts";
import { walkFolder } from "../../runner/plan/walk.ts";
import { CODE } from "./footprint.ts";

/** The package as the scripts so far have left it, which can be laid out afresh at any time. */
export class PackageCopy {
  readonly root: string;
  /** The package's own files. */
  readonly originals: Set<string>;
  /** What the scripts have written. */
  readonly made = new Map<string, Blob>();
  /** Folders to make: the package's empty ones, and those that its scripts expect. */
  readonly folders: Set<string>;
  readonly blobs: Blobs;
  scratch: Scratch;
  readonly #temporaryFolder: string;
  readonly #removed = new Set<string>();
  #private?: Set<string>;
  #code?: string;

  constructor(root: string, temporaryFolder: string) {
    const paths = walkFolder(root, "", () => false);
    this.root = root;
    this.#temporaryFolder = temporaryFolder;
    this.originals = new Set(paths.filter((path) => !path.endsWith("/")));
    this.folders = new Set(["", ...paths.filter((path) => path.endsWith("/"))]);
    this.blobs = new Blobs(join(temporaryFolder, "made"));
    this.scratch = new Scratch(temporaryFolder, root);
    this.layOut();
  }

  /** Whether the file is still as the package ships it. */
  isOriginal(path: string): boolean {
    return this.originals.has(path) && !this.made.has(path) && !this.#removed.has(path);
  }

  /** Of a file that the scripts have made, once they have all run. */
  isPrivate(path: string): boolean {
    this.#private ??= privateFiles(this.root, this.made.keys());
    return this.#private.has(path);
  }

  /** A private file's name is no secret if a script spells it out. */
  mayBeNamed(path: string): boolean {
    if (!this.isPrivate(path)) return true;
    const scripts = [...this.originals].filter((file) => CODE.test(file));
    this.#code ??= scripts.map((file) => readFileSync(resolve(this.root, file), "utf8")).join("\n");
    return this.#code.includes(posix.basename(path));
  }

  layOut(without: string[] = []): void {
    this.scratch.remove();
    this.scratch = new Scratch(this.#temporaryFolder, this.root);
    for (const folder of this.folders) mkdirSync(this.scratch.path(folder), { recursive: true });
    for (const path of new Set([...this.originals, ...this.made.keys()])) {
      const [blob, copy] = [this.made.get(path), this.scratch.path(path)];
      mkdirSync(dirname(copy), { recursive: true });
      if (without.includes(path) || (!blob && this.#removed.has(path))) continue;
      copyFileSync(blob ? this.blobs.path(blob) : resolve(this.root, path), copy, constants.COPYFILE_FICLONE);
      // Packages from an archive are often read-only.
      chmodSync(copy, statSync(copy).mode | 0o200);
    }
    for (const path of packageFolders(this.root, "")) this.scratch.link(path);
  }

  /** Saves these files as they now stand, for `accept`. */
  save(paths: string[]): Map<string, Blob> {
    return new Map(
      paths.map((path) => {
        const file = this.scratch.path(path);
        const blob = { hash: hashFile(file), size: statSync(file).size };
        this.blobs.copyIn(file, blob);
        return [path, blob];
      }),
    );
  }

  accept(written: Map<string, Blob>, removed: string[]): void {
    for (const path of removed) {
      this.made.delete(path);
      this.#removed.add(path);
    }
    for (const [path, blob] of written) this.made.set(path, blob);
  }
}
