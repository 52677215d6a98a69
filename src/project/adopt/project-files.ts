// The files that adopt writes: the pipeline, the patch, the list of shipped outputs, and a first page.
import { existsSync, lstatSync, readFileSync, rmSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { loadPipeline, type Pipeline } from "../../config/pipeline.ts";
import { PAGE_FILE, PIPELINE_FILE } from "../../config/root.ts";
import { UserError } from "../../core/errors.ts";
import { isFile, listFiles, projectPath, statOf } from "../../core/files.ts";
import { type Files, writeFiles } from "../../core/folder.ts";
import { OWN_FOLDERS } from "../../runner/plan/walk.ts";
import { isByProduct, SHIPPED_LIST, shippedCopyOf, withShipped } from "../review/shipped-list.ts";
import type { Edits } from "./edits.ts";
import { startOf, withInclude, withSteps } from "./pipeline-yaml.ts";
import type { AdoptedStep } from "./steps.ts";
import type { Trials } from "./trials.ts";

const SITE_FILE = "site/site.yaml";
const INDEX_FILE = "content/index.md";
const REPORT_LINE = "{{< editors-report >}}";
/** Someone's own pipeline gains this file, since only adopted scripts may fail and still build. */
const INCLUDED_FILE = "pipeline/adopted.yaml";
/** ASCII punctuation, apart from what is never markup in a heading. */
const MARKUP = /(?![-.,:()])[!-/:-@[-`{-~]/g;

interface Findings {
  steps: AdoptedStep[];
  /** Each file's path, by the name of its experiment. */
  readings: Map<string, string>;
  edits: Edits;
  shipped: Trials["shipped"];
}

export function refuseIfBlocked(root: string): void {
  for (const name of OWN_FOLDERS) {
    if (!lstatSync(join(root, name), { throwIfNoEntry: false }) || statOf(join(root, name))?.isDirectory()) continue;
    throw new UserError({ cause: `${name} is a file, and adopt needs a folder of that name.`, remedy: "Rename it." });
  }
}

export function lineToAdd(root: string): string | undefined {
  return readFileSync(join(root, INDEX_FILE), "utf8").includes(REPORT_LINE) ? undefined : REPORT_LINE;
}

/** A patch that no adopted step names is the user's own. */
function freePatchFile(root: string): string {
  let path = "pipeline/changes.patch";
  for (let count = 2; existsSync(join(root, path)); count++) path = `pipeline/changes-${count}.patch`;
  return path;
}

export class ProjectFiles {
  readonly #root: string;
  readonly #before?: Pipeline;
  readonly #findings: Findings;
  readonly #newPatchFile: string;

  constructor(root: string, before: Pipeline | undefined, findings: Findings) {
    this.#root = root;
    this.#before = before;
    this.#findings = findings;
    this.#newPatchFile = freePatchFile(root);
  }

  /** `twice` names the steps that are to run twice. A pipeline that does not load is taken back. */
  write(twice: string[]): { files: string[]; pipeline: Pipeline } {
    const root = this.#root;
    const files = new Map([...this.#pipelineFiles(twice), ...this.#pageFiles(), ...this.#shippedList()]);
    const present = [...files.keys()].filter((path) => isFile(join(root, path)));
    const earlier: Files = new Map(present.map((path) => [path, readFileSync(join(root, path))]));
    writeFiles(root, files);
    try {
      return { files: [...files.keys()], pipeline: loadPipeline({ root }) };
    } catch (error) {
      for (const path of files.keys()) rmSync(join(root, path));
      writeFiles(root, earlier);
      throw error;
    }
  }

  #pipelineFiles(twice: string[]): Files {
    const steps = [...(this.#before?.steps.values() ?? [])];
    const adopted = steps.find(({ isAdopted }) => isAdopted);
    const file = adopted?.locate().file ?? (this.#before ? INCLUDED_FILE : PIPELINE_FILE);
    const patchFile = adopted?.patch ?? this.#newPatchFile;
    const patch = this.#patchText();
    const known = steps.flatMap(({ action, folder, inputs = [] }) =>
      action.type === "file" ? projectPath(this.#root, folder, inputs[0].written) : [],
    );
    const entries = this.#findings.steps.map(({ trial: { script }, entry }): [string, object] => [
      script.name,
      { ...entry, twice: twice.includes(script.name) || undefined },
    ]);
    const readings = new Map([...this.#findings.readings].filter(([, path]) => !known.includes(path)));
    const files: Files = new Map([
      [file, withSteps(this.#read(file), { steps: new Map(entries), readings, patch: patch && patchFile })],
    ]);
    if (patch !== "" || adopted?.patch) files.set(patchFile, Buffer.from(patch, "latin1"));
    const main = this.#read(PIPELINE_FILE) ?? "";
    if (file === INCLUDED_FILE && !adopted && !main.includes(posix.basename(file))) {
      files.set(
        PIPELINE_FILE,
        withInclude(main, posix.relative(posix.join("/root/pipeline", startOf(main)), `/root/${file}`)),
      );
    }
    return files;
  }

  /** Only for the scripts that ran, and those that were patched before. */
  #patchText(): string {
    const { steps, edits } = this.#findings;
    const read = new Set(steps.flatMap(({ trial }) => [...trial.script.files, ...trial.footprint.read]));
    return Object.entries(edits.patch)
      .flatMap(([path, diff]) => (read.has(path) || edits.earlier[path] ? diff : []))
      .join("");
  }

  #shippedList(): Files {
    const { steps, shipped } = this.#findings;
    const outputs = steps.flatMap((step) => step.outputs).filter((path) => !isByProduct(path));
    const files = outputs.flatMap((path) => shipped.get(shippedCopyOf(path)) ?? []);
    return new Map(files.length > 0 ? [[SHIPPED_LIST, withShipped(this.#root, files)]] : []);
  }

  /** Those that the project does not have yet. */
  #pageFiles(): Files {
    if (existsSync(join(this.#root, INDEX_FILE))) return new Map();
    const heading = /^# +(.*\S)/m.exec(this.#read("README.md") ?? "")?.[1].replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1");
    const title = (heading ?? basename(this.#root)).replace(MARKUP, "\\$&");
    // Every Markdown file in content/ would otherwise become a page.
    const hasOwnPages = listFiles(join(this.#root, "content")).some((name) => PAGE_FILE.test(name));
    const files: Files = new Map([[INDEX_FILE, `# ${title}\n\n${REPORT_LINE}\n`]]);
    if (!this.#read(SITE_FILE))
      files.set(SITE_FILE, `${hasOwnPages ? "pages: [index.md]\n" : ""}downloads: [pdf, docx]\n`);
    return files;
  }

  #read(path: string): string | undefined {
    return isFile(join(this.#root, path)) ? readFileSync(join(this.#root, path), "utf8") : undefined;
  }
}
