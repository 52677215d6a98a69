import { posix } from "node:path";
import picomatch from "picomatch";
import { isOutside } from "../core/files.ts";

const GLOB = /[*?[{]/;

/** A file, a folder or a glob, from the project's root. */
export interface PathPattern {
  /** The part that has no wildcard. */
  base: string;
  /** Whether it can match below the folders in `base`. */
  isDeep: boolean;
  matches(path: string): boolean;
}

export function looksLikeGlob(path: string): boolean {
  return GLOB.test(path);
}

/** The folder "" is the project's root. */
export function isWithin(path: string, folder: string): boolean {
  return folder === "" ? !isOutside(path) : path === folder || path.startsWith(`${folder}/`);
}

/** Whether the path is a folder that holds the whole project. */
export function isAboveRoot(path: string): boolean {
  return /^\.\.(\/\.\.)*$/.test(path);
}

/** The path itself, and then each folder above it but the root. */
export function ancestors(path: string): string[] {
  const parts = path.split("/");
  return parts.map((_, up) => parts.slice(0, parts.length - up).join("/"));
}

/** Each folder that holds it, the nearest first and the root last. */
export function foldersOf(file: string): string[] {
  return [...ancestors(file).slice(1), ""];
}

export function literalPattern(path: string): PathPattern {
  return { base: path, isDeep: true, matches: (other) => isWithin(other, path) };
}

export function globPattern(path: string): PathPattern {
  const parts = path.split("/");
  const fixed = parts.findIndex(looksLikeGlob);
  const [base, glob] = [parts.slice(0, fixed).join("/"), parts.slice(fixed).join("/")];
  // Round brackets are common in the names of files, and stand for themselves.
  const test = picomatch(glob.replace(/[()]/g, "\\$&"));
  return {
    base,
    isDeep: /\/|\*\*/.test(glob),
    matches: (other) => isWithin(other, base) && test(base ? other.slice(base.length + 1) : other),
  };
}

export function folderOf(path: string): string {
  return posix.dirname(path).replace(/^\.$/, "");
}

/** A path from the root, as it is from that folder. The folder itself is "". */
export function pathFrom(folder: string, path: string): string {
  return posix.relative(`/${folder}`, `/${path}`);
}
