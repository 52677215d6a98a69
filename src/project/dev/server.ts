// The preview: watches a project, and shows each edit as soon as it can.

import { once } from "node:events";
import { resolve } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { watch } from "chokidar";
import picomatch from "picomatch";
import { pageSteps } from "../../config/pages/page-steps.ts";
import { programOf } from "../../config/pages/program.ts";
import { isWithin } from "../../config/path-pattern.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { PAGE_FILE, type Project, WITH_CODE } from "../../config/root.ts";
import type { Step } from "../../config/step.ts";
import { collect, explainFailure, type Problem } from "../../core/errors.ts";
import { projectPath } from "../../core/files.ts";
import type { Site } from "../../web/site.ts";
import { checkedFiles, SiteBuilder } from "../build.ts";
import { distFolderOf, writeSite } from "../site-folder.ts";
import { type LiveOptions, LivePipeline, type Snapshot } from "./live-pipeline.ts";
import { Preview } from "./preview.ts";

/** Hidden files, installed packages, editors' backups, and what other tools render. */
const UNWATCHED =
  /(^|\/)(\.[^./][^/]*|node_modules|venv|renv\/library|__pycache__|_freeze|_book|_site|_manuscript)(\/|$)|~$/;
/** Most edits to code are computed within this time, and the pages then reload once, not twice. */
const PATIENCE_MS = 250;
/** The pages that nobody has open are made after this long without an edit. */
const IDLE_MS = 1000;
/** Writing the site holds up any edit that comes meanwhile, so a large site waits this many times as long as that takes. */
const IDLE_FACTOR = 10;

export interface DevOptions extends Pick<LiveOptions, "jobs" | "observe"> {
  say(text: string): void;
  /** The whole site has been written. */
  built(warnings: Problem[]): void;
}

export class DevServer {
  readonly #project: Project;
  readonly #root: string;
  readonly #say: DevOptions["say"];
  readonly #built: DevOptions["built"];
  readonly #preview = new Preview();
  readonly #builder: SiteBuilder;
  readonly #live: LivePipeline;
  /** The files that steps read, wherever they are. */
  #dependencies = new Set<string>();
  #watchToo = (_paths: string[]): void => {};
  #rendering = Promise.resolve();
  #timer?: NodeJS.Timeout;
  /** Counts the requests to render, so that work for an earlier one can stop. */
  #edition = 0;
  #errors = "";
  #idleMs = IDLE_MS;

  constructor(project: Project, { say, built, ...options }: DevOptions) {
    const { root } = project;
    this.#project = project;
    this.#root = root;
    this.#say = say;
    this.#built = built;
    this.#builder = new SiteBuilder(root);
    this.#live = new LivePipeline(project, {
      ...options,
      changed: () => this.#resultsChanged(),
      progressed: (text) => this.#preview.showProgress(text),
    });
  }

  listen(port: number): Promise<string> {
    return this.#preview.listen(port);
  }

  async start(): Promise<void> {
    const relative = (path: string): string => projectPath(this.#root, path);
    const isUnwatched = (path: string): boolean => UNWATCHED.test(path) || isWithin(path, distFolderOf(this.#project));
    const watcher = watch(this.#root, {
      ignoreInitial: true,
      ignored: (path) => isUnwatched(relative(path)) && !this.#dependencies.has(relative(path)),
      // Editors save in several steps.
      awaitWriteFinish: { stabilityThreshold: 20, pollInterval: 10 },
    });
    this.#watchToo = (paths) => watcher.add(paths.map((path) => resolve(this.#root, path)));
    watcher.on("error", (error) => this.#say(explainFailure(error)));
    await once(watcher, "ready");
    watcher.on("all", (event, path) => this.#fileChanged(relative(path), event !== "change"));
    this.#live.restart();
  }

  stop(): Promise<void> {
    return this.#live.stop();
  }

  /** A file that comes or goes may match a step's glob, so only a change to a known one can be mere prose. */
  #fileChanged(path: string, hasComeOrGone: boolean): void {
    const { snapshot, errors } = this.#live;
    const isPage = PAGE_FILE.test(path);
    // An error's line may have moved.
    const isProse = isPage && (!WITH_CODE.test(path) || (snapshot && !errors && hasSameCode(snapshot.pipeline)));
    if (isProse) this.#renderIn(0);
    if (!isProse || hasComeOrGone || this.#dependencies.has(path)) this.#live.restart();
  }

  #resultsChanged(): void {
    const { snapshot, errors } = this.#live;
    if (snapshot) {
      const known = this.#dependencies;
      this.#dependencies = new Set(filesRead(snapshot));
      this.#watchToo(
        [...this.#dependencies].filter((path) => !known.has(path) && (path.startsWith("../") || UNWATCHED.test(path))),
      );
    }
    this.#renderIn(snapshot?.outdated.size && !errors ? PATIENCE_MS : 0);
  }

  #renderIn(milliseconds: number): void {
    const edition = ++this.#edition;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#rendering = this.#rendering.then(() => (edition === this.#edition ? this.#render(edition) : undefined));
    }, milliseconds);
  }

  async #render(edition: number): Promise<void> {
    const { snapshot, errors } = this.#live;
    if (!snapshot) return this.#show(errors);
    try {
      const site = await this.#builder.render(snapshot.pipeline, snapshot.results, snapshot.outdated);
      this.#watchToo(site.namedFiles.filter((path) => path.startsWith("../")));
      this.#show(errors, site);
      const isComplete = snapshot.outdated.size === 0 && !errors;
      if (isComplete && edition === this.#edition)
        this.#timer = setTimeout(() => this.#finish(site, edition), this.#idleMs);
    } catch (error) {
      this.#preview.fallBehind();
      this.#show(errors || explainFailure(error));
    }
  }

  /** Makes the rest of the site, to find every problem, and writes it. An edit can come in between any two pages. */
  async #finish(site: Site, edition: number): Promise<void> {
    try {
      for (const path of site.pages) {
        collect([], () => site.file(path));
        await nextTurn();
        if (edition !== this.#edition) return;
      }
      const began = performance.now();
      const files = await checkedFiles(site);
      if (edition !== this.#edition) return;
      writeSite(this.#project, files);
      this.#idleMs = Math.max(IDLE_MS, IDLE_FACTOR * (performance.now() - began));
      this.#built(site.report().warnings);
    } catch (error) {
      if (edition === this.#edition) this.#show(explainFailure(error));
    }
  }

  #show(errors: string, site?: Site): void {
    if (errors && errors !== this.#errors) this.#say(errors);
    this.#errors = errors;
    this.#preview.show(errors, site);
  }
}

function filesRead({ pipeline, results }: Snapshot): string[] {
  const used = [...results.steps.keys()].flatMap((id) => {
    const { used, outside } = results.provenance(id);
    return [...used, ...outside].map(({ path }) => projectPath(pipeline.root, path));
  });
  // A glob's folder, for the files that may yet come.
  const named = [...pipeline.steps.values()].flatMap(({ folder, inputs = [] }) =>
    inputs.map(({ written }) => projectPath(pipeline.root, folder, picomatch.scan(written).base)),
  );
  return [...pipeline.files, ...named, ...used].filter((path) => !path.includes("node_modules/"));
}

/** Whether the pages on disk would run as those of this pipeline did. */
function hasSameCode(pipeline: Pipeline): boolean {
  const programs = (steps: Step[]): string =>
    steps.map(({ id, action }) => (action.type === "page" ? id + programOf(action) : "")).join("");
  const problems: Problem[] = [];
  const now = collect(problems, () => pageSteps(pipeline, problems)) ?? [];
  return problems.length === 0 && programs(now) === programs([...pipeline.steps.values()]);
}
