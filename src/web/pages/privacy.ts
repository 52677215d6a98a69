// What provenance must not give away: the names of private files, and where things lie on the author's machine.
import { homedir } from "node:os";
import { join, posix, sep } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { cellsOf } from "../../config/pages/read-page.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { describeAction, type Step } from "../../config/step.ts";
import { collect } from "../../core/errors.ts";
import { isFile } from "../../core/files.ts";
import { PRIVATE, privateFiles } from "../../core/private-files.ts";
import { isCode, isTyped, tellingWords } from "../../runner/code.ts";
import type { Results } from "../../runner/results.ts";

const START = String.raw`(?:file:\/\/)?(?:\/(?=[\w.~-]+\/)|~[\w-]*[\\/]|[A-Za-z]:[\\/]|\\\\\w|(?:\.\.[\\/])+)`;
// Within quotes a path may hold spaces.
const PATH = new RegExp(
  String.raw`(?<=["'‘“])${START}[^"'’”\n]*|(?<=^|[\s=:,;(<>[]|\s-[A-Za-z])${START}[^\s"'’”,;()<>\]]*`,
  "g",
);
const SYSTEM = /^\/(usr|bin|dev|etc|lib)\//;
const IN_HOME = /^(file:\/\/)?(\/(home|Users|root)|[A-Za-z]:[\\/]+Users)[\\/]/;
/** What a path is made of, as a rule. A full stop is part of it only if more follows, so not in "Read a.csv." */
const WORD = /(?:[\p{L}\p{N}_@+~/\\-]|\.{1,2}(?=[/\\])|(?<!\.)\.(?=[\p{L}\p{N}_]))+/gu;

/**
 * The files of a run that the site may not name: the private ones, and the outputs that the author has not named.
 * Those in an output folder may be called after the data, as with one for each patient.
 */
export function unnamedFiles({ root, outputs, steps }: Pipeline, results: Results): Set<string> {
  const files = [...results.steps.keys()].flatMap((id) => {
    const { used, outputs } = results.provenance(id);
    const action = steps.get(id)?.action;
    return [...[...used, ...outputs].map(({ path }) => path), ...(action?.type === "page" ? action.page.files : [])];
  });
  const named = new Set(
    [...steps.values()].flatMap(({ folder, inputs = [] }) => inputs.map(({ written }) => posix.join(folder, written))),
  );
  const onDisk = files.filter((path) => !outputs.at(path));
  const unnamedOutputs = files.filter((path) => (outputs.at(path)?.path ?? path) !== path && !named.has(path));
  const outside = [...results.steps.keys()].flatMap((id) => results.provenance(id).outside.map(({ path }) => path));
  // Nobody has declared what an adopted script or a page writes. A page's file is named only where a later page reads it.
  const untyped = [...steps.values()].flatMap((step) => {
    if (!results.has(step.id) || !(step.isAdopted || step.kind === "page")) return [];
    const written = step.isAdopted
      ? results.provenance(step.id).outputs.map(({ path }) => path)
      : onDisk.filter((path) => results.producerOf(path) === step);
    return untypedAmong(written, root, step, results);
  });
  return new Set([...privateFiles(root, onDisk), ...unnamedOutputs, ...untyped, ...outside]);
}

/** Those of a step's files whose names may come from the data: its code does not spell them, and no public file has them. */
function untypedAmong(written: string[], root: string, step: Step, results: Results): string[] {
  if (written.length === 0) return [];
  const { sources, inputs } = results.provenance(step.id);
  const code = [...sources, ...inputs].filter(({ path }) => isCode(path) && !results.producerOf(path));
  // In a preview, a script may have been edited since it ran.
  const texts = code.map(({ path }) => `${path} ${collect([], () => results.readFile(path)) ?? ""}`);
  const cells = step.action.type === "page" ? cellsOf(step.action.page).map((cell) => cell.code) : [];
  const typed = new Set([describeAction(step), "nbconvert", ...texts, ...cells].flatMap(tellingWords));
  const paths = written.filter((path) => !results.isPrinted(path) && !isTyped(path, typed));
  const shipped = paths.filter((path) => isFile(join(root, path)));
  const hidden = privateFiles(root, shipped);
  return paths.filter((path) => !shipped.includes(path) || hidden.has(path));
}

export class Privacy {
  readonly #root: string;
  readonly #privateFiles: ReadonlySet<string>;
  /** A command, a script or a log may call a private file by its name alone. */
  readonly #names: Set<string>;
  /** These are more than one word, and so must be sought one by one. */
  readonly #spacedNames: string[];

  constructor(root: string, privateFiles: ReadonlySet<string>) {
    this.#root = root;
    this.#privateFiles = privateFiles;
    const bareNames = [...privateFiles].map((path) => posix.basename(path));
    // A name with no extension, such as "data" or "1", is also a common word.
    this.#names = new Set(bareNames.filter((name) => /.\.[a-z]/i.test(name)));
    this.#spacedNames = [...privateFiles, ...this.#names].filter((name) => name.match(WORD)?.[0] !== name);
  }

  /** `path` is from the project's root. */
  isPrivate(path: string): boolean {
    return this.#privateFiles.has(path);
  }

  /** A step's command, parameter or log, without the paths that lead out of the project or to a private file. */
  scrub(text: string, { folder }: Step): string {
    const isOutside = (path: string): boolean =>
      path.startsWith("..") ? posix.join(folder, path).startsWith("..") : !SYSTEM.test(path);
    const hidden = this.#withoutNames(text.replaceAll(`${this.#root}/`, ""), folder).replace(PATH, (path) =>
      isOutside(path) ? PRIVATE : path,
    );
    const places = [this.#root, homedir()].filter((path) => path.length > 1);
    return places.reduce((rest, path) => rest.replaceAll(path, PRIVATE), hidden);
  }

  /** What a step printed, as its provenance shows it. Undefined unless the step asks for that. */
  publishedLog(results: Results, step: Step): string | undefined {
    const { log } = results.provenance(step.id);
    return log && this.scrub(stripVTControlCharacters(log).trimEnd(), step);
  }

  /** Source code, in which a line such as setwd("/Users/name/study") would also name its author. */
  scrubCode(code: string, file: string): string {
    const isAtHome = (path: string): boolean => IN_HOME.test(path) || path.startsWith(homedir() + sep);
    return this.#withoutNames(code, posix.dirname(file)).replace(PATH, (path) => (isAtHome(path) ? PRIVATE : path));
  }

  /** A path in the text may start at the root, or at this folder. */
  #withoutNames(text: string, folder: string): string {
    if (this.#privateFiles.size === 0) return text;
    const isPrivate = (path: string): boolean =>
      path.split(/[/\\]/).some((name) => this.#names.has(name)) ||
      ["", folder].some((start) => this.isPrivate(posix.join(start, path)));
    return this.#spacedNames
      .reduce((rest, name) => rest.replaceAll(name, PRIVATE), text)
      .replace(WORD, (word) => (isPrivate(word) ? PRIVATE : word));
  }
}
