import { chmodSync, constants, copyFileSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { hashFile } from "../../core/hash.ts";
import { privateFiles } from "../../core/private-files.ts";
import { type Blob, Blobs } from "../../runner/cache/blobs.ts";
import { Scratch } from "../../runner/host/command/scratch.ts";
import { packageFolders } from "../../runner/plan/executable.ts";
import { walkFolder } from "../../runner/plan/walk.ts";
import { CODE } from "./footprint.ts";

/** A number as short as that of a table tells nothing. */
const TELLING_WORD = /\p{L}+|\d{3,}/gu;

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
  #words?: Set<string>;
  readonly #commands: string[];

  constructor(root: string, temporaryFolder: string, commands: string[]) {
    this.#commands = commands;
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

  /** Whether the author has published an output already. To be asked once all the scripts have run. */
  isPublic(path: string): boolean {
    this.#private ??= privateFiles(this.root, this.made.keys());
    return this.originals.has(path) && !this.#private.has(path);
  }

  /** An output may be called after a patient, unless every word of its path is the author's own. */
  mayBeNamed(path: string): boolean {
    if (this.isPublic(path)) return true;
    const scripts = (): string[] => [...this.originals].filter((file) => CODE.test(file) || /makefile$/i.test(file));
    const read = (file: string): string => readFileSync(resolve(this.root, file), "utf8");
    this.#words ??= new Set([...this.#commands, ...scripts().map(read)].join(" ").match(TELLING_WORD));
    return (path.replace(/\.\w+$/, "").match(TELLING_WORD) ?? []).every((word) => this.#words?.has(word));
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
