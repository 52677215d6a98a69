import { readFileSync } from "node:fs";
import { distFile } from "./files.ts";

/** Differs for any other build of recount. */
export function ownFingerprint(): string {
  return readFileSync(distFile("fingerprint"), "utf8");
}
