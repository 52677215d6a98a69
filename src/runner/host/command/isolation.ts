// On Linux a host's commands run in a mount namespace, where the project's own path shows the copy and nothing else can
// be changed. The home and temporary folders take writes in a layer that is thrown away; other disks are read-only.
// One shell holds the namespace open and mounts on request. Another, which has no such rights, starts the commands.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { shellWord } from "../../../core/text.ts";
import { findOnPath } from "../../plan/executable.ts";
import { isBelow, programsFolders } from "../../system-paths.ts";
import type { Stream } from "../log.ts";
import { underStrace } from "../tracers/system-calls.ts";
import type { Scratch } from "./scratch.ts";
import { Shell } from "./shell.ts";

const IS_ROOT = process.getuid?.() === 0;
/** Any other user needs a user namespace, and is still themselves in it. */
const UNSHARE = ["--mount", "--propagation=slave", ...(IS_ROOT ? [] : ["--map-current-user", "--keep-caps"])];
const ENTER = ["--mount", ...(IS_ROOT ? [] : ["--user", "--preserve-credentials"])];
const SYSTEM_MOUNT = /^\/(proc|sys|dev|run(?!\/(media|mnt)\/))(\/|$)/;

function isAllowed(): boolean {
  return process.platform === "linux" && process.env.RECOUNT_ISOLATION !== "off" && !!findOnPath("nsenter");
}

export function canIsolate(): boolean {
  return isAllowed() && spawnSync("unshare", [...UNSHARE, "mount", "-n", "--bind", tmpdir(), tmpdir()]).status === 0;
}

export class Isolation {
  /** Its layers may show the disk as it was then. */
  readonly began = Date.now();
  readonly #scratch: Scratch;
  readonly #mounter = new Shell(["unshare", ...UNSHARE]);
  #launcher?: Shell;
  /** One that runs under strace, which would take longer to start for each command than a small command takes. */
  #watchedLauncher?: Promise<Shell | undefined>;
  /** Where what is written to each of the covered folders lands. */
  readonly #layers = new Map<string, string>();

  /** Undefined where the system does not allow it. */
  static async start(scratch: Scratch): Promise<Isolation | undefined> {
    if (!isAllowed()) return undefined;
    const isolation = new Isolation(scratch);
    if (await isolation.#setUp()) return isolation;
    await isolation.stop();
    return undefined;
  }

  private constructor(scratch: Scratch) {
    this.#scratch = scratch;
  }

  /** Whether strace is installed, and is let to work here. */
  async canWatch(): Promise<boolean> {
    this.#watchedLauncher ??= Shell.ifItStarts([...this.#entrance(), ...underStrace(this.#scratch)]);
    return (await this.#watchedLauncher) !== undefined;
  }

  /** Runs a line of shell in the namespace, and gives its exit status. */
  async run(command: string, isWatched: boolean): Promise<number | undefined> {
    if (isWatched) return (await this.#watchedLauncher)?.run(command);
    this.#launcher ??= new Shell(this.#entrance());
    return this.#launcher.run(command);
  }

  /** A named pipe for what a command prints. */
  pipeFor(stream: Stream): string {
    return this.#scratch.ownFile(`${stream}.pipe`);
  }

  /** Shows a file at a path of the project, read-only. Some file must lie there in the copy. */
  showFile(source: string, path: string): Promise<boolean> {
    const at = join(this.#scratch.root, path);
    return this.#ask(`${mount("--bind", this.#original(source), at)} && ${readOnly(at)}`);
  }

  /** Shows one of the project's folders in place of an empty one. What is written there is thrown away. */
  showFolder(path: string): Promise<boolean> {
    const at = join(this.#scratch.root, path);
    const original = this.#original(at);
    return this.#ask(`${this.#overlay(original, at).command} || ${mount("--rbind", original, at)}`);
  }

  /** The files that its commands have written or removed outside the copy, had they been let. */
  writtenOutside(): string[] {
    const visit = (layer: string, folder: string): string[] =>
      readdirSync(layer, { withFileTypes: true }).flatMap((entry) =>
        entry.isDirectory() ? visit(join(layer, entry.name), join(folder, entry.name)) : join(folder, entry.name),
      );
    return [...this.#layers].flatMap(([folder, layer]) => visit(layer, folder));
  }

  async stop(): Promise<void> {
    await Promise.all([this.#launcher?.stop(), (await this.#watchedLauncher)?.stop(), this.#mounter.stop()]);
  }

  #entrance(): string[] {
    return ["nsenter", `--target=${this.#mounter.pid}`, ...ENTER];
  }

  async #setUp(): Promise<boolean> {
    const { folder, root } = this.#scratch;
    const originals = this.#scratch.ownFile("project");
    mkdirSync(originals, { recursive: true });
    const mounts = writableMounts();
    const covered = coveredFolders().map((path) => {
      const { command, layer } = this.#overlay(path, path);
      this.#layers.set(path, layer);
      // A layer would hide a disk that is mounted below. Programs must write in these folders, so they then stay open.
      const asItIs = mount("--rbind", path, path);
      return mounts.some((other) => other !== path && isBelow(other, path)) ? asItIs : `{ ${command} || ${asItIs}; }`;
    });
    const closed = mounts.filter((path) => !SYSTEM_MOUNT.test(path) && !this.#layers.has(path));
    // The shell stays in the host's folder, which it can therefore still reach once that has been covered.
    return this.#ask(
      [
        mount("--bind", folder, folder),
        `cd ${shellWord(folder)}`,
        "{ test -p stdout.pipe || mkfifo stdout.pipe stderr.pipe; }",
        mount("--rbind", root, originals),
        readOnly(originals),
        ...covered,
        mount("--rbind", ".", folder),
        `{ ${closed.map((path) => `${readOnly(path)};`).join(" ")} true; }`,
        mount("--bind", this.#scratch.path(""), root),
        // The scratch folder may itself lie in the project.
        `test -d ${shellWord(folder)}`,
      ].join(" && "),
    );
  }

  /** Where a file is found in the namespace, in which the project's own path leads to the copy. */
  #original(path: string): string {
    const [real, { root }] = [realpathSync(path), this.#scratch];
    return isBelow(real, root) ? this.#scratch.ownFile("project") + real.slice(root.length) : real;
  }

  /** The options cannot hold every path, so they name folders and links in the shell's own. */
  #overlay(lower: string, at: string): { command: string; layer: string } {
    const folder = mkdtempSync(this.#scratch.ownFile("layer-"));
    const name = folder.slice(dirname(folder).length + 1);
    symlinkSync(lower, join(folder, "lower"));
    for (const part of ["upper", "work"]) mkdirSync(join(folder, part));
    const options = `lowerdir=${name}/lower,upperdir=${name}/upper,workdir=${name}/work,userxattr`;
    return { command: mount("-t", "overlay", "-o", options, "overlay", at), layer: join(folder, "upper") };
  }

  async #ask(command: string): Promise<boolean> {
    return (await this.#mounter.run(command)) === 0;
  }
}

/** The outermost of the folders in which programs write as a matter of course. */
function coveredFolders(): string[] {
  const present = [homedir(), tmpdir(), "/tmp", ...programsFolders()].filter((path) => existsSync(path));
  const folders = [...new Set(present.map((path) => realpathSync(path)))].filter((path) => path !== "/");
  return folders.filter((path) => !folders.some((other) => other !== path && isBelow(path, other)));
}

function writableMounts(): string[] {
  const rows = readFileSync("/proc/self/mounts", "utf8").trimEnd().split("\n");
  const paths = rows.map((row) => row.split(" ")).flatMap(([, path, , options]) => (/^rw/.test(options) ? path : []));
  const decode = (_: string, octal: string): string => String.fromCharCode(Number.parseInt(octal, 8));
  return [...new Set(paths)].map((path) => path.replace(/\\([0-7]{3})/g, decode));
}

function mount(...args: string[]): string {
  return `mount -n --no-canonicalize ${args.map(shellWord).join(" ")}`;
}

function readOnly(path: string): string {
  return mount("-o", "remount,bind,ro", path);
}
