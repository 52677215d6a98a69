// Each output of an adopted script that the package ships, or that is a figure. Comparisons are kept in the cache.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Comparison, LARGEST_COMPARED, plainly } from "../../audit/review.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import { ownFingerprint } from "../../core/fingerprint.ts";
import { hash } from "../../core/hash.ts";
import { Store } from "../../core/store.ts";
import type { RunTimes } from "../../record/stamps.ts";
import type { Blob } from "../../runner/cache/blobs.ts";
import type { Cache } from "../../runner/cache/cache.ts";
import type { Manifest } from "../../runner/cache/manifest.ts";
import { isByProduct, maskOf, readShipped, shippedCopyOf } from "./shipped-list.ts";

export interface Compared {
  path: string;
  /** Of what it says, and then of the pictures in it. */
  comparisons: Comparison[];
  /** For each of those two parts, whether it differed between two runs. */
  varies: boolean[];
}

export class OutputComparer {
  readonly #pipeline: Pipeline;
  readonly #cache: Cache;
  readonly #shipped: Map<string, string>;
  readonly #store: Store;
  readonly #fingerprint = ownFingerprint();
  readonly #used = new Set<string>();

  constructor(pipeline: Pipeline, cache: Cache) {
    this.#pipeline = pipeline;
    this.#cache = cache;
    this.#shipped = readShipped(pipeline.root);
    this.#store = new Store(pipeline.root, "comparisons");
  }

  /** `declared` are the files on disk that stand where it writes, and `times` are those of its run. */
  async of(step: Step, manifest: Manifest, declared: string[], times: RunTimes): Promise<Compared[]> {
    const { files, secondFiles, failures } = manifest;
    const unwritten = plainly(
      "not-reproduced",
      `Not written${failures ? `, as ${step.id} failed` : ` by ${step.id}`}.`,
    );
    const compared: Compared[] = [];
    for (const path of [...new Set([...Object.keys(files), ...declared])].filter((one) => !isByProduct(one)).sort()) {
      const [ours, second, copy] = [files[path], secondFiles?.[path], shippedCopyOf(path)];
      const listed = this.#shipped.get(copy) ?? this.#shipped.get(maskOf(copy));
      const comparisons = !listed
        ? await this.#alone(path, ours)
        : ours
          ? await this.#withShipped(path, ours, listed, times)
          : [unwritten];
      const varies = !ours || !secondFiles ? [] : second ? await this.#varies(path, ours, second) : [true];
      if (comparisons.length > 0 || varies.includes(true)) compared.push({ path, comparisons, varies });
    }
    return compared;
  }

  forgetOthers(): void {
    this.#store.prune(this.#used);
  }

  async #alone(path: string, ours: Blob | undefined): Promise<Comparison[]> {
    if (!ours || !mayBeShown(path, ours)) return [];
    return this.#remember([path, ours.hash], async ({ showFigure }) =>
      [(await showFigure(this.#read(ours), path)) ?? []].flat(),
    );
  }

  /** `listed` is the hash that the shipped copy had when it was adopted. */
  async #withShipped(path: string, ours: Blob, listed: string, times: RunTimes): Promise<Comparison[]> {
    const copy = shippedCopyOf(path);
    const theirs = this.#cache.hashes.of(copy);
    if (ours.hash === listed && !mayBeShown(path, ours)) return [plainly("reproduced", "It is identical.")];
    if (theirs?.hash !== listed) {
      return [
        plainly(
          "not-checkable",
          "The shipped copy has been changed or removed. Restore it, or adopt its script again.",
        ),
      ];
    }
    if (Math.max(ours.size, theirs.size) > LARGEST_COMPARED) {
      return [plainly("not-checkable", "Its bytes differ, and it is too large to say where.")];
    }
    const read = (): Buffer => readFileSync(resolve(this.#pipeline.root, copy));
    return this.#remember([path, listed, ours.hash], ({ compareOutput }) =>
      compareOutput(read(), this.#read(ours), path, times),
    );
  }

  async #varies(path: string, first: Blob, second: Blob): Promise<boolean[]> {
    if (first.hash === second.hash || first.size > LARGEST_COMPARED) return [first.hash !== second.hash];
    const comparisons = await this.#remember([path, first.hash, second.hash, "again"], ({ compareRuns }) =>
      compareRuns(this.#read(first), this.#read(second), path),
    );
    return comparisons.map(({ verdict }) => verdict !== "reproduced");
  }

  #read(blob: Blob): Buffer {
    return this.#cache.blobs.read(blob);
  }

  /** The readers of documents and pictures are loaded only on a miss. */
  async #remember(
    recipe: string[],
    make: (tools: typeof import("./compare.ts")) => Promise<Comparison[]>,
  ): Promise<Comparison[]> {
    const key = hash(JSON.stringify([this.#fingerprint, recipe]));
    this.#used.add(key);
    const stored = this.#store.readText(key);
    if (stored) return JSON.parse(stored);
    const made = await make(await import("./compare.ts"));
    this.#store.write(key, JSON.stringify(made));
    return made;
  }
}

function mayBeShown(path: string, { size }: Blob): boolean {
  return /\.(png|jpe?g|svg|pdf)$/i.test(path) && size <= LARGEST_COMPARED;
}
