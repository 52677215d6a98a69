import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, closeSync, constants, existsSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { constants as system } from "node:os";
import { resolve } from "node:path";
import { ancestors } from "../../../config/path-pattern.ts";
import { shellWord } from "../../../core/text.ts";
import { hostEnvironment } from "../../environment.ts";
import type { Command, Job } from "../../job.ts";
import type { Stream } from "../log.ts";
import type { Isolation } from "./isolation.ts";
import { ledToCopy } from "./originals.ts";
import type { Scratch } from "./scratch.ts";

export interface Launch {
  scratch: Scratch;
  isolation?: Isolation;
  /** Whether its system calls are to be logged, which the isolation must allow. */
  isWatched: boolean;
  /** Those that load the tracers. */
  variables: Record<string, string>;
  /** Files to stand for the two streams. */
  stdin?: string;
  stdout?: string;
  onPrint(text: string, stream: Stream): void;
}

export interface Exit {
  code: number | null;
  signal: string | null;
  /** Why the program could not start. */
  obstacle?: string;
}

/** A shell adds this to the number of the signal that ended a program. */
const KILLED = 128;

const environment = hostEnvironment();

/** Runs a job's program to its end in the scratch folder. Its arguments mean nothing to any shell. */
export async function launch(job: Job, how: Launch): Promise<Exit> {
  const { scratch, isolation, stdout } = how;
  const { argv, executable } = job.command as Command;
  const [name, ...args] = isolation ? argv : argv.map((argument) => ledToCopy(argument, scratch, "utf8"));
  const cwd = resolve(scratch.seenRoot, job.assignment.folder);
  const obstacle = executable ? undefined : obstacleTo(name, cwd, scratch);
  if (obstacle && stdout) writeFileSync(stdout, "");
  if (obstacle) return { code: null, signal: null, obstacle };
  const started = { argv: [executable ?? resolve(cwd, name), ...args], cwd, variables: variablesFor(job, how) };
  return isolation ? inNamespace(started, how, isolation) : directly(started, how);
}

interface Process {
  argv: string[];
  cwd: string;
  /** Beyond the host's own. */
  variables: Record<string, string>;
}

async function directly(
  { argv: [program, ...args], cwd, variables }: Process,
  { stdin, stdout, onPrint }: Launch,
): Promise<Exit> {
  const files = [stdin ? openSync(stdin, "r") : undefined, stdout ? openSync(stdout, "w") : undefined];
  try {
    const child = spawn(program, args, {
      cwd,
      env: { ...environment, ...variables },
      stdio: [files[0] ?? "ignore", files[1] ?? "pipe", "pipe"],
      windowsHide: true,
    });
    child.stdout?.setEncoding("utf8").on("data", (text) => onPrint(text, "stdout"));
    child.stderr?.setEncoding("utf8").on("data", (text) => onPrint(text, "stderr"));
    const [code, signal] = await once(child, "close");
    return { code, signal };
  } catch (error) {
    return { code: null, signal: null, obstacle: (error as NodeJS.ErrnoException).code };
  } finally {
    for (const file of files) if (file !== undefined) closeSync(file);
  }
}

/** Its pipes end only when all that it has started in the background have too. */
async function inNamespace(
  { argv, cwd, variables }: Process,
  { stdin, stdout, isWatched, onPrint }: Launch,
  isolation: Isolation,
): Promise<Exit> {
  const pipes = (stdout ? (["stderr"] as const) : (["stdout", "stderr"] as const)).map((stream) => {
    const fd = openSync(isolation.pipeFor(stream), constants.O_RDONLY | constants.O_NONBLOCK);
    return new Socket({ fd, writable: false }).setEncoding("utf8").on("data", (text) => onPrint(String(text), stream));
  });
  const ended = Promise.all(pipes.map((pipe) => once(pipe, "close")));
  const settings = Object.entries(variables).map(([name, value]) => `${name}=${shellWord(value)}`);
  const files = [isolation.pipeFor("stderr"), stdout ?? isolation.pipeFor("stdout"), stdin ?? "/dev/null"].map(
    shellWord,
  );
  const start = `cd ${shellWord(cwd)} && export ${settings.join(" ")} && exec ${argv.map(shellWord).join(" ")}`;
  const status = await isolation.run(`(exec 2> ${files[0]} > ${files[1]} < ${files[2]}; ${start})`, isWatched);
  if (status === undefined) for (const pipe of pipes) pipe.destroy();
  await ended;
  const number = (status ?? KILLED + system.signals.SIGKILL) - KILLED;
  const [signal] = Object.entries(system.signals).find(([, value]) => value === number) ?? [];
  return signal ? { code: null, signal } : { code: status as number, signal: null };
}

/** For a program that is not on the PATH, and so must be one of the task's own files. */
function obstacleTo(name: string, cwd: string, scratch: Scratch): string | undefined {
  if (!/[/\\]/.test(name)) return "ENOENT";
  const [absolute, inCopy] = [resolve(cwd, name), scratch.copyPath(resolve(cwd, name))];
  try {
    accessSync(inCopy === undefined ? absolute : scratch.path(inCopy), constants.X_OK);
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

function variablesFor({ assignment }: Job, { scratch, isolation, variables }: Launch): Record<string, string> {
  const { temporary, seenRoot } = scratch;
  return {
    ...renvVariables(scratch.root, assignment.folder),
    ...variables,
    // uv would install the copy of the project into the true environment.
    ...(!isolation && assignment.packageFolders.length > 0 && { UV_NO_SYNC: "1" }),
    RECOUNT_COPY: seenRoot,
    TMPDIR: temporary,
    TMP: temporary,
    TEMP: temporary,
  };
}

/** renv finds its library from the project's true folder, which may lie above the one where the command starts. */
function renvVariables(root: string, folder: string): Record<string, string> {
  const project = [...ancestors(folder), ""].find((above) => {
    const profile = resolve(root, above, ".Rprofile");
    return existsSync(profile) && /^[^#\n]*renv\/activate\.R/m.test(readFileSync(profile, "utf8"));
  });
  if (project === undefined) return {};
  const hasOwnProfile = existsSync(resolve(root, folder, ".Rprofile"));
  return {
    RENV_PROJECT: resolve(root, project),
    // Its remarks would go to stdout, among a command's JSON.
    RENV_CONFIG_STARTUP_QUIET: "TRUE",
    RENV_CONFIG_SYNCHRONIZED_CHECK: "FALSE",
    ...(!hasOwnProfile && { R_PROFILE_USER: resolve(root, project, "renv/activate.R") }),
  };
}
