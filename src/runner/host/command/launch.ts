import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { isAbsolute, join, resolve, sep } from "node:path";
import { ancestors, isAboveRoot } from "../../../config/path-pattern.ts";
import { UserError } from "../../../core/errors.ts";
import { projectPath } from "../../../core/files.ts";
import { hostEnvironment } from "../../environment.ts";
import type { Stream } from "../log.ts";
import { tracingVariables } from "../tracers/trace.ts";
import type { Scratch } from "./scratch.ts";

export interface Launch {
  argv: string[];
  executable?: string;
  folder: string;
  /** The files that the scratch folder holds, and the outputs that it will. */
  paths: string[];
  /** Files to stand for the two streams. */
  stdin?: string;
  stdout?: string;
  onPrint(text: string, stream: Stream): void;
}

export interface Exit {
  code: number | null;
  signal: string | null;
}

const environment = hostEnvironment();

/** Runs a program to its end in a scratch folder, with no shell. Only a failure to start throws. */
export async function launch(
  scratch: Scratch,
  { argv, executable, folder, paths, stdin, stdout, onPrint }: Launch,
): Promise<Exit> {
  const [program, ...args] = argv.map((argument) => intoScratch(argument, paths, scratch));
  const cwd = scratch.path(folder);
  const temporary = scratch.ownFile("tmp");
  const env = {
    ...environment,
    ...renvVariables(scratch.root, folder),
    ...tracingVariables(scratch),
    TMPDIR: temporary,
    TMP: temporary,
    TEMP: temporary,
  };
  const files = [stdin ? openSync(stdin, "r") : undefined, stdout ? openSync(stdout, "w") : undefined];
  try {
    const child = spawn(executable ?? (/[/\\]/.test(program) ? resolve(cwd, program) : program), args, {
      cwd,
      env,
      stdio: [files[0] ?? "ignore", files[1] ?? "pipe", "pipe"],
      windowsHide: true,
    });
    const tidy = (text: string): string => text.replaceAll(cwd + sep, "").replaceAll(scratch.path(""), ".");
    child.stdout?.setEncoding("utf8").on("data", (text) => onPrint(tidy(text), "stdout"));
    child.stderr?.setEncoding("utf8").on("data", (text) => onPrint(tidy(text), "stderr"));
    const [code, signal] = await once(child, "close");
    return { code, signal };
  } catch (error) {
    const cause = `The program "${argv[0]}" could not start (${(error as NodeJS.ErrnoException).code}).`;
    const remedy = /\.(bat|cmd)$/i.test(executable ?? program)
      ? "Windows starts a batch file only through its shell: begin the command with cmd, /c."
      : "Install it, and check that it is on the PATH and executable.";
    throw new UserError({ cause, remedy });
  } finally {
    for (const file of files) if (file !== undefined) closeSync(file);
  }
}

/** An absolute path to one of the task's files or outputs must lead to the copy. */
function intoScratch(argument: string, paths: string[], scratch: Scratch): string {
  const [, option = "", value] = /^(-[^=]*=)?(.*)$/s.exec(argument) as RegExpExecArray;
  if (!isAbsolute(value)) return argument;
  const path = projectPath(scratch.root, value);
  const isOurs = path === "" || (!isAboveRoot(path) && paths.some((file) => ancestors(file).includes(path)));
  return isOurs ? option + scratch.path(path) : argument;
}

/** renv finds its library from the project's true folder, which may lie above the one where the command starts. */
function renvVariables(root: string, folder: string): Record<string, string> {
  const project = [...ancestors(folder), ""].find((above) => {
    const profile = resolve(root, above, ".Rprofile");
    return existsSync(profile) && /^[^#\n]*renv\/activate\.R/m.test(readFileSync(profile, "utf8"));
  });
  if (project === undefined) return {};
  return {
    RENV_PROJECT: resolve(root, project),
    // Its remarks would go to stdout, among a command's JSON.
    RENV_CONFIG_STARTUP_QUIET: "TRUE",
    RENV_CONFIG_SYNCHRONIZED_CHECK: "FALSE",
    ...(!existsSync(resolve(root, folder, ".Rprofile")) && { R_PROFILE_USER: join(root, project, "renv/activate.R") }),
  };
}
