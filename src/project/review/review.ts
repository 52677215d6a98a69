// Gathers what the editor's report says of an adopted package, with nothing private left in it.
import { posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { parsePatch } from "diff";
import type { Basis, Change, Comparison, Review, ReviewedOutput, Run } from "../../audit/review.ts";
import { takesShippedResult } from "../../config/claim-needs.ts";
import { withNeeds } from "../../config/graph.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { describeAction, type Step } from "../../config/step.ts";
import { projectPath } from "../../core/files.ts";
import { PRIVATE, privateFiles } from "../../core/private-files.ts";
import { listed } from "../../core/text.ts";
import { runTimesOf } from "../../record/results.ts";
import { Cache } from "../../runner/cache/cache.ts";
import type { Manifest } from "../../runner/cache/manifest.ts";
import { isCode } from "../../runner/code.ts";
import { readPatch } from "../../runner/patch.ts";
import { isRecountsFile, walkFolder } from "../../runner/plan/walk.ts";
import type { Results } from "../../runner/results.ts";
import { Privacy, unnamedFiles } from "../../web/pages/privacy.ts";
import { type Compared, OutputComparer } from "./outputs.ts";
import { executedCopyOf, isByProduct, maskOf, shippedCopyOf } from "./shipped-list.ts";

const LINES_OF_AN_ERROR = 8;
const NO_ANALYSIS = /(^|\/)(\.[^./]|renv\/)|^(pipeline|site)\//;
/** Installed packages and recount's own files, which hold no data whether or not git ignores them. */
const NO_DATA = /(^|\/)(renv|\.?venv|site-packages|__pycache__|node_modules)\/|^(pipeline|site)\//;
const LIKE_A_RESULT = /\.(tex|pdf|png|jpe?g|svg|eps|tiff?|html|log)$/i;

/** Steps that have no result are left out. */
export async function reviewOf(pipeline: Pipeline, results: Results): Promise<Review> {
  const adopted = [...pipeline.steps.values()].filter(({ isAdopted }) => isAdopted);
  const reviewer = new Reviewer(pipeline, results);
  const cache = new Cache(pipeline.root);
  const comparer = new OutputComparer(pipeline, cache);
  const [runs, outputs]: [Run[], ReviewedOutput[]] = [[], []];
  for (const step of adopted.filter(({ id }) => results.has(id))) {
    const manifests = results.steps.get(step.id)?.tasks.map(({ result }) => result as Manifest) ?? [];
    const compared: Compared[] = [];
    for (const manifest of manifests)
      compared.push(
        ...(await comparer.of(
          step,
          manifest,
          reviewer.declaredBy(manifest.task),
          runTimesOf({ pipeline, results }, step),
        )),
      );
    runs.push(reviewer.run(step, manifests, compared));
    outputs.push(...compared.flatMap((one) => reviewer.outputs(step, one)));
  }
  if (runs.length === adopted.length) comparer.forgetOthers();
  cache.hashes.save();
  const unseeded = new Set(runs.flatMap((run) => (run.unseeded.length > 0 ? run.step : [])));
  return {
    runs,
    outputs,
    changes: reviewer.changes(),
    ...reviewer.untouched(),
    basisOf: (steps) => reviewer.basisOf(steps, unseeded),
  };
}

class Reviewer {
  readonly #pipeline: Pipeline;
  readonly #results: Results;
  readonly #onDisk: string[];
  /** What the package ships, and git does not ignore: its author has published that already. */
  readonly #public: Set<string>;
  readonly #privacy: Privacy;

  constructor(pipeline: Pipeline, results: Results) {
    const { root } = pipeline;
    this.#pipeline = pipeline;
    this.#results = results;
    this.#onDisk = walkFolder(root, "", (path) => isRecountsFile(pipeline, path)).filter((path) => !path.endsWith("/"));
    const hidden = privateFiles(root, this.#onDisk);
    this.#public = new Set(this.#onDisk.filter((path) => !hidden.has(path)));
    const unnamed = [...unnamedFiles(pipeline, results)].filter((path) => !this.#public.has(path));
    // The pipeline itself names its outputs.
    this.#privacy = new Privacy(
      root,
      new Set([...unnamed, ...[...hidden].filter((path) => pipeline.outputs.at(path)?.path !== path)]),
    );
  }

  /** The files on disk that stand where a task writes. */
  declaredBy(task: string): string[] {
    const { outputs } = this.#pipeline;
    return this.#onDisk.flatMap(
      (path) => [path, executedCopyOf(path)].find((one) => outputs.at(one)?.task.name === task) ?? [],
    );
  }

  run(step: Step, manifests: Manifest[], compared: Compared[]): Run {
    const scrub = (text: string): string => this.#privacy.scrub(stripVTControlCharacters(text), step);
    const failures = manifests
      .flatMap((manifest) => manifest.failures ?? [])
      .map(({ place, cause }) => {
        const [first, ...printed] = scrub(cause).split(/\n {2}\| ?/);
        const isNamed = place && this.#public.has(place.file);
        return {
          place: isNamed ? place : undefined,
          cause: [first, ...printed.filter((line) => line.trim()).slice(-LINES_OF_AN_ERROR)].join("\n"),
        };
      });
    return {
      step,
      command: scrub(describeAction(step)),
      seconds: manifests.reduce((sum, { period = [0, 0] }) => sum + (period[1] - period[0]) / 1000, 0),
      software: this.#results.provenance(step.id).software,
      failures,
      isQuotable: !this.#restsOnPrivate(step),
      unseeded: compared.flatMap(({ path, varies }) => (varies.includes(true) ? this.#nameOf(path, step) : [])),
    };
  }

  outputs(step: Step, { path, comparisons, varies }: Compared): ReviewedOutput[] {
    const copy = shippedCopyOf(path);
    const isPublic = this.#public.has(copy);
    const takers = withNeeds(this.#pipeline.steps, [step]).filter(takesShippedResult);
    const taken = takers.flatMap((taker) => this.#shippedTo(taker));
    const assumes =
      taken.length > 0
        ? `That the shipped ${listed([...new Set(taken)], 4)} is right, which was not recomputed.`
        : undefined;
    // Our version of a public file may hold rows of private data, where the shipped one has made-up ones.
    const restsOnPrivate = this.#restsOnPrivate(step);
    const isQuotable = isPublic && !restsOnPrivate;
    return comparisons.map((comparison, at) => {
      const part = at > 0 ? (/\.pdf$/i.test(path) ? ", its pages" : ", its pictures") : "";
      const id = `shipped:${isPublic ? copy : maskOf(copy)}${at > 0 ? ":pictures" : ""}`;
      // The pages of a document are its text.
      const ourFigures = at > 0 ? [] : comparison.pictures.flatMap(({ label, ours }) => (ours ? { label, ours } : []));
      const isPublishedAlready = isPublic && comparison.verdict === "reproduced";
      const pictures = isQuotable || isPublishedAlready ? comparison.pictures : restsOnPrivate ? [] : ourFigures;
      return {
        ...this.#scrubbed(comparison, step),
        pictures,
        hidesPictures: pictures.length === 0 && comparison.pictures.length > 0,
        ...{ id, name: this.#nameOf(copy, step) + part, path, step, isQuotable },
        isUnseeded: varies[at] === true,
        assumes: comparison.verdict && assumes,
      };
    });
  }

  /** A private script counts too, since it may hold data, and an error may quote it. */
  #restsOnPrivate(step: Step): boolean {
    const isPrivate = (path: string): boolean =>
      !this.#public.has(path) && !this.#pipeline.outputs.at(path) && !NO_DATA.test(path);
    return this.#behind([step]).some((one) => {
      const { read, outside } = this.#results.provenance(one.id);
      return outside.length > 0 || read.some(isPrivate) || this.#shippedTo(one).includes(PRIVATE);
    });
  }

  #behind(steps: Step[]): Step[] {
    return withNeeds(this.#pipeline.steps, steps).filter(({ id }) => this.#results.has(id));
  }

  basisOf(steps: Step[], unseeded: Set<Step>): Basis {
    const behind = this.#behind(steps);
    const results = behind.filter(takesShippedResult).flatMap((step) => this.#shippedTo(step));
    const read = behind.flatMap(({ id }) => this.#results.provenance(id).read);
    const data = read.filter((path) => !this.#pipeline.outputs.at(path) && !isCode(path) && !NO_ANALYSIS.test(path));
    data.push(...behind.flatMap(({ id }) => this.#results.provenance(id).outside.map(({ path }) => path)));
    const named = [...new Set(data)].sort().map((path) => (this.#public.has(path) ? path : PRIVATE));
    return {
      data: named.filter((name) => name === PRIVATE || !results.includes(name)),
      results: [...new Set(results)],
      unseeded: behind.flatMap((step) => (unseeded.has(step) ? step.id : [])),
    };
  }

  changes(): Change[] {
    const { root, patches } = this.#pipeline;
    const diffs = [...new Set(patches)].flatMap((patch) => Object.entries(readPatch(root, patch)));
    return diffs.flatMap(([file, diff]) =>
      parsePatch(Buffer.from(diff, "latin1").toString())[0].hunks.flatMap(({ oldStart, lines }) => {
        const [before, after] = ["-", "+"].map((sign) => lines.filter((line) => line.startsWith(sign)));
        const shown = (line = ""): string =>
          this.#public.has(file) ? this.#privacy.scrubCode(line.slice(1).trim(), file) : PRIVATE;
        const name = this.#public.has(file) ? file : PRIVATE;
        const start = oldStart + lines.findIndex((line) => !line.startsWith(" "));
        return (before.length > after.length ? before : after).map((_, at) => ({
          file: name,
          line: start + at,
          before: shown(before[at]),
          after: shown(after[at]),
        }));
      }),
    );
  }

  untouched(): Pick<Review, "notRun" | "unmade"> {
    const { outputs } = this.#pipeline;
    const finished = [...this.#results.steps.keys()].filter((id) => this.#results.has(id));
    const read = new Set(finished.flatMap((id) => this.#results.provenance(id).read));
    const paths = [...this.#public].filter(
      (path) => !read.has(path) && !outputs.at(path) && !NO_ANALYSIS.test(path) && !isByProduct(path),
    );
    const folders = new Set(outputs.below("").map(({ path }) => posix.dirname(path)));
    return {
      notRun: paths.filter(isCode),
      unmade: paths.filter(
        (path) => LIKE_A_RESULT.test(path) && path.includes("/") && folders.has(posix.dirname(path)),
      ),
    };
  }

  #shippedTo(step: Step): string[] {
    const paths = step.shipped.map(({ written }) => projectPath(this.#pipeline.root, step.folder, written));
    return paths.filter((path) => !isCode(path)).map((path) => (this.#public.has(path) ? path : PRIVATE));
  }

  #nameOf(path: string, { id }: Step): string {
    const output = this.#pipeline.outputs.at(path);
    if (output?.isPrinted) return `What ${id} ${path.endsWith(".pdf") ? "draws on the screen" : "prints"}`;
    if (this.#public.has(path) || !this.#privacy.isPrivate(path)) return path;
    return output && output.path !== path ? `A file in ${output.path}/` : `A file of ${id}`;
  }

  #scrubbed(comparison: Comparison, step: Step): Comparison {
    const scrub = (text: string): string => this.#privacy.scrub(text, step);
    const differences = comparison.differences.map((one) => ({
      ...one,
      where: scrub(one.where),
      theirs: scrub(one.theirs),
      ours: scrub(one.ours),
    }));
    return { ...comparison, differences };
  }
}
