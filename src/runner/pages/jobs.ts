// What a page's job gets beyond its key: the files that it may read, and what its cached chunks left last time.
import { posix, resolve } from "node:path";
import { cellsOf } from "../../config/pages/read-page.ts";
import { isWithin } from "../../config/path-pattern.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import { collect } from "../../core/errors.ts";
import { isReadable, statOf } from "../../core/files.ts";
import { hash } from "../../core/hash.ts";
import { Store } from "../../core/store.ts";
import type { Blob } from "../cache/blobs.ts";
import type { Cache } from "../cache/cache.ts";
import { isSpelled, wordsIn } from "../code.ts";
import type { Command, Footprint, Job, Reply } from "../job.ts";
import { LoadedChecker } from "../loaded/check.ts";
import { presentIn } from "../loaded/wanted.ts";
import type { Outcomes } from "../outcome.ts";
import { isHiddenFromCommands, walkFolder } from "../plan/walk.ts";
import { filesMadeBefore, isRendered } from "./made-files.ts";

/** A page that lacks a file runs again with it. Up to this much is copied for it unasked, to spare it that. */
const UNASKED = { files: 3000, bytes: 100e6 };

/** What the chunks with `cache: true` left, and all that the run which made it touched. */
interface Saved {
  chunks: Record<string, Blob>;
  footprint: Footprint;
  loaded: Blob;
}

export interface PageStart {
  job: Job;
  /** The files and folders to add to the job. Only those that it reads will count. */
  paths: string[];
  /** Keeps what its cached chunks left, even after a failure. The reply's footprint then covers the chunks that did not run. */
  finish(reply: Reply, record: (footprint: Footprint) => Blob): Reply;
}

export class PageJobs {
  readonly #pipeline: Pipeline;
  readonly #cache: Cache;
  readonly #outcomes: Outcomes;
  readonly #store: Store;
  #onDisk?: { path: string; size: number }[];

  constructor(pipeline: Pipeline, cache: Cache, outcomes: Outcomes) {
    this.#pipeline = pipeline;
    this.#cache = cache;
    this.#outcomes = outcomes;
    this.#store = new Store(pipeline.root, "chunks");
  }

  start(step: Step, job: Job, reusesChunks: boolean): PageStart {
    const command = job.command as Command;
    const { driver, commit, day } = command.page ?? {};
    const key = hash(JSON.stringify([step.id, command.executable, driver, commit, day]));
    const saved = reusesChunks ? this.#savedFor(step, key) : undefined;
    const present = presentIn(job);
    const paths = new Set([...this.#likelyRead(step), ...(saved?.footprint.read ?? [])]);
    return {
      job: { ...job, command: { ...command, page: command.page && { ...command.page, savedChunks: saved?.chunks } } },
      paths: [...paths].filter((path) => !present.has(path.replace(/\/$/, ""))),
      finish: (reply, record) => {
        const { savedChunks: chunks = {}, footprint: own } = reply;
        if (!own) return reply;
        const hasReused = saved && Object.keys(chunks).some((name) => saved.chunks[name]?.hash === chunks[name].hash);
        const footprint = this.#withoutPages(hasReused ? joined(saved.footprint, own) : own);
        const loaded = Object.keys(chunks).length > 0 && collect([], () => record(footprint));
        if (loaded) this.#store.write(key, JSON.stringify({ chunks, footprint, loaded } satisfies Saved));
        return { ...reply, footprint };
      },
    };
  }

  /** A chunk's own name covers the code above it. This sees to the files and packages. */
  #savedFor(step: Step, key: string): Saved | undefined {
    const text = this.#store.readText(key);
    if (!text) return undefined;
    const saved: Saved = JSON.parse(text);
    const isKept = [saved.loaded, ...Object.values(saved.chunks)].every((blob) => this.#cache.holds(blob));
    const checker = new LoadedChecker(this.#pipeline, this.#cache, this.#outcomes);
    return isKept && checker.changes(step, saved).length === 0 ? saved : undefined;
  }

  /** The files that its code names, and then the smallest of the rest, those beside it first. */
  #likelyRead(step: Step): string[] {
    const code = step.action.type === "page" ? cellsOf(step.action.page).map((cell) => cell.code) : [];
    const words = new Set(wordsIn(code.join(" ")));
    const made = [...filesMadeBefore(this.#pipeline, step, this.#outcomes)].map(([path, { size }]) => ({ path, size }));
    const all = [...this.#filesOnDisk(), ...made.filter(({ path }) => !isRendered(path))];
    const rank = ({ path }: { path: string }): number =>
      isSpelled(posix.basename(path), words) ? 0 : isWithin(path, step.folder) ? 1 : 2;
    const ranked = all
      .map((file) => ({ ...file, rank: rank(file) }))
      .sort((a, b) => a.rank - b.rank || a.size - b.size);
    let bytes = 0;
    return ranked.flatMap(({ path, size, rank }, count) => {
      if (rank > 0) bytes += size;
      return count < UNASKED.files && (rank === 0 || bytes <= UNASKED.bytes) ? path : [];
    });
  }

  #filesOnDisk(): { path: string; size: number }[] {
    const { root } = this.#pipeline;
    const skips = (path: string): boolean =>
      isRendered(path) || isHiddenFromCommands(this.#pipeline, path) || !isReadable(resolve(root, path));
    // A project that is too large to list still gives what is asked for.
    this.#onDisk ??= (collect([], () => walkFolder(root, "", skips)) ?? []).map((path) => ({
      path,
      size: statOf(resolve(root, path))?.size ?? 0,
    }));
    return this.#onDisk;
  }

  /** On a disk without access times any file may have been read unseen, but prose must not count for that. */
  #withoutPages(footprint: Footprint): Footprint {
    const steps = [...this.#pipeline.steps.values()];
    const pages = new Set(steps.flatMap(({ action }) => (action.type === "page" ? action.page.files : [])));
    return { ...footprint, perhapsRead: footprint.perhapsRead.filter((path) => !pages.has(path)) };
  }
}

function joined(earlier: Footprint, later: Footprint): Footprint {
  const both = Object.entries(later).map(([key, value]) => {
    const before = earlier[key as keyof Footprint];
    if (!Array.isArray(value) || !Array.isArray(before)) return [key, value || before];
    return [key, [...new Map([...before, ...value].map((item) => [String(item), item])).values()]];
  });
  return Object.fromEntries(both);
}
