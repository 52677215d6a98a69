import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, rmSync } from "node:fs";
import { basename, isAbsolute, join, posix, resolve } from "node:path";
import { ancestors } from "../../../config/path-pattern.ts";
import { UserError } from "../../../core/errors.ts";
import { projectPath } from "../../../core/files.ts";
import type { Blobs } from "../../cache/blobs.ts";
import type { Command, Job, Success } from "../../job.ts";
import type { Log } from "../log.ts";
import { readTrace, tracingVariables } from "../tracers/trace.ts";
import { explainExit } from "./explain-exit.ts";
import { collectOutputs, readValue } from "./outputs.ts";
import { Scratch } from "./scratch.ts";
import { writeStandardInput } from "./standard-input.ts";

/** Runs a command in a scratch folder of its own below `workshop`, with no shell. A failure is a UserError. */
export async function runCommand(job: Job, workshop: string, blobs: Blobs, log: Log): Promise<Success> {
  const { root, folder, packageFolders } = job.assignment;
  const command = job.command as Command;
  const scratch = new Scratch(join(workshop, "task"), root);
  try {
    mkdirSync(scratch.path(folder), { recursive: true });
    for (const file of job.files) await scratch.copyIn(file);
    for (const path of packageFolders) scratch.link(path);
    for (const { path, written } of command.outputs ?? []) {
      mkdirSync(scratch.path(written.endsWith("/") ? path : posix.dirname(path)), { recursive: true });
    }

    const began = Date.now();
    const ending = await start(job, scratch, tracingVariables(join(workshop, "tracers"), scratch), blobs, log);
    const lines = readTrace(scratch);
    if (ending.code !== 0) throw new UserError(explainExit(ending, log.tail(), job));
    const ran = (name: string): boolean => lines.some(([kind, target]) => kind === "interpreter" && target === name);
    if (/^python[\d.]*(\.exe)?$/.test(basename(command.argv[0])) && !ran("Python")) {
      const cause = "Python did not report what it loaded, so its result could go stale.";
      throw new UserError({ cause, remedy: "Use Python 3.8 or later, without the options -I, -E and -S." });
    }
    return {
      value: command.outputs ? undefined : readValue(scratch.ownFile("stdout"), ran("R"), blobs),
      ...collectOutputs(job, scratch, blobs),
      trace: lines.length > 0 ? { began, lines } : undefined,
    };
  } finally {
    rmSync(scratch.top, { recursive: true, force: true, maxRetries: 3 });
  }
}

async function start(
  job: Job,
  scratch: Scratch,
  tracing: Record<string, string>,
  blobs: Blobs,
  log: Log,
): Promise<{ code: number | null; signal: string | null }> {
  const { folder, needs } = job.assignment;
  const { argv, executable, outputs, stdout } = job.command as Command;
  const [program, ...args] = argv.map((argument) => intoScratch(argument, job, scratch));
  const cwd = scratch.path(folder);
  const temporary = scratch.ownFile("tmp");
  const takesJson = !outputs || Object.keys(needs).length > 0;
  const outputFile = stdout ? scratch.path(stdout) : !outputs && scratch.ownFile("stdout");
  const files = [
    takesJson ? openSync(writeStandardInput(job, scratch.ownFile("stdin"), blobs), "r") : undefined,
    outputFile ? openSync(outputFile, "w") : undefined,
  ];
  try {
    const child = spawn(executable ?? (/[/\\]/.test(program) ? resolve(cwd, program) : program), args, {
      cwd,
      env: { ...process.env, ...renvVariables(job), ...tracing, TMPDIR: temporary, TMP: temporary, TEMP: temporary },
      stdio: [files[0] ?? "ignore", files[1] ?? "pipe", "pipe"],
      windowsHide: true,
    });
    const tidy = (text: string): string => text.replaceAll(`${cwd}/`, "").replaceAll(scratch.path(""), ".");
    child.stdout?.setEncoding("utf8").on("data", (text) => log.write(tidy(text), "stdout"));
    child.stderr?.setEncoding("utf8").on("data", (text) => log.write(tidy(text), "stderr"));
    const [code, signal] = await once(child, "close");
    return { code, signal };
  } catch (error) {
    const cause = `The program "${argv[0]}" could not start (${(error as NodeJS.ErrnoException).code}).`;
    throw new UserError({ cause, remedy: "Install it, and check that it is on the PATH and executable." });
  } finally {
    for (const file of files) if (file !== undefined) closeSync(file);
  }
}

/** An absolute path to one of the task's files or outputs must lead to the copy. */
function intoScratch(argument: string, { files, command }: Job, scratch: Scratch): string {
  const [, option = "", value] = /^(-[^=]*=)?(.*)$/s.exec(argument) as RegExpExecArray;
  if (!isAbsolute(value)) return argument;
  const path = projectPath(scratch.root, value);
  const isOurs =
    !/^\.\.(\/\.\.)*$/.test(path) &&
    [...files, ...(command?.outputs ?? [])].some((file) => path === "" || ancestors(file.path).includes(path));
  return isOurs ? option + scratch.path(path) : argument;
}

/** renv finds its library from the project's true folder, which may lie above the one where the command starts. */
function renvVariables({ assignment: { root, folder }, files }: Job): Record<string, string> {
  const activate = files.findLast(({ path }) => /(^|\/)renv\/activate\.R$/.test(path))?.path;
  if (!activate) return {};
  const project = resolve(root, activate, "../..");
  const isActive =
    existsSync(join(project, ".Rprofile")) &&
    readFileSync(join(project, ".Rprofile"), "utf8").match(/^[^#\n]*renv\/activate\.R/m);
  if (!isActive) return {};
  return {
    RENV_PROJECT: project,
    // Its remarks would go to stdout, among a command's JSON.
    RENV_CONFIG_STARTUP_QUIET: "TRUE",
    RENV_CONFIG_SYNCHRONIZED_CHECK: "FALSE",
    ...(!existsSync(resolve(root, folder, ".Rprofile")) && { R_PROFILE_USER: resolve(root, activate) }),
  };
}
