// The files that adopt writes: the pipeline, the patch, the list of shipped outputs, and a first page.
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { basename, join, posix } from "node:path";
import type { Pipeline } from "../../config/pipeline.ts";
import { PIPELINE_FILE } from "../../config/root.ts";
import { SITE_FILE } from "../../config/site.ts";
import { UserError } from "../../core/errors.ts";
import { isFile, listFiles, statOf } from "../../core/files.ts";
import type { Files } from "../../core/folder.ts";
import { type Patch, readPatch } from "../../runner/patch.ts";
import { type Additions, PATCH_FILE, startOf, withInclude, withSteps } from "./pipeline-yaml.ts";

export const INDEX_FILE = "content/index.md";
export const REPORT_LINE = "{{< editors-report >}}";
const INCLUDED_FILE = "pipeline/adopted.yaml";
/** ASCII punctuation, apart from what is never markup in a heading. */
const MARKUP = /(?![-.,:()])[!-/:-@[-`{-~]/g;

export function refuseIfBlocked(root: string): void {
  const blocked = ["pipeline", "content", "site"].find(
    (name) => lstatSync(join(root, name), { throwIfNoEntry: false }) && !statOf(join(root, name))?.isDirectory(),
  );
  if (blocked)
    throw new UserError({
      cause: `${blocked} is a file, and adopt needs a folder of that name.`,
      remedy: "Rename it.",
    });
}

/** Someone's own pipeline gains a file, since only adopted scripts may fail and still build. */
export function pipelineFiles(
  root: string,
  before: Pipeline | undefined,
  additions: Omit<Additions, "hasPatch">,
  patch: Patch,
): Files {
  const read = (path: string): string | undefined =>
    isFile(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined;
  const adopted = [...(before?.steps.values() ?? [])].find(({ isAdopted }) => isAdopted);
  const file = adopted?.locate().file ?? (before ? INCLUDED_FILE : PIPELINE_FILE);
  const patchFile = adopted?.patch ?? PATCH_FILE;
  const whole = { ...(isFile(join(root, patchFile)) && readPatch(root, patchFile)), ...patch };
  const hasPatch = Object.keys(whole).length > 0;
  const files: Files = new Map([[file, withSteps(read(file), { ...additions, hasPatch })]]);
  if (hasPatch) files.set(patchFile, Buffer.from(Object.values(whole).join(""), "latin1"));
  if (before && !before.files.includes(file) && !read(PIPELINE_FILE)?.includes(posix.basename(file))) {
    const main = read(PIPELINE_FILE) as string;
    files.set(
      PIPELINE_FILE,
      withInclude(main, posix.relative(posix.join("/root/pipeline", startOf(main)), `/root/${file}`)),
    );
  }
  return files;
}

/** Those that the project does not have yet. */
export function pageFiles(root: string): Files {
  const files: Files = new Map();
  if (existsSync(join(root, INDEX_FILE))) return files;
  files.set(INDEX_FILE, `# ${titleOf(root).replace(MARKUP, "\\$&")}\n\n${REPORT_LINE}\n`);
  // Every Markdown file in content/ would otherwise become a page.
  const hasOwnPages = listFiles(join(root, "content")).some((name) => name.endsWith(".md"));
  if (!existsSync(join(root, SITE_FILE)))
    files.set(SITE_FILE, `${hasOwnPages ? "pages: [index.md]\n" : ""}downloads: [pdf, docx]\n`);
  return files;
}

function titleOf(root: string): string {
  const readme = join(root, "README.md");
  const heading = isFile(readme) && /^# +(.*\S)/m.exec(readFileSync(readme, "utf8"))?.[1];
  return (heading || basename(root)).replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1");
}
