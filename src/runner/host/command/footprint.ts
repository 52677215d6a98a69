// Puts together what a command touched: from the scratch folder, from its tracers and strace, and from the text of its code.
import { join, posix, resolve } from "node:path";
import { isAboveRoot, isWithin } from "../../../config/path-pattern.ts";
import { isFile, projectPath } from "../../../core/files.ts";
import { placeOf } from "../../cache/manifest.ts";
import { isTracedProgram, literalsIn, mayGoOnWithoutAFile, mayReadTimes, wordsIn } from "../../code.ts";
import type { Command, Footprint, Job, TraceLine } from "../../job.ts";
import { isPlainTool } from "../../programs.ts";
import { isBelow } from "../../system-paths.ts";
import type { Traced } from "../tracers/trace.ts";
import type { Scratch } from "./scratch.ts";
import type { Stage } from "./stage.ts";
import type { Survey } from "./survey.ts";
import { type Code, codeOf, foldersMentioned, listingsIn, mentions } from "./task-code.ts";
import { lockFilesFor, wordsToldTo } from "./unwatched.ts";

const NAME_OF_A_PACKAGE = /^[A-Za-z][\w.]+$/;
/** The kinds whose target is a name, and not a path. */
const NAMED = ["interpreter", "version", "program"];

export interface Evidence {
  scratch: Scratch;
  stage: Stage;
  survey: Survey;
  trace: Traced[];
  calls?: Traced[];
  /** The paths that its messages call missing, as they spell them. */
  missing: string[];
  keepsAccessTimes: boolean;
  began: number;
}

export function footprintOf(job: Job, evidence: Evidence): { footprint: Footprint; code: Code } {
  const { scratch, stage, survey, trace, calls, missing, keepsAccessTimes, began } = evidence;
  const { inside, outside } = sortOut(job, scratch, trace);
  const watched = sortOut(job, scratch, calls ?? []);
  const traced = (...kinds: string[]): string[] => inside.flatMap(([kind, path]) => (kinds.includes(kind) ? path : []));
  const accessed = new Set([...(keepsAccessTimes ? survey.read : []), ...traced("read")]);
  const files = job.files.filter((file) => accessed.has(placeOf(file)) || accessed.has(file.path));
  const standIns = job.command?.standIns?.filter((path) => accessed.has(path)) ?? [];
  const code = codeOf(job, keepsAccessTimes ? files : job.files);
  // R and Python report their own reads of a stand-in.
  const given = [
    ...job.files.map(({ path }) => path),
    ...((code.untraced || inside.length === 0) && job.command?.standIns ? job.command.standIns : []),
  ];
  const unseen = keepsAccessTimes ? stage.shown.map(({ path }) => path) : given;

  // Python lists a script's folder to find its imports, which are files that it then reads.
  const { mayList, mayListHere } = listingsIn(code);
  const searched = mayListHere ? [] : traced("search");
  const accessedFolders = keepsAccessTimes ? survey.listed : mayList ? [...stage.folders] : [];
  const cwd = resolve(scratch.seenRoot, job.assignment.folder);
  const named = missing.flatMap((path) => scratch.copyPath(resolve(cwd, path)) ?? []);
  const modules = traced("shadow").filter((path) => !path.endsWith(".py"));
  const deep = inside.flatMap(([kind, path, depth]) => (kind === "list" && depth === "deep" ? path : []));
  const madeFolders = survey.folders.filter((folder) => !stage.folders.has(folder));
  const [program] = (job.command as Command).argv;
  const isUnwatched = !calls && !isPlainTool(program);
  const seeksUnseen = isUnwatched && (!isTracedProgram(program) || (keepsAccessTimes && code.untraced !== ""));
  const lockFiles = isUnwatched ? lockFilesFor(job, trace) : [];
  const footprint: Footprint = {
    began,
    read: [...files.map(({ path }) => path), ...standIns],
    perhapsRead: [...unseen, ...lockFiles],
    // Python gives made-up names to code that it generates.
    ran: distinct(traced("ran")).filter((path) => isFile(resolve(scratch.root, path))),
    sought: distinct([
      ...traced("read", "test", "look", "shadow", "search"),
      ...[...traced("write"), ...named].map((path) => posix.dirname(path)).filter((folder) => folder !== "."),
      ...named,
      ...watched.inside.map(([, path]) => path),
      ...lockFiles,
    ]),
    tested: distinct(traced("test")),
    listed: distinct([
      ...accessedFolders.filter((folder) => !searched.includes(folder)),
      ...traced("list"),
      // A shell leaves a pattern as it is if nothing matches.
      ...named.filter((path) => /[*?]/.test(path)).map((path) => path.replace(/\/?[^/]*[*?].*/, "")),
    ]),
    listedDeeply: distinct([...deep, ...modules]),
    written: [...survey.files, ...survey.links, ...madeFolders].filter((path) => !isAboveRoot(path)),
    removed: survey.removed,
    words: mayGoOnWithoutAFile(code.untraced) || mayList ? wordsIn(`${code.untraced} ${job.assignment.folder}`) : [],
    wordsTold: seeksUnseen ? wordsToldTo(job, keepsAccessTimes ? files : job.files, code.untraced) : [],
    mayReadTimes: mayReadTimes(code.traced + code.untraced),
    outside: [
      ...withLibraries(outside, code.traced),
      ...mentions(code, cwd, scratch),
      ...(isUnwatched ? foldersMentioned(code, cwd, scratch) : []),
      // Every path leads through the folders above the project, wherever that lies.
      ...watched.outside.filter(([kind, path]) => kind === "listed" || !isBelow(scratch.root, path)),
    ],
  };
  return { footprint, code };
}

/** A folder above the project is no part of its copy. */
function distinct(paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => !isAboveRoot(path));
}

/** Parts the lines about the copy, with paths from the root, from those about true places outside it. */
function sortOut(
  { assignment }: Job,
  scratch: Scratch,
  trace: Traced[],
): { inside: TraceLine[]; outside: TraceLine[] } {
  const [inside, outside]: TraceLine[][] = [[], []];
  for (const [kind, target, detail] of trace) {
    const absolute = resolve(target);
    const path = scratch.copyPath(absolute);
    const isInstalled = kind === "package" || assignment.packageFolders.some((folder) => isWithin(path ?? "", folder));
    if (NAMED.includes(kind)) outside.push([kind, target, detail]);
    else if (kind === "crashed" || kind === "exited") continue;
    else if (path !== undefined && !isInstalled) inside.push([kind, path, detail]);
    else if (path !== undefined) outside.push([kind, resolve(scratch.root, path), detail]);
    else if (kind === "ran") inside.push([kind, projectPath(scratch.root, absolute)]);
    else if (!isBelow(absolute, scratch.folder)) outside.push([kind, absolute, detail]);
  }
  return { inside, outside };
}

/** Code that lists R's packages asks about those that it names, and another may be installed freely. */
function withLibraries(lines: TraceLine[], code: string): TraceLine[] {
  const names = (): string[] => literalsIn(code).filter((text) => NAME_OF_A_PACKAGE.test(text));
  return lines.flatMap((line): TraceLine[] =>
    line[0] === "library" ? names().map((name) => ["shadow", join(line[1], name), `R package ${name}`]) : [line],
  );
}
