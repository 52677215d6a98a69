// Where strace is installed, it shows what any program opens, lists and looks for. Its log becomes trace.ts's lines.
import { createReadStream, truncateSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { createInterface } from "node:readline";
import { isIncidental } from "../../system-paths.ts";
import type { Scratch } from "../command/scratch.ts";
import type { Traced } from "./trace.ts";

const LOG = "calls";
/** As in: 12<cat> openat(AT_FDCWD</study>, "a.csv", O_RDONLY) = 3</study/a.csv> */
const CALL = /^(\d+)<(.*?)> +(\w+)\((.*)\) += (-?\d+)/;
const PATH = /(?:\w+<([^>]*)>, )?"((?:[^"\\]|\\.)+)"/g;
const DESCRIPTOR = /^(\w+)<([^>]*)>/;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", f: "\f", v: "\v" };

const CHANGES = /^(creat|mkdir|mknod|link|symlink|rename|rmdir|unlink)/;
const OPENS_TO_WRITE = /O_(WRONLY|TRUNC|EXCL)/;
const HAS_TRACER = /^(R|Rscript|python[\d.]*)$/;
/** What R and Python read of their own, of which their tracers tell what matters. */
const OF_INTERPRETER = /^\/usr\/|\/(lib\w*|__pycache__|Meta|R|libs|help)\/|\/(DESCRIPTION|NAMESPACE)$/;
/** These change by themselves. */
const OF_SERVICES = /^\/var\/(run|log|db|lib\/sss)\/|\/\.git(\/|$)/;

interface Call {
  program: string;
  name: string;
  /** Absolute. */
  paths: string[];
  isWrite: boolean;
  succeeded: boolean;
}

/** The words that start a program under strace 5.15 or later, which then stops it only at calls that take a path. */
export function underStrace(scratch: Scratch): string[] {
  const filters = ["trace=%file,fchdir,getdents64", "status=successful,failed", "signal=none", "verbose=none"];
  return [
    "strace",
    "--seccomp-bpf",
    "-qqfyYA",
    ...filters.flatMap((filter) => ["-e", filter]),
    "-o",
    scratch.ownFile(LOG),
  ];
}

/** What the last command used, but for the paths that it has itself made. */
export async function takeSystemCalls(scratch: Scratch): Promise<Traced[]> {
  const programFolders = new Set(process.env.PATH?.split(":"));
  const lines = new Map<string, Traced>();
  const made = new Set<string>();
  const note = (kind: string, target: string): unknown => lines.set(`${kind} ${target}`, [kind, target]);
  for await (const call of callsIn(scratch.ownFile(LOG))) {
    for (const path of call.paths) {
      if (call.isWrite && call.succeeded) made.add(path);
      const kind = kindOf(call, path);
      if (!kind || isIncidental(path) || OF_SERVICES.test(path)) continue;
      note(kind, path);
      if (call.name === "execve" && call.succeeded && programFolders.has(dirname(path)))
        note("program", basename(path));
    }
  }
  truncateSync(scratch.ownFile(LOG));
  return [...lines.values()].filter(([, target]) => !made.has(target));
}

function kindOf({ program, name, isWrite, succeeded }: Call, path: string): string | undefined {
  const opens = succeeded && /^(open|execve)/.test(name);
  if (isWrite) return undefined;
  // Their tracers miss only what a reader written in C opens.
  if (HAS_TRACER.test(program)) return opens && !OF_INTERPRETER.test(path) ? "opened" : undefined;
  return name === "getdents64" ? "listed" : opens ? "opened" : "sought";
}

async function* callsIn(log: string): AsyncGenerator<Call> {
  const workingFolders = new Map<string, string>();
  for await (const line of createInterface(createReadStream(log, "latin1"))) {
    const [, pid, program, name, args, status] = CALL.exec(line) ?? [];
    if (!name) continue;
    const [, descriptor, folder] = DESCRIPTOR.exec(args) ?? [];
    if (descriptor === "AT_FDCWD" || (name === "fchdir" && folder)) workingFolders.set(pid, unescaped(folder));
    // The log does not say whose child a new process is, so until it shows its folder, it may stand in any.
    const own = workingFolders.get(pid);
    const located = ([, start, path]: string[]): string[] => {
      const starts = start ? [unescaped(start)] : own ? [own] : [...new Set(workingFolders.values())];
      return path.startsWith("/") ? [resolve(unescaped(path))] : starts.map((one) => resolve(one, unescaped(path)));
    };
    const isWrite = CHANGES.test(name) || (name.startsWith("open") && OPENS_TO_WRITE.test(args));
    // Of two paths, a call makes the second. One that only reads may show its answer as the second.
    const named = [...args.matchAll(PATH)].at(isWrite ? -1 : 0);
    const paths = name === "getdents64" && folder ? [unescaped(folder)] : named ? located(named) : [];
    const succeeded = status !== "-1";
    if (name === "chdir" && succeeded && paths.length === 1) workingFolders.set(pid, paths[0]);
    yield { program, name, paths, isWrite, succeeded };
  }
}

function unescaped(text: string): string {
  const bytes = text.replace(/\\([0-7]{1,3}|.)/g, (_, code: string) =>
    /\d/.test(code) ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
  );
  return Buffer.from(bytes, "latin1").toString();
}
