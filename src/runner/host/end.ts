import { spawnSync } from "node:child_process";
import { removeFolder } from "../../core/folder.ts";

/**
 * Ends a host with all that its commands have started, and removes its copies of the data.
 * The pool and the host each call it, since either may be killed before the other.
 */
export function endHost(pid: number, temporaryFolder: string): void {
  const isSelf = pid === process.pid;
  if (isSelf) removeQuietly(temporaryFolder);
  if (process.platform === "win32") spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
  else killGroup(pid);
  removeQuietly(temporaryFolder);
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, "SIGKILL");
  } catch {
    // The whole group has ended already.
  }
}

function removeQuietly(folder: string): void {
  try {
    removeFolder(folder);
  } catch {
    // A command that is still writing there must not keep itself from being ended.
  }
}
