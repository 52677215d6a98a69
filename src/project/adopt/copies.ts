import { readFileSync, statSync } from "node:fs";
import { hashFile } from "../../core/hash.ts";
import { compareFiles } from "../../record/compare-files.ts";

/** Finding where two files differ holds both in memory. */
const LARGEST_COMPARED = 50_000_000;

export interface CopyComparison {
  path: string;
  status: string;
  detail?: string;
}

/** Compares the copy of an output that a package ships with the one that its script has just made. */
export async function compareCopy(path: string, theirs: string, ours: string): Promise<CopyComparison> {
  if ([theirs, ours].some((file) => statSync(file).size > LARGEST_COMPARED)) {
    if (hashFile(theirs) === hashFile(ours)) return { path, status: "identical" };
    return { path, status: "different", detail: "its bytes differ, and it is too large to say where" };
  }
  const { status, detail } = await compareFiles(readFileSync(theirs), readFileSync(ours), path);
  if (status === "not comparable")
    return { path, status: "different", detail: "in how it looks or is stored, which may be only fonts or a date" };
  return { path, status: status === "within rounding" ? "equal within rounding" : status, detail };
}
