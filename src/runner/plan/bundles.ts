// Each step's function, bundled with all that it imports and nothing else.
import { resolve } from "node:path";
import type { BuildOptions, Metafile, Plugin } from "esbuild";
import type { Step } from "../../config/step.ts";
import { collect, type Problem, throwIfAny } from "../../core/errors.ts";
import { bundle } from "../../core/esbuild.ts";
import { isFile, readNamedFile } from "../../core/files.ts";
import { ownFingerprint } from "../../core/fingerprint.ts";
import { hash } from "../../core/hash.ts";
import { Store } from "../../core/store.ts";
import type { FileHashes, FileState } from "../cache/file-hashes.ts";

/** recount's own entry points are not bundled: a worker loads each once, and the key holds its hash. */
const LIBRARIES: Record<string, string> = {
  recount: "index.js",
  "recount/stats": "stats.js",
  "recount/numeric": "numeric.js",
};
const MOST_ATTEMPTS = 3;
/** Up to this many, bundling each function takes no longer than finding out that there is no need. */
const FEW_FUNCTIONS = 8;

const OPTIONS: BuildOptions = {
  outdir: ".",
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
};

export interface Bundled {
  /** One function and all that it imports, without comments, formatting or unused code. Absent for a `file` step. */
  code?: string;
  sourceMap?: string;
  /** The files that contribute code, as they were when they were bundled. */
  files: { path: string; hash: string; size: number }[];
  /** The files in dist/ that it loads, by the name that it imports. */
  libraries: Record<string, string>;
}

/** The functions, each with the first step that runs it, by a name made from its file and export. */
type Entries = Map<string, { step: Step; exporting(as: string): string }>;
type Bundles = Record<string, Bundled>;
type States = Map<string, FileState | undefined>;

export async function bundleFunctions(root: string, steps: Step[], hashes: FileHashes): Promise<Map<Step, Bundled>> {
  const entries: Entries = new Map();
  const names = new Map<Step, string>();
  const problems: Problem[] = [];
  for (const step of steps) {
    if (step.action.type !== "function") continue;
    const { file, exportName } = step.action;
    const exporting = (as: string): string =>
      `export { ${JSON.stringify(exportName)} as ${as} } from ${JSON.stringify(`./${file}`)}`;
    const name = hash(exporting("default"));
    names.set(step, name);
    if (entries.has(name)) continue;
    entries.set(name, { step, exporting });
    if (!isFile(resolve(root, file))) collect(problems, () => readNamedFile(root, file, step.locate("run")));
  }
  throwIfAny(problems);
  const bundles = entries.size > 0 ? await settledBundles(root, entries, hashes) : {};
  return new Map([...names].map(([step, name]) => [step, bundles[name]]));
}

async function settledBundles(root: string, entries: Entries, hashes: FileHashes): Promise<Bundles> {
  const store = new Store(root, "bundles");
  for (let attempt = 1; ; attempt++) {
    const began = Date.now();
    const key = entries.size > FEW_FUNCTIONS ? await keyOfAll(root, entries, hashes) : undefined;
    const stored = key && store.readText(key);
    if (stored) return JSON.parse(stored);
    const { bundles, states } = await bundleEach(root, entries, hashes);
    // A file that was saved meanwhile may have other bytes than were bundled, and those would be published.
    const wasSaved = [...states.values()].some(
      (state) => state && state.changedAt > began && state.changedAt <= Date.now(),
    );
    if (key && !wasSaved) store.writeAmongNewest(key, JSON.stringify(bundles));
    if (!wasSaved || attempt === MOST_ATTEMPTS) return bundles;
  }
}

/**
 * One bundle of all the functions is far quicker to make than one of each, and shows as well what every import leads to
 * and how it is compiled. A fault is left to `bundleEach`, which can tell whose it is.
 */
async function keyOfAll(root: string, entries: Entries, hashes: FileHashes): Promise<string | undefined> {
  const contents = [...entries].map(([name, { exporting }]) => exporting(`_${name}`)).join("\n");
  const options = { ...OPTIONS, absWorkingDir: root, stdin: { contents, resolveDir: root } };
  const all = await bundle(options, () => undefined).catch(() => undefined);
  if (!all) return undefined;
  const sums = [...statesOf(all.metafile, hashes).values()].map((state) => state?.hash);
  return hash(JSON.stringify([ownFingerprint(), hash(all.outputFiles[0].contents), all.metafile.inputs, sums]));
}

async function bundleEach(
  root: string,
  entries: Entries,
  hashes: FileHashes,
): Promise<{ bundles: Bundles; states: States }> {
  const entryPlugin: Plugin = {
    name: "entry",
    setup(build) {
      build.onResolve({ filter: /^entry:/ }, ({ path }) => ({ path: path.slice("entry:".length), namespace: "entry" }));
      build.onLoad({ filter: /^/, namespace: "entry" }, ({ path }) => ({
        contents: entries.get(path)?.exporting("default"),
        resolveDir: root,
      }));
    },
  };
  const { outputFiles, metafile } = await bundle(
    {
      ...OPTIONS,
      absWorkingDir: root,
      entryPoints: [...entries.keys()].map((name) => ({ in: `entry:${name}`, out: name })),
      plugins: [entryPlugin],
      sourcemap: "external",
      sourcesContent: false,
    },
    (file) => entries.get(file?.replace(/^entry:/, "") ?? "")?.step.locate("run"),
  );
  const states = statesOf(metafile, hashes);
  const texts = new Map(outputFiles.map((output) => [output.path, output.text]));
  function describe(name: string): Bundled {
    const { inputs, imports } = metafile.outputs[`${name}.js`];
    const files = Object.keys(inputs).flatMap((path) => {
      const state = states.get(path);
      return state && inputs[path].bytesInOutput > 0 ? { path, hash: state.hash, size: state.size } : [];
    });
    const libraries = Object.entries(LIBRARIES).filter(([library]) => imports.some(({ path }) => path === library));
    const [code, sourceMap] = [".js", ".js.map"].map((ending) => texts.get(resolve(root, name + ending)));
    return { code, sourceMap, files, libraries: Object.fromEntries(libraries) };
  }
  return { bundles: Object.fromEntries([...entries.keys()].map((name) => [name, describe(name)])), states };
}

function statesOf({ inputs }: Metafile, hashes: FileHashes): States {
  return new Map(Object.keys(inputs).map((path) => [path, hashes.of(path)]));
}
