// The code that a command ran, and what its text tells that no tracer can.
import { homedir } from "node:os";
import { dirname, posix, resolve } from "node:path";
import { isCode, isTraced, isTracedProgram, literalsIn, readCode, withoutComments } from "../../code.ts";
import type { Command, Job, TraceLine } from "../../job.ts";
import { isBelow } from "../../system-paths.ts";
import type { Scratch } from "./scratch.ts";

const LEAVES_PROJECT = /^(~\/|\$\{?HOME\}?\/|\/|\.\.\/|[A-Za-z]:[/\\])[^\n]*[^/\s]/;
const HOME = /^(~|\$\{?HOME\}?)/;
const FILLED_IN = /[*?${%].*/;
const BETWEEN_WORDS = /[\s"'=;<>|&(),`]+/;
/** An exit code, all arguments, the last pattern of a case, and a product. */
const NO_WILDCARDS = /\$[?*]|\*\)|\$\(\(.*\)\)/g;
const LISTS = /\b(ls|find|dir|wildcard)\b|readdir|glob/;

export interface Code {
  traced: string;
  untraced: string;
}

/** The code in the files that it read, and in the command itself. */
export function codeOf({ command, assignment }: Job, files: Job["files"]): Code {
  const { argv, page } = command as Command;
  const isRun = (path: string): boolean =>
    posix.extname(path) === "" && argv.slice(0, 2).some((word) => posix.join(assignment.folder, word) === path);
  const isShell = /^(\.|(ba|da|k|z)?sh$)/.test(argv[0]);
  const scripts = files.filter(({ path }) => isCode(path) || (isShell && isRun(path)));
  const texts = (wanted: boolean): string[] => [
    ...scripts.filter(({ path }) => isTraced(path) === wanted).map(({ path, source }) => readCode(path, source)),
    ...(isTracedProgram(argv[0]) === wanted ? argv.slice(1).filter((word) => /[\s(]/.test(word)) : []),
    ...(page && wanted ? Object.values(page.cells).flatMap(({ lines }) => lines) : []),
  ];
  return { traced: withoutComments(texts(true).join("\n")), untraced: withoutComments(texts(false).join("\n")) };
}

/** Whether untraced code may list some folder, and whether that may be the one where it stands. */
export function listingsIn({ untraced }: Code): { mayList: boolean; mayListHere: boolean } {
  const code = untraced.replace(NO_WILDCARDS, "");
  const lists = LISTS.test(code);
  return { mayList: lists || /[*?]/.test(code), mayListHere: lists || /(^|[\s"'=])(\.\/)?[^\s/"']*[*?]/.test(code) };
}

/** A reader written in C, such as HDF5's, and any other language may open files unseen, so the paths in the code count. */
export function mentions({ traced, untraced }: Code, cwd: string, scratch: Scratch): TraceLine[] {
  const files = outsidePaths(literalsIn(traced), cwd, scratch).filter((path) => /\.\w+$/.test(path));
  const places = outsidePaths(spelledIn(untraced), cwd, scratch).map(knownPartOf);
  return [...linesOf("mention", files), ...linesOf("place", places)];
}

/** From a folder outside the project, code may put together the path of anything below it. */
export function foldersMentioned({ traced, untraced }: Code, cwd: string, scratch: Scratch): TraceLine[] {
  const paths = outsidePaths([...literalsIn(traced), ...spelledIn(untraced)], cwd, scratch).map(knownPartOf);
  return linesOf("within", paths);
}

function spelledIn(untraced: string): string[] {
  return [...literalsIn(untraced), ...untraced.split(BETWEEN_WORDS)];
}

function outsidePaths(spelled: string[], cwd: string, scratch: Scratch): string[] {
  return spelled
    .filter((text) => LEAVES_PROJECT.test(text))
    .map((text) => text.replace(HOME, homedir))
    .map((text) => resolve(cwd, text))
    .filter((path) => scratch.copyPath(path) === undefined && !isBelow(path, scratch.root));
}

/** Of /data/wave$i.csv, /data/{wave}.csv or /data/*.csv, only the folder is known. */
function knownPartOf(path: string): string {
  return FILLED_IN.test(path) ? dirname(path.replace(FILLED_IN, "x")) : path;
}

function linesOf(kind: string, paths: string[]): TraceLine[] {
  return [...new Set(paths)].map((path) => [kind, path]);
}
