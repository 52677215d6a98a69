// Which absolute paths belong to the system, and so are no part of an analysis.

/** Linux keeps people's own files here too: on a disk in memory, a removable one, or a mounted share. */
const MOUNTED = /^\/(dev\/shm|run\/(media|mnt|desktop\/mnt|user\/\d+\/gvfs))\/./;
const DEVICES = /^\/(dev|proc|sys)(\/|$)/;
const SETTINGS = /^\/(run|etc|var\/cache|usr\/share\/(\w+\/)?fonts)\//;
const CACHES = /[/\\](\.cache|Library\/Caches|\.matplotlib)[/\\]/;
const INSTALLED =
  /^\/(usr|opt|lib\w*|Library|System)\/|[/\\](\.[^./\\]|(lib|Windows|Program Files)[/\\])|\.([ot]t[fc]|afm|pfb)$/;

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
