// Runs scripts as the runner will, but with the whole package in view, and keeping all that they write.
import { posix, resolve } from "node:path";
import { printedPaths } from "../../config/outputs.ts";
import { ancestors, folderOf, isWithin } from "../../config/path-pattern.ts";
import { type Problem, UserError } from "../../core/errors.ts";
import { isOutside } from "../../core/files.ts";
import { hash } from "../../core/hash.ts";
import type { Cache } from "../../runner/cache/cache.ts";
import type { OutputFile } from "../../runner/cache/manifest.ts";
import { isSpelled } from "../../runner/code.ts";
import type { Footprint, Job, JobFile, Reply, Success } from "../../runner/job.ts";
import { Pool } from "../../runner/local/pool.ts";
import type { Patch } from "../../runner/patch.ts";
import { DiskFiles } from "../../runner/plan/disk-files.ts";
import { findExecutable, packageFolders } from "../../runner/plan/executable.ts";
import { ALL_THAT_IT_WRITES } from "../../runner/plan/recipe.ts";
import type { Safeguard } from "../../runner/safeguard.ts";
import type { Package } from "./package.ts";
import type { Script } from "./scripts.ts";

/** What a script finds. */
export interface View {
  files: Map<string, JobFile>;
  folders: string[];
}

export interface Trial {
  script: Script;
  view: View;
  /** Absent if it could not be run to any end. */
  reply?: Reply & Success;
  footprint: Footprint;
  /** What it wrote, but for what it printed. */
  files: Record<string, OutputFile>;
  failures: Problem[];
  /** The shipped files that it can do without, but with other results. */
  trusted?: string[];
}

export const PRINTED_FOLDER = "printed/";
const JUST_NOW_MS = 10_000;
const LARGEST_LOG = 1_000_000;

const NO_FOOTPRINT: Footprint = {
  ...{ began: 0, read: [], perhapsRead: [], ran: [], sought: [], tested: [], listed: [], listedDeeply: [] },
  ...{ written: [], removed: [], words: [], wordsTold: [], mayReadTimes: false, outside: [] },
};

export function stdoutOf({ name }: Pick<Script, "name">): string {
  return `${PRINTED_FOLDER}${name}.txt`;
}

export class Trials {
  /** The package's own files. */
  readonly shipped = new Map<string, JobFile>();
  readonly #pkg: Package;
  readonly #cache: Cache;
  readonly #disk: DiskFiles;
  readonly #patch: Patch;
  readonly #safeguard: Safeguard;
  readonly #pool = new Pool(1, () => {});
  readonly #earlier: { trial: Trial; signature: string }[] = [];

  constructor(pkg: Package, cache: Cache, patch: Patch, safeguard: Safeguard) {
    this.#pkg = pkg;
    this.#cache = cache;
    this.#patch = patch;
    this.#safeguard = safeguard;
    this.#disk = new DiskFiles(pkg.root, cache.hashes);
    for (const file of [...pkg.files].flatMap((path) => this.#onDisk(path) ?? [])) this.shipped.set(file.path, file);
  }

  /** An output as a later script is given it. */
  made(path: string, file: OutputFile): JobFile {
    const source = this.#cache.blobs.path(file);
    return { ...file, path, name: path, source, stamp: this.#cache.hashes.of(source)?.stamp };
  }

  /** An earlier trial stands if all that it touched is the same. `onStart` is called only for a new one. */
  async run(script: Script, view: View, onStart: () => void): Promise<Trial> {
    const known = this.#earlier.find(
      ({ trial, signature }) => signature === this.#signature(script, view, trial.footprint),
    );
    if (known) return { ...known.trial, script, view };
    onStart();
    const reply = await this.#pool.run(this.#job(script, view));
    this.checkPackage();
    const { footprint = NO_FOOTPRINT } = reply;
    // Without a namespace, what lies beside the package is there only if it is given.
    const beside = footprint.sought
      .filter((path) => isOutside(path) && !view.files.has(path))
      .flatMap((path) => this.#onDisk(path) ?? []);
    if (beside.length > 0) {
      return this.run(
        script,
        { ...view, files: new Map([...view.files, ...beside.map((file) => [file.path, file] as const)]) },
        onStart,
      );
    }
    const trial: Trial =
      "problem" in reply
        ? { script, view, footprint, files: {}, failures: [reply.problem] }
        : {
            script,
            view,
            footprint,
            reply,
            files: withoutPrinted(reply.files, script),
            failures: reply.failures ?? [],
          };
    this.#earlier.push({ trial, signature: this.#signature(script, view, footprint) });
    return trial;
  }

  /** What a command prints, with only the files that interpreters read as they start. */
  async ask(argv: string[]): Promise<string> {
    const files = new Map(
      [...this.shipped].filter(([path]) =>
        /^(\.R(profile|environ)|\.python-version|renv\/[^/]+|renv\.lock)$/.test(path),
      ),
    );
    const script = { line: "", name: "asked", files: [], folder: "", argv };
    const reply = await this.#pool.run(this.#job(script, { files, folders: [] }));
    const printed = "files" in reply && reply.files[stdoutOf(script)];
    return printed ? this.#cache.blobs.readText(printed) : "";
  }

  /** Nobody edits a package as it is adopted, so any change is undone. */
  checkPackage(): void {
    const problem = this.#safeguard.restore();
    if (problem) throw new UserError(problem);
  }

  close(): Promise<void> {
    return this.#pool.close();
  }

  #onDisk(path: string): JobFile | undefined {
    const [file, cache] = [this.#disk.at(path, path, "input"), this.#cache];
    if (!file) return undefined;
    // A file that has just been touched may be the one that takes adopt's own messages.
    if (Date.now() - file.modifiedAt < JUST_NOW_MS && file.size < LARGEST_LOG) cache.takeSnapshot(path, file);
    const source = cache.snapshot(file) ?? resolve(this.#pkg.root, path);
    return { ...file, source, stamp: cache.hashes.of(source)?.stamp };
  }

  #job(script: Script, { files, folders }: View): Job {
    const { root } = this.#pkg;
    const { argv, folder } = script;
    const executable = findExecutable(root, folder, argv[0], () => false);
    const assignment = { root, folder, blobFolder: this.#cache.blobs.folder, cpus: 1, taskCount: 1, needs: {} };
    return {
      assignment: { ...assignment, packageFolders: packageFolders(root, folder, executable) },
      key: "",
      params: "{}",
      seed: "",
      isBackedUp: !this.#safeguard.isEmpty,
      files: [...files.values()],
      command: {
        ...{ argv, executable, emptyFolders: folders, patch: this.#patch, isAdopted: true },
        ...{ outputs: ALL_THAT_IT_WRITES, stdout: stdoutOf(script) },
      },
    };
  }

  #signature({ name, argv, folder }: Script, view: View, footprint: Footprint): string {
    const touched = touchedBy(footprint);
    const files = [...view.files.values()].filter(({ path }) => touched(path) || footprint === NO_FOOTPRINT);
    const states = files.map(({ path, hash }) => `${path} ${hash} ${this.#patch[path] ?? ""}`).sort();
    const folders = [...new Set([...view.folders, ...view.files.keys()].flatMap((path) => ancestors(path).slice(1)))];
    const sought = new Set(footprint.sought);
    return hash(JSON.stringify([name, argv, folder, states, folders.filter((path) => sought.has(path)).sort()]));
  }
}

/** Whether a run may have gone otherwise with, or without, a file. */
export function touchedBy(footprint: Partial<Footprint>): (path: string) => boolean {
  const { read, perhapsRead, sought, written, listed, listedDeeply, words } = { ...NO_FOOTPRINT, ...footprint };
  const [paths, folders, spelled] = [
    new Set([...read, ...perhapsRead, ...sought, ...written]),
    new Set(listed),
    new Set(words),
  ];
  return (path) =>
    paths.has(path) ||
    folders.has(folderOf(path)) ||
    listedDeeply.some((folder) => isWithin(path, folder)) ||
    (words.length > 0 && isSpelled(posix.basename(path), spelled));
}

function withoutPrinted(files: Trial["files"], script: Script): Trial["files"] {
  return Object.fromEntries(Object.entries(files).filter(([path]) => !printedPaths(stdoutOf(script)).includes(path)));
}
