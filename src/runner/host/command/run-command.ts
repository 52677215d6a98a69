import { statfsSync, statSync } from "node:fs";
import { resolve, sep } from "node:path";
import { describeFailure, type Problem, UserError } from "../../../core/errors.ts";
import { isFile, isOutside } from "../../../core/files.ts";
import type { Blobs } from "../../cache/blobs.ts";
import type { Command, Footprint, Job, Outcome, Success } from "../../job.ts";
import { isPlainTool } from "../../programs.ts";
import { isKeptByPrograms } from "../../system-paths.ts";
import type { Log } from "../log.ts";
import { takeSystemCalls } from "../tracers/system-calls.ts";
import { installTracers, takeTrace } from "../tracers/trace.ts";
import { keepsAccessTimes } from "./access-times.ts";
import { type Ending, failureOf, findingsOf, untracedPython } from "./failures.ts";
import { footprintOf } from "./footprint.ts";
import { Isolation } from "./isolation.ts";
import { launch } from "./launch.ts";
import { watchOriginals } from "./originals.ts";
import { readValue, Written } from "./outputs.ts";
import { refuseLeftovers, refuseOutsideWrites } from "./outside-writes.ts";
import { PageDriver } from "./page-driver.ts";
import { mentionsOf } from "./path-mentions.ts";
import { printedBy, withPrinted } from "./printed.ts";
import { Remarks } from "./remarks.ts";
import { Scratch } from "./scratch.ts";
import { Stage } from "./stage.ts";
import { writeStandardInput } from "./standard-input.ts";
import { survey } from "./survey.ts";

const ROOM_TO_SPARE = 250_000;

/** Runs a host's commands, one at a time, in a scratch folder. */
export class CommandRunner {
  readonly #scratch: Scratch;
  readonly #variables: Record<string, string>;
  readonly #keepsAccessTimes: boolean;
  #isolation?: Promise<Isolation | undefined>;

  constructor(temporaryFolder: string, root: string) {
    this.#scratch = new Scratch(temporaryFolder, root);
    this.#variables = installTracers(this.#scratch);
    this.#keepsAccessTimes = keepsAccessTimes(temporaryFolder);
  }

  async run(job: Job, blobs: Blobs, log: Log, copiesAll = false): Promise<Outcome> {
    const scratch = this.#scratch;
    this.#isolation ??= Isolation.start(scratch);
    const isolation = await this.#isolation;
    scratch.seenRoot = isolation ? scratch.root : scratch.path("");
    const stage = new Stage(scratch, isolation);
    const driver = job.command?.page && new PageDriver(job.command.page, scratch, blobs);
    try {
      await stage.lay(job, copiesAll);
      const checkOriginals = isolation ? undefined : watchOriginals(job, scratch);
      const began = Date.now();
      const ending = await this.#launch(driver?.prepare(job) ?? job, isolation, blobs, log);
      const period: Success["period"] = [began, Date.now()];
      // A file that is shown where it lies cannot be changed, as a copy can.
      const wantsCopies = ending.remarks.metReadOnly && !copiesAll && stage.shown.some(({ path }) => !isOutside(path));
      if (!wantsCopies) {
        const harm = checkOriginals?.();
        if (harm) return harm;
        const outcome = await this.#conclude(job, stage, ending, period, blobs);
        return driver?.complete(outcome, ending) ?? outcome;
      }
    } finally {
      scratch.clear();
    }
    log.clear();
    return this.run(job, blobs, log, true);
  }

  async #launch(job: Job, isolation: Isolation | undefined, blobs: Blobs, log: Log): Promise<Ending> {
    const scratch = this.#scratch;
    const command = job.command as Command;
    const { outputs, stdout } = command;
    const takesJson = !outputs || Object.keys(job.assignment.needs).length > 0;
    const remarks = new Remarks();
    const cwd = resolve(scratch.seenRoot, job.assignment.folder);
    const isWatched = !isPlainTool(command.argv[0]) && !!(await isolation?.canWatch());
    const exit = await launch(job, {
      scratch,
      isolation,
      isWatched,
      variables: this.#variables,
      stdin: takesJson ? writeStandardInput(job, scratch.ownFile("stdin"), blobs) : undefined,
      // What a script prints is its log, unless it names a file for that. Any other command prints its value.
      stdout: outputs && printedBy(command).length === 0 ? stdout && scratch.path(stdout) : scratch.ownFile("stdout"),
      onPrint(text, stream) {
        log.write(text.replace(mentionsOf(cwd + sep), "").replace(mentionsOf(scratch.seenRoot), "."), stream);
        if (stream === "stderr") remarks.read(text);
      },
    });
    const calls = isWatched ? await takeSystemCalls(scratch) : undefined;
    return { exit, remarks, trace: takeTrace(scratch), calls, tail: log.tail() };
  }

  async #conclude(job: Job, stage: Stage, ending: Ending, period: [number, number], blobs: Blobs): Promise<Outcome> {
    const scratch = this.#scratch;
    const isolation = await this.#isolation;
    const command = job.command as Command;
    const { outputs, stdout = "", isAdopted } = command;
    const { trace, calls, remarks, exit } = ending;
    this.#checkRoom();
    stage.checkShown();
    const surveyed = survey(scratch, stage);
    const found = printedBy(command).length > 0 ? withPrinted(surveyed, stdout, scratch) : surveyed;
    const { footprint, code } = footprintOf(job, {
      scratch,
      stage,
      survey: found,
      trace,
      calls,
      missing: remarks.missingFiles,
      keepsAccessTimes: this.#keepsAccessTimes,
      began: isolation?.began ?? period[0],
    });
    const outsideWrite = await this.#outsideWriteIn(job, footprint, period[0]);
    const written = new Written(job, scratch, stage, found);
    const examined = { ...ending, code };
    const failure = outsideWrite ?? failureOf(job, examined, scratch) ?? untracedPython(job, footprint.read, examined);
    const problem = failure ?? written.missing();
    // Being killed, as for want of memory, says nothing about the script.
    if (problem && (!isAdopted || /KILL|TERM|INT/.test(exit.signal ?? ""))) return { problem, footprint };
    try {
      const findings = problem && (outsideWrite ? [] : findingsOf(job, examined, scratch));
      const isFromR = trace.some(([kind, name]) => kind === "interpreter" && name === "R");
      const warnings = written.warnings();
      return {
        value: outputs ? undefined : readValue(scratch.ownFile("stdout"), isFromR, blobs),
        ...written.keep(blobs),
        failures: problem && (findings?.length ? findings : [problem]),
        warnings: warnings.length > 0 ? warnings : undefined,
        period,
        footprint,
      };
    } catch (error) {
      return { problem: describeFailure(error), footprint };
    }
  }

  /** Whether it wrote outside its copy of the project. The next task gets a namespace without what it left there. */
  async #outsideWriteIn(job: Job, { outside, written }: Footprint, began: number): Promise<Problem | undefined> {
    const isolation = await this.#isolation;
    const ofKind = (wanted: string): string[] => outside.flatMap(([kind, path]) => (kind === wanted ? path : []));
    const above = written.filter(isOutside).map((path) => resolve(this.#scratch.root, path));
    const discarded = isolation?.writtenOutside() ?? [];
    const isChanged = (path: string): boolean => isFile(path) && statSync(path).mtimeMs >= began;
    const landed = isolation
      ? []
      : [...ofKind("write"), ...[...ofKind("place"), ...ofKind("mention")].filter(isChanged)];
    const problem =
      refuseOutsideWrites([...discarded, ...ofKind("refused"), ...above], began, true) ??
      refuseOutsideWrites(landed, began, false);
    if (isolation && !discarded.every(isKeptByPrograms)) {
      await isolation.stop();
      this.#isolation = undefined;
    }
    const read = [...ofKind("read"), ...ofKind("place")];
    const own = new Set([...discarded, ...job.files.map(({ path }) => resolve(this.#scratch.root, path))]);
    return problem ?? (isolation && refuseLeftovers(read.filter((path) => !own.has(path))));
  }

  /** Many programs say nothing when a full disk cuts their output short. */
  #checkRoom(): void {
    const { bavail, bsize } = statfsSync(this.#scratch.folder);
    if (bavail * bsize >= ROOM_TO_SPARE) return;
    const remedy = "Free some space, or set TMPDIR to a larger disk.";
    throw new UserError({ cause: "The temporary disk is full, so what it wrote may be cut short.", remedy });
  }
}
