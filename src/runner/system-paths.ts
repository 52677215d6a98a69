// Which absolute paths belong to the system, and so are no part of an analysis.
import { realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { sep } from "node:path";
import { statOf } from "../core/files.ts";

/** Linux keeps people's own files here too: on a disk in memory, a removable one, or a mounted share. */
const MOUNTED = /^\/(dev\/shm|run\/(media|mnt|desktop\/mnt|user\/\d+\/gvfs))\/./;
const DEVICES = /^\/(dev|proc|sys)(\/|$)/;
const SETTINGS = /^\/(run|etc|var\/cache|usr\/share\/(\w+\/)?fonts)\//;
/** Any other cache may hold data, such as a download. */
const CACHES = /[/\\](\.matplotlib|\.ipython|jupyter.runtime|(\.?cache|Caches).(matplotlib|font\w+|pip|uv))([/\\]|$)/;
const INSTALLED =
  /^\/(usr|opt|lib\w*|Library|System)\/|[/\\](\.[^./\\]|(lib|Windows|Program Files)[/\\])|\.([ot]t[fc]|afm|pfb)$/;
const KEPT_BY_PROGRAMS = /[/\\](\.[^./\\]|(Library|AppData|__pycache__)([/\\]|$))/;

/** Of absolute paths. A folder counts as below itself. */
export function isBelow(path: string, folder: string): boolean {
  return (path + sep).startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

export function temporaryFolders(): string[] {
  return [tmpdir(), "/tmp"].filter(statOf).flatMap((folder) => [folder, realpathSync(folder)]);
}

/** A device has no bytes to copy or hash. */
export function isDevice(path: string): boolean {
  return DEVICES.test(path) && !MOUNTED.test(path);
}

/** Whether the path describes the machine, or lies in a program's own cache. */
export function isIncidental(path: string): boolean {
  return isDevice(path) || CACHES.test(path) || (SETTINGS.test(path) && !MOUNTED.test(path));
}

/** Whether the file is a program's, a font or a setting, and so may differ on another machine that has the same data. */
export function isOfMachine(path: string): boolean {
  return INSTALLED.test(path);
}

/** Whether programs write there as a matter of course, as to a hidden folder or a cache. */
export function isKeptByPrograms(path: string): boolean {
  return (
    DEVICES.test(path) ||
    isIncidental(path) ||
    KEPT_BY_PROGRAMS.test(path) ||
    programsFolders().some((folder) => path.startsWith(`${folder}/`))
  );
}

/** Where the user has told programs to keep their caches and settings. */
export function programsFolders(): string[] {
  return ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].flatMap((name) => process.env[name] || []);
}
