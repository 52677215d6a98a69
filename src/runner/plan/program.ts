import { resolve } from "node:path";
import type { Plugin } from "esbuild";
import type { Kind, Step } from "../../config/step.ts";
import { collect, type Problem, throwIfAny } from "../../core/errors.ts";
import { bundle } from "../../core/esbuild.ts";
import { distFile, isFile, readNamedFile } from "../../core/files.ts";
import { hash } from "../../core/hash.ts";
import type { FileHashes } from "../cache/file-hashes.ts";

/** recount's own entry points are not bundled: a worker loads each once, and the key holds its hash. */
const LIBRARIES: Record<string, string> = {
  recount: "index.js",
  "recount/stats": "stats.js",
  "recount/numeric": "numeric.js",
};
const MOST_ATTEMPTS = 3;

/** The modules in dist/ that give a kind of step its meaning. */
export interface Adapter {
  /** Exports `wrap`, which turns the user's function into the one that runs. */
  forFunction?: string;
  /** Exports `fromFile`, which gives the value of a `file` step. Without one, the file is read as data. */
  forFile?: string;
}

export type Adapters = Partial<Record<Kind, Adapter>>;

/** What a worker runs. */
export interface Program {
  /** One function and all that it imports, without comments, formatting or unused code. Absent for a `file` step. */
  code?: string;
  sourceMap?: string;
  /** The files that contribute code, as they were when they were bundled. */
  files: { path: string; hash: string; size: number }[];
  /** The files in dist/ that it loads, by the name that it imports. */
  libraries: Record<string, string>;
  adapter?: string;
  /** Of the libraries and the adapter. */
  libraryHashes: Record<string, string>;
}

type Entries = Map<string, { step: Step; source: string }>;
type Bundled = Pick<Program, "code" | "sourceMap" | "files" | "libraries">;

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

/** Bundles each step's function, in one pass. */
async function bundleFunctions(root: string, steps: Step[], hashes: FileHashes): Promise<Map<Step, Bundled>> {
  const entries: Entries = new Map();
  const entryOf = new Map<Step, string>();
  const problems: Problem[] = [];
  for (const step of steps) {
    if (step.action.type !== "function") continue;
    const { file, exportName } = step.action;
    const source = `export { ${JSON.stringify(exportName)} as default } from ${JSON.stringify(`./${file}`)}`;
    entryOf.set(step, hash(source));
    if (entries.has(hash(source))) continue;
    entries.set(hash(source), { step, source });
    if (!isFile(resolve(root, file))) collect(problems, () => readNamedFile(root, file, step.locate("run")));
  }
  throwIfAny(problems);
  if (entries.size === 0) return new Map();

  for (let attempt = 1; ; attempt++) {
    const began = Date.now();
    const { outputFiles, metafile } = await bundleEntries(root, entries);
    const states = new Map(Object.keys(metafile.inputs).map((path) => [path, hashes.of(path)]));
    // A file that was saved meanwhile may have other bytes than were bundled, and those would be published.
    const wasSaved = [...states.values()].some(
      (state) => state && state.changedAt > began && state.changedAt <= Date.now(),
    );
    if (wasSaved && attempt < MOST_ATTEMPTS) continue;
    const texts = new Map(outputFiles.map((output) => [output.path, output.text]));
    const describe = (name: string): Bundled => {
      const { inputs, imports } = metafile.outputs[`${name}.js`];
      const files = Object.keys(inputs).flatMap((path) => {
        const state = states.get(path);
        return state && inputs[path].bytesInOutput > 0 ? { path, hash: state.hash, size: state.size } : [];
      });
      const libraries = Object.entries(LIBRARIES).filter(([library]) => imports.some(({ path }) => path === library));
      const [code, sourceMap] = [".js", ".js.map"].map((ending) => texts.get(resolve(root, name + ending)));
      return { code, sourceMap, files, libraries: Object.fromEntries(libraries) };
    };
    return new Map([...entryOf].map(([step, name]) => [step, describe(name)]));
  }
}

function bundleEntries(root: string, entries: Entries): ReturnType<typeof bundle> {
  const entryPlugin: Plugin = {
    name: "entry",
    setup(build) {
      build.onResolve({ filter: /^entry:/ }, ({ path }) => ({ path: path.slice("entry:".length), namespace: "entry" }));
      build.onLoad({ filter: /^/, namespace: "entry" }, ({ path }) => ({
        contents: entries.get(path)?.source,
        resolveDir: root,
      }));
    },
  };
  return bundle(
    {
      absWorkingDir: root,
      entryPoints: [...entries.keys()].map((name) => ({ in: `entry:${name}`, out: name })),
      outdir: ".",
      plugins: [entryPlugin],
      external: Object.keys(LIBRARIES),
      platform: "node",
      format: "cjs",
      target: "node20",
      // Lowered to Math.pow and require, which the sandbox controls.
      supported: { "exponent-operator": false, "dynamic-import": false },
      // The checkout's path must not reach a result.
      define: {
        "import.meta.url": '"file:///experiment.ts"',
        "import.meta.dirname": '"."',
        __dirname: '"."',
        __filename: '"experiment.ts"',
      },
      // Modules are strict, and a write to a frozen need must throw.
      banner: { js: '"use strict";' },
      minifyWhitespace: true,
      legalComments: "none",
      sourcemap: "external",
      sourcesContent: false,
    },
    (file) => entries.get(file?.replace(/^entry:/, "") ?? "")?.step.locate("run"),
  );
}
