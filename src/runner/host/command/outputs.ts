// What a command leaves behind: its files, or the JSON that it printed.
import { isUtf8 } from "node:buffer";
import { readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { posix, resolve } from "node:path";
import { sortedRecord } from "../../../config/matrix.ts";
import { ancestors, isWithin } from "../../../config/path-pattern.ts";
import { type Problem, UserError } from "../../../core/errors.ts";
import { projectPath, statOf } from "../../../core/files.ts";
import { encodeResult } from "../../../core/result.ts";
import { listed } from "../../../core/text.ts";
import type { Blob, Blobs } from "../../cache/blobs.ts";
import { type OutputFile, placeOf } from "../../cache/manifest.ts";
import type { Job, Success } from "../../job.ts";
import { parseForeignJson } from "../../json-output.ts";
import { LARGEST_VALUE, valueTooLarge } from "../../value-limit.ts";
import type { Scratch } from "./scratch.ts";
import type { Stage } from "./stage.ts";
import type { Survey } from "./survey.ts";

const MOST_NAMED = 10;
const MOST_LINKS_FOLLOWED = 20;

export function readValue(file: string, isFromR: boolean, blobs: Blobs): Blob {
  if (statSync(file).size > LARGEST_VALUE) throw valueTooLarge();
  const bytes = readFileSync(file);
  if (!isUtf8(bytes))
    throw new UserError({ cause: "The command's output is not UTF-8.", remedy: "Have it print UTF-8." });
  const text = bytes.toString().trim();
  const value = parseForeignJson(text, isFromR);
  if (value !== undefined) return blobs.putText(encodeResult(value));
  throw new UserError({
    cause: `The command's output is not JSON: ${text ? JSON.stringify(text.slice(0, 80)) : "it is empty"}.`,
    remedy: 'Print one JSON value on stdout, or list the files that it writes under "outputs".',
  });
}

/** What a command has written, beside what its step declares. */
export class Written {
  readonly #job: Job;
  readonly #scratch: Scratch;
  readonly #stage: Stage;
  readonly #survey: Survey;
  readonly #declared: Set<string>;

  constructor(job: Job, scratch: Scratch, stage: Stage, survey: Survey) {
    this.#job = job;
    this.#scratch = scratch;
    this.#stage = stage;
    this.#survey = survey;
    this.#declared = new Set(job.command?.outputs?.map(({ path }) => path));
  }

  /** The declared outputs that are not there. */
  missing(): Problem | undefined {
    const { files, links, folders } = this.#survey;
    const present = new Set(["", ...[...files, ...links].flatMap(ancestors), ...folders]);
    const missing = this.#job.command?.outputs?.filter(({ path }) => !present.has(path)) ?? [];
    if (missing.length === 0) return undefined;
    const stray = this.#undeclared(false);
    return {
      cause: `It did not write ${listed(missing.map((output) => output.written))}.`,
      remedy: `${stray.length > 0 ? `It wrote ${listed(stray)}. ` : ""}Correct "outputs", or the script.`,
    };
  }

  /** Moves the declared outputs into the cache. */
  keep(blobs: Blobs): Pick<Success, "files" | "folders"> {
    const { files, links, folders } = this.#survey;
    const isDeclared = (path: string): boolean => this.#isDeclared(path);
    const places = [
      ...files.filter(isDeclared).map((path) => ({ path, link: undefined, source: this.#scratch.path(path) })),
      ...links.filter(isDeclared).flatMap((path) => this.#behindLink(path)),
    ];
    const taken = new Map<string, OutputFile>();
    const take = (source: string): OutputFile => {
      const { mode, mtimeMs } = statSync(source);
      const blob = source.startsWith(this.#scratch.mirror) ? blobs.takeFile(source) : blobs.putFile(source);
      return { ...blob, isExecutable: (mode & 0o100) !== 0, modifiedAt: mtimeMs };
    };
    for (const { source } of places) if (!taken.has(source)) taken.set(source, take(source));
    const filled = new Set([...places.flatMap(({ path }) => ancestors(path)), ...folders.map(posix.dirname)]);
    const isMade = (path: string): boolean => this.#declared.has(path) || !this.#stage.folders.has(path);
    const empty = folders.filter((path) => path !== "" && isDeclared(path) && isMade(path) && !filled.has(path));
    return {
      files: sortedRecord(
        places.map(({ path, link, source }) => [path, { ...(taken.get(source) as OutputFile), link }]),
      ),
      folders: empty.length > 0 ? empty : undefined,
    };
  }

  warnings(): string[] {
    const { outputs = [], stdout } = this.#job.command ?? {};
    const [stray, altered] = [this.#undeclared(false), this.#undeclared(true)];
    const declared = outputs.filter(({ path }) => path !== stdout).map((output) => output.written);
    const line = `outputs: [${[...declared, ...stray.slice(0, MOST_NAMED)].map(inYaml).join(", ")}]`;
    return [
      stray.length > 0 && `wrote ${listed(stray)}, which it does not declare. To keep that, give it\n    ${line}`,
      altered.length > 0 && `wrote to its input ${listed(altered)}. Only its own copy changed, and that is not kept.`,
    ].filter((warning) => warning !== false);
  }

  #isDeclared(path: string): boolean {
    return (this.#declared.has("") && isWithin(path, "")) || ancestors(path).some((one) => this.#declared.has(one));
  }

  #undeclared(wereInputs: boolean): string[] {
    const start = this.#scratch.path(this.#job.assignment.folder);
    return [...this.#survey.files, ...this.#survey.links]
      .filter((path) => this.#stage.stamps.has(path) === wereInputs && !this.#isDeclared(path))
      .map((path) => projectPath(start, this.#scratch.path(path)));
  }

  /** The files that are reached through a link. Each is kept whole, with the link, so that a later step has both. */
  #behindLink(at: string): { path: string; link: OutputFile["link"]; source: string }[] {
    const visit = (path: string, depth: number): { rest: string; source: string }[] => {
      const { to, source } = this.#follow(path);
      const stats = statOf(source);
      if (stats?.isFile()) return [{ rest: "", source }];
      if (!stats?.isDirectory() || to === undefined || depth > MOST_LINKS_FOLLOWED || isWithin(at, to)) {
        const cause = `Its output ${at} is a link that leads to no file or folder that can be kept.`;
        throw new UserError({ cause, remedy: "Have it link to something beside or below it in the project." });
      }
      return readdirSync(source).flatMap((name) =>
        visit(`${to}/${name}`, depth + 1).map((file) => ({ ...file, rest: `/${name}${file.rest}` })),
      );
    };
    const { to } = this.#follow(at);
    return visit(at, 0).map(({ rest, source }) => ({ path: at + rest, link: to ? { at, to } : undefined, source }));
  }

  /** A link is read as the command would read it, for whom the project's own path may show the copy. */
  #follow(start: string): { to?: string; source: string } {
    const scratch = this.#scratch;
    let path = start;
    const isLink = (): boolean => this.#survey.links.includes(path) || this.#stage.passages.has(path);
    for (let count = 0; isLink() && count < MOST_LINKS_FOLLOWED; count++) {
      const target = resolve(scratch.seenRoot, posix.dirname(path), readlinkSync(scratch.path(path)));
      const inCopy = scratch.copyPath(target);
      if (inCopy === undefined) return { source: target };
      path = inCopy;
    }
    return { to: path, source: this.#stage.shown.find((file) => placeOf(file) === path)?.source ?? scratch.path(path) };
  }
}

function inYaml(path: string): string {
  return /^[\w./-]+$/.test(path) ? path : JSON.stringify(path);
}
