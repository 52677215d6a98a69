import type { Kind, Step } from "../../config/step.ts";
import { distFile } from "../../core/files.ts";
import type { FileHashes } from "../cache/file-hashes.ts";
import { type Bundled, bundleFunctions } from "./bundles.ts";

/** The modules in dist/ that give a kind of step its meaning. */
export interface Adapter {
  /** Exports `wrap`, which turns the user's function into the one that runs. */
  forFunction?: string;
  /** Exports `fromFile`, which gives the value of a `file` step. Without one, the file is read as data. */
  forFile?: string;
}

export type Adapters = Partial<Record<Kind, Adapter>>;

/** What a worker runs. */
export interface Program extends Bundled {
  adapter?: string;
  /** Of the libraries and the adapter. */
  libraryHashes: Record<string, string>;
}

/** The npm package that a bundled file belongs to, if any. */
export function packageOf(path: string): string | undefined {
  return /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1];
}

export async function buildPrograms(
  root: string,
  steps: Step[],
  adapters: Adapters,
  hashes: FileHashes,
): Promise<Map<Step, Program>> {
  const bundles = await bundleFunctions(root, steps, hashes);
  const programs = steps.flatMap((step): [Step, Program][] => {
    if (step.action.type !== "function" && step.action.type !== "file") return [];
    const bundled = bundles.get(step) ?? { files: [], libraries: {} };
    const adapter = adapters[step.kind]?.[step.action.type === "file" ? "forFile" : "forFunction"];
    const loaded = Object.entries({
      ...bundled.libraries,
      ...(adapter && { [`recount's ${step.kind} code`]: adapter }),
    });
    const libraryHashes = Object.fromEntries(
      loaded.map(([name, file]) => [name, hashes.of(distFile(file))?.hash ?? ""]),
    );
    return [[step, { ...bundled, adapter, libraryHashes }]];
  });
  return new Map(programs);
}
