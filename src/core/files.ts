import {
  accessSync,
  closeSync,
  constants,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { type Place, UserError } from "./errors.ts";
import { hash } from "./hash.ts";
import { watchable } from "./looks.ts";

/** The path of a file in dist/, beside the running code. */
export function distFile(name: string): string {
  return fileURLToPath(new URL(name, import.meta.url));
}

/** The path as messages, keys and pages give it: from the project's root, with forward slashes. */
export function projectPath(root: string, ...parts: string[]): string {
  const absolute = resolve(root, ...parts);
  // `relative` is slow, and a pipeline asks for thousands of paths.
  const path = absolute.startsWith(root + sep) ? absolute.slice(root.length + 1) : relative(root, absolute);
  return sep === "/" ? path : path.replaceAll(sep, "/");
}

/** Of a path as `projectPath` gives it. On Windows one on another drive or on a share stays absolute. */
export function isOutside(path: string): boolean {
  return /^(\.\.(\/|$)|\/|[A-Za-z]:\/)/.test(path);
}

/** Undefined where there is nothing, for whatever reason: an argument may be no path at all. A watch ignores its times. */
export const statOf = watchable(
  "kind",
  (path: string): Stats | undefined => {
    try {
      return statSync(path, { throwIfNoEntry: false });
    } catch {
      return undefined;
    }
  },
  (stats) => (stats?.isFile() ? stats.size : stats?.isDirectory()),
);

export const readBytes = watchable("bytes", (path: string): Buffer => readFileSync(path), hash);

const namesMatching = watchable("names", (folder: string, pattern: string, flags: string): string[] =>
  readdirSync(folder, { withFileTypes: true })
    .map((entry) => entry.name + (entry.isDirectory() ? "/" : ""))
    .filter((name) => new RegExp(pattern, flags).test(name))
    .sort(),
);

/**
 * The wanted names in a folder, sorted. The name of a folder, though not of a link to one, ends in a slash.
 * A watch ignores the others, such as those of the site and the cache that a first build adds.
 */
export function namesIn(folder: string, wanted: RegExp): string[] {
  return namesMatching(folder, wanted.source, wanted.flags);
}

export const realPath = watchable("target", (path: string): string => realpathSync.native(path));

const pathsBelow = watchable("paths", (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: "utf8" }).sort(),
);

export function exists(path: string): boolean {
  return statOf(path) !== undefined;
}

export function isFile(path: string): boolean {
  return statOf(path)?.isFile() ?? false;
}

/** By its name alone. */
export function isPdf(path: string): boolean {
  return /\.pdf$/i.test(path);
}

export function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/** Every file below a folder, sorted, apart from hidden ones such as editors' backups. */
export function listFiles(folder: string): string[] {
  if (!exists(folder)) return [];
  return pathsBelow(folder)
    .map((path) => projectPath(folder, path))
    .filter((path) => !/(^|\/)\./.test(path) && isFile(join(folder, path)))
    .sort();
}

/** Up to `length` bytes of a file, which may be too large to read whole. */
export function readPart(path: string, start: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  const file = openSync(path, "r");
  try {
    return bytes.subarray(0, readSync(file, bytes, 0, length, start));
  } finally {
    closeSync(file);
  }
}

/** Reads a file that the user named at `place`. */
export function readNamedFile(root: string, file: string, place?: Place): Buffer {
  const path = resolve(root, file);
  if (isFile(path)) return readBytes(path);
  throw new UserError(
    exists(path)
      ? { place, cause: `${file} is a folder.`, remedy: "Name the files in it." }
      : {
          place,
          cause: `${file} does not exist.`,
          remedy: "Check the path; it is relative to the file that names it.",
        },
  );
}

export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_STRING_TOO_LONG") {
      const remedy = 'Read it in a script with "outputs", which takes files of any size.';
      throw new UserError({ place: { file }, cause: "The file is longer than 512 MB, the limit for text.", remedy });
    }
    throw new UserError({ place: { file }, cause: "The file is not UTF-8 text.", remedy: "Save it as UTF-8." });
  }
}

/** With every kind of line ending as \n. */
export function readText(root: string, file: string, place?: Place): string {
  return decodeText(readNamedFile(root, file, place), file).replace(/\r\n?/g, "\n");
}

/** Every file below a folder with its bytes, each path after `prefix`. */
export function readFolder(folder: string, prefix: string = ""): [string, Buffer][] {
  return listFiles(folder).map((file) => [prefix + file, readBytes(join(folder, file))]);
}
