import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Plugin } from "esbuild";
import type { Step } from "../config/step.ts";
import { collect, type Problem, throwIfAny } from "../core/errors.ts";
import { bundle } from "../core/esbuild.ts";
import { readNamedFile, shipped } from "../core/files.ts";
import { hash } from "../core/hash.ts";

/** recount's own entry points are not bundled: a worker loads each once, and the key holds its hash. */
const LIBRARIES: Record<string, string> = {
  recount: "index.js",
  "recount/stats": "stats.js",
  "recount/numeric": "numeric.js",
};

/** One function and all that it imports, without comments, formatting or unused code. This is what runs. */
export interface Program {
  code: string;
  sourceMap: string;
  /** The files that contribute code. */
  files: string[];
  /** The shipped files that it loads, by the name that it imports. */
  libraries: Record<string, string>;
  /** The hashes of those files and of the worker. */
  shippedHashes: Record<string, string>;
}

/** Bundles each step's function, in one pass. */
export async function buildPrograms(root: string, steps: Step[]): Promise<Map<Step, Program>> {
  const entries = new Map<string, { step: Step; source: string }>();
  const entryOf = new Map<Step, string>();
  const problems: Problem[] = [];
  for (const step of steps) {
    if (!("file" in step.action)) continue;
    const { file, exportName } = step.action;
    const source = `export { ${JSON.stringify(exportName)} as default } from ${JSON.stringify(`./${file}`)}`;
    const name = hash(source);
    entryOf.set(step, name);
    if (entries.has(name)) continue;
    entries.set(name, { step, source });
    collect(problems, () => readNamedFile(root, file, step.locate("run")));
  }
  throwIfAny(problems);
  if (entries.size === 0) return new Map();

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
  const { outputFiles, metafile } = await bundle(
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
      minifyWhitespace: true,
      legalComments: "none",
      sourcemap: "external",
      sourcesContent: false,
    },
    (file) => entries.get(file?.replace(/^entry:/, "") ?? "")?.step.locate("run"),
  );

  const texts = new Map(outputFiles.map((output) => [output.path, output.text]));
  const hashes = new Map<string, string>();
  const hashShipped = (name: string): string =>
    hashes.get(name) ?? (hashes.set(name, hash(readFileSync(shipped(name)))).get(name) as string);

  return new Map(
    [...entryOf].map(([step, name]) => {
      const { inputs, imports } = metafile.outputs[`${name}.js`];
      const libraries = Object.fromEntries(
        Object.entries(LIBRARIES).filter(([library]) => imports.some(({ path }) => path === library)),
      );
      if (step.kind === "figure") libraries["the figure renderer"] = "draw.js";
      const loaded = Object.entries({ ...libraries, "recount's worker": "worker.js" });
      const program: Program = {
        code: texts.get(resolve(root, `${name}.js`)) as string,
        sourceMap: texts.get(resolve(root, `${name}.js.map`)) as string,
        files: Object.keys(inputs).filter((file) => inputs[file].bytesInOutput > 0 && !file.startsWith("entry:")),
        libraries,
        shippedHashes: Object.fromEntries(loaded.map(([library, file]) => [library, hashShipped(file)])),
      };
      return [step, program];
    }),
  );
}
