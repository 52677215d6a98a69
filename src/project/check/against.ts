// Checking a paper against files as they lie. Nothing is run.
import { join, resolve } from "node:path";
import { checkPapers, type PaperCheck } from "../../audit/paper/check.ts";
import { type LeftOut, type Output, whyUnsearchable } from "../../audit/paper/outputs.ts";
import { SCRIPT, Typed } from "../../audit/paper/typed.ts";
import { UserError } from "../../core/errors.ts";
import { listFiles, projectPath, readBytes, realPath, statOf } from "../../core/files.ts";
import type { Paper } from "../../formats/paper/paper.ts";

const LARGEST_SCRIPT = 2e6;

export async function checkAgainst(papers: Paper[], paths: string[], folder: string): Promise<PaperCheck> {
  const own = new Set(papers.flatMap(({ files }) => files.map((file) => realPath(resolve(folder, file)))));
  const files = [...new Set(paths.flatMap((path) => filesAt(folder, path)))].map((file) => ({
    file,
    size: statOf(resolve(folder, file))?.size ?? 0,
    read: () => readBytes(resolve(folder, file)),
  }));
  const scripts = files.filter(({ file, size }) => SCRIPT.test(file) && size < LARGEST_SCRIPT);
  const typed =
    scripts.length > 0 ? new Typed(scripts.map(({ file, read }) => ({ file, text: read().toString() }))) : undefined;
  const leftOut: LeftOut[] = [];
  const outputs = files.flatMap((output): Output[] => {
    const { file } = output;
    const isOwn = own.has(realPath(resolve(folder, file)));
    const reason = isOwn ? "it is part of the paper" : SCRIPT.test(file) ? "it is code" : whyUnsearchable(output);
    if (reason) leftOut.push({ file, reason });
    return reason ? [] : [{ ...output, typed, isUnvouched: true }];
  });
  const check = await checkPapers(papers, outputs);
  check.leftOut.push(...leftOut);
  if (check.searched.length > 0) return check;
  const reasons = check.leftOut.slice(0, 5).map(({ file, reason }) => `\n  ${file}: ${reason}.`);
  throw new UserError({
    cause: `There is no output to search in ${paths.join(", ")}.${reasons.join("")}`,
    remedy: "Name the logs and tables that the analysis wrote. Those that are text must be saved as UTF-8.",
  });
}

function filesAt(folder: string, path: string): string[] {
  const found = statOf(resolve(folder, path));
  if (!found)
    throw new UserError({
      cause: `${path} does not exist.`,
      remedy: "Give --against the files or folders that hold the analysis's output.",
    });
  const within = found.isDirectory()
    ? listFiles(resolve(folder, path)).filter((file) => !/(?:^|\/)(?:node_modules|renv)\//.test(file))
    : [""];
  return within.map((file) => projectPath(folder, join(path, file)));
}
