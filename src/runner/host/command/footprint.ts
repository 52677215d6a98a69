// Puts together what a command touched: from the scratch folder, from its tracers, and from the text of its code.
import { homedir } from "node:os";
import { basename, dirname, join, posix, resolve } from "node:path";
import { isAboveRoot, isWithin } from "../../../config/path-pattern.ts";
import { projectPath } from "../../../core/files.ts";
import { placeOf } from "../../cache/manifest.ts";
import {
  isCode,
  isTraced,
  literalsIn,
  mayGoOnWithoutAFile,
  mayReadTimes,
  readCode,
  withoutComments,
  wordsIn,
} from "../../code.ts";
import type { Command, Footprint, Job, TraceLine } from "../../job.ts";
import type { Traced } from "../tracers/trace.ts";
import { isBelow, type Scratch } from "./scratch.ts";
import type { Stage } from "./stage.ts";
import type { Survey } from "./survey.ts";

const TRACED_PROGRAM = /^(python[\d.]*|Rscript|R)(\.exe)?$/;
const LEAVES_PROJECT = /^(~\/|\$\{?HOME\}?\/|\/|\.\.\/|[A-Za-z]:[/\\])[^\n]*[^/\s]/;
const BETWEEN_WORDS = /[\s"'=;<>|&(),`]+/;
const LISTS_FOLDERS = /[*?]|\b(ls|find|dir|wildcard)\b|readdir|glob/;
const NAME_OF_A_PACKAGE = /^[A-Za-z][\w.]+$/;
/** The kinds whose target is a name, and not a path. */
const NAMED = ["interpreter", "version", "program"];

export interface Evidence {
  scratch: Scratch;
  stage: Stage;
  survey: Survey;
  trace: Traced[];
  /** The paths that its messages call missing, as they spell them. */
  missing: string[];
  keepsAccessTimes: boolean;
  began: number;
}

export function footprintOf(job: Job, evidence: Evidence): Footprint {
  const { scratch, stage, survey, missing, keepsAccessTimes, began } = evidence;
  const { inside, outside } = sortOut(job, evidence);
  const traced = (...kinds: string[]): string[] => inside.flatMap(([kind, path]) => (kinds.includes(kind) ? path : []));
  const accessed = new Set([...(keepsAccessTimes ? survey.read : []), ...traced("read")]);
  const files = job.files.filter((file) => accessed.has(placeOf(file)) || accessed.has(file.path));
  const standIns = job.command?.standIns?.filter((path) => accessed.has(path)) ?? [];
  const unseen = keepsAccessTimes ? stage.shown.map(({ path }) => path) : [...stage.stamps.keys()];
  const code = codeOf(job, keepsAccessTimes ? files : job.files);

  // Python lists a script's folder to find its imports, which are files that it then reads.
  const mayList = LISTS_FOLDERS.test(code.untraced);
  const searched = mayList ? [] : traced("search");
  const accessedFolders = keepsAccessTimes ? survey.listed : mayList ? [...stage.folders] : [];
  const cwd = resolve(scratch.seenRoot, job.assignment.folder);
  const named = missing.flatMap((path) => scratch.copyPath(resolve(cwd, path)) ?? []);
  const modules = traced("shadow").filter((path) => !path.endsWith(".py"));
  const deep = inside.flatMap(([kind, path, depth]) => (kind === "list" && depth === "deep" ? path : []));
  const madeFolders = survey.folders.filter((folder) => !stage.folders.has(folder));
  return {
    began,
    read: [...files.map(({ path }) => path), ...standIns],
    perhapsRead: unseen,
    ran: distinct(traced("ran")),
    sought: distinct([
      ...traced("read", "test", "look", "shadow", "search"),
      ...[...traced("write"), ...named].map((path) => posix.dirname(path)).filter((folder) => folder !== "."),
      ...named,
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
    mayReadTimes: mayReadTimes(code.traced + code.untraced),
    outside: [...withLibraries(outside, code.traced), ...mentions(code, cwd, scratch)],
  };
}

/** A folder above the project is no part of its copy. */
function distinct(paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => !isAboveRoot(path));
}

/** Parts the lines about the copy, with paths from the root, from those about true places outside it. */
function sortOut({ assignment }: Job, { scratch, trace }: Evidence): { inside: TraceLine[]; outside: TraceLine[] } {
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

interface Code {
  traced: string;
  untraced: string;
}

/** The code in the files that it read, and in the command itself. */
function codeOf({ command, assignment }: Job, files: Job["files"]): Code {
  const { argv } = command as Command;
  const isRun = (path: string): boolean =>
    posix.extname(path) === "" && argv.slice(0, 2).some((word) => posix.join(assignment.folder, word) === path);
  const isShell = /^(\.|(ba|da|k|z)?sh$)/.test(argv[0]);
  const scripts = files.filter(({ path }) => isCode(path) || (isShell && isRun(path)));
  const texts = (wanted: boolean): string[] => [
    ...scripts.filter(({ path }) => isTraced(path) === wanted).map(({ path, source }) => readCode(path, source)),
    ...(TRACED_PROGRAM.test(basename(argv[0])) === wanted ? argv.slice(1).filter((word) => /[\s(]/.test(word)) : []),
  ];
  return { traced: withoutComments(texts(true).join("\n")), untraced: withoutComments(texts(false).join("\n")) };
}

/** Code that lists R's packages asks about those that it names, and another may be installed freely. */
function withLibraries(lines: TraceLine[], code: string): TraceLine[] {
  const names = (): string[] => literalsIn(code).filter((text) => NAME_OF_A_PACKAGE.test(text));
  return lines.flatMap((line): TraceLine[] =>
    line[0] === "library" ? names().map((name) => ["shadow", join(line[1], name), `R package ${name}`]) : [line],
  );
}

/** A reader written in C, such as HDF5's, and any other language open files unseen, so the paths in the code count. */
function mentions({ traced, untraced }: Code, cwd: string, scratch: Scratch): TraceLine[] {
  const located = (spelled: string[]): string[] =>
    spelled
      .filter((text) => LEAVES_PROJECT.test(text))
      .map((text) =>
        resolve(
          cwd,
          text.replace(/^(~|\$\{?HOME\}?)/, () => homedir()),
        ),
      )
      .filter((path) => scratch.copyPath(path) === undefined && !isBelow(path, scratch.root));
  const files = located(literalsIn(traced)).filter((path) => /\.\w+$/.test(path));
  // Of /data/wave$i.csv or /data/*.csv, only the folder is known.
  const places = located([...literalsIn(untraced), ...untraced.split(BETWEEN_WORDS)]).map((path) =>
    /[*?$]/.test(path) ? dirname(path.replace(/[*?$].*/, "x")) : path,
  );
  return [...new Set(files)]
    .map((path): TraceLine => ["mention", path])
    .concat([...new Set(places)].map((path) => ["place", path]));
}
