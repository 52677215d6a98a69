import { mkdirSync } from "node:fs";
import { basename, posix } from "node:path";
import { UserError } from "../../../core/errors.ts";
import type { Blobs } from "../../cache/blobs.ts";
import type { Command, Job, Success } from "../../job.ts";
import type { Log } from "../log.ts";
import { readTrace } from "../tracers/trace.ts";
import { explainExit } from "./explain-exit.ts";
import { launch } from "./launch.ts";
import { collectOutputs, readValue } from "./outputs.ts";
import { Scratch } from "./scratch.ts";
import { writeStandardInput } from "./standard-input.ts";

/** Runs a command in a scratch folder of its own below `temporaryFolder`. A failure is a UserError. */
export async function runCommand(job: Job, temporaryFolder: string, blobs: Blobs, log: Log): Promise<Success> {
  const { root, folder, needs } = job.assignment;
  const { argv, executable, outputs, stdout } = job.command as Command;
  const scratch = new Scratch(temporaryFolder, root);
  try {
    await stage(job, scratch);
    const paths = [...job.files, ...(outputs ?? [])].map(({ path }) => path);
    const takesJson = !outputs || Object.keys(needs).length > 0;
    // What a script prints is its log, unless it names a file for that. Any other command prints its value.
    const stdoutFile = outputs ? stdout && scratch.path(stdout) : scratch.ownFile("stdout");
    const began = Date.now();
    const exit = await launch(scratch, {
      argv,
      executable,
      folder,
      paths,
      stdin: takesJson ? writeStandardInput(job, scratch.ownFile("stdin"), blobs) : undefined,
      stdout: stdoutFile,
      onPrint: (text, stream) => log.write(text, stream),
    });
    const lines = readTrace(scratch);
    if (exit.code !== 0) throw new UserError(explainExit(exit, log.tail(), argv, paths));
    const ran = (name: string): boolean => lines.some(([kind, target]) => kind === "interpreter" && target === name);
    if (/^python[\d.]*(\.exe)?$/.test(basename(argv[0])) && !ran("Python")) {
      const cause = "Python did not report what it loaded, so its result could go stale.";
      throw new UserError({ cause, remedy: "Use Python 3.8 or later, without the options -I, -E and -S." });
    }
    return {
      value: outputs ? undefined : readValue(scratch.ownFile("stdout"), ran("R"), blobs),
      ...collectOutputs(job, scratch, blobs),
      period: [began, Date.now()],
      trace: lines.length > 0 ? { began, lines } : undefined,
    };
  } finally {
    scratch.remove();
  }
}

async function stage({ assignment, files, command }: Job, scratch: Scratch): Promise<void> {
  const { outputs = [], emptyFolders } = command as Command;
  const parents = outputs.map(({ path, written }) => (written.endsWith("/") ? path : posix.dirname(path)));
  for (const folder of [assignment.folder, ...emptyFolders, ...parents])
    mkdirSync(scratch.path(folder), { recursive: true });
  for (const file of files) await scratch.copyIn(file);
  for (const path of assignment.packageFolders) scratch.link(path);
}
