// Builds dist/, which is all that the package ships. Runs from the repository's root.
import { execFile } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { type BuildOptions, build } from "esbuild";
import { listFiles, projectPath } from "../core/files.ts";
import { type Files, replaceFolder } from "../core/folder.ts";
import { hash } from "../core/hash.ts";
import { licences } from "./licences.ts";

const FINGERPRINT = "fingerprint";

const forNode: BuildOptions = {
  platform: "node",
  external: ["esbuild", "jsdom"],
  // yaml's "node" build is CommonJS, which cannot be shaken.
  alias: { yaml: "./node_modules/yaml/browser/index.js" },
  define: { __filename: "import.meta.filename" },
  banner: { js: 'const require=process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
};

// What a task loads is one file each, so that the file's hash in a cache key covers all of its code.
const bundles: BuildOptions[] = [
  {
    platform: "neutral",
    mainFields: ["module", "main"],
    entryPoints: { index: "src/index.ts", stats: "src/stats/index.ts", numeric: "src/numeric/index.ts" },
  },
  { ...forNode, entryPoints: { worker: "src/runner/worker/main.ts" } },
  { ...forNode, splitting: true, entryPoints: { cli: "src/cli/main.ts", host: "src/runner/worker/host.ts" } },
];

function readFolder(folder: string, prefix: string): [string, Buffer][] {
  return listFiles(folder).map((file) => [`${prefix}/${file}`, readFileSync(join(folder, file))]);
}

async function declarations(): Promise<[string, Buffer][]> {
  const folder = mkdtempSync(join(tmpdir(), "recount-types-"));
  try {
    const tsc = ["node_modules/typescript/bin/tsc", "-p", "src/bundle/tsconfig.json", "--outDir", folder];
    await promisify(execFile)(process.execPath, tsc);
    return readFolder(folder, "types");
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function bundleAll(fingerprint: string): Promise<void> {
  const [types, ...results] = await Promise.all([
    declarations(),
    ...bundles.map((options) =>
      build({
        bundle: true,
        format: "esm",
        target: "es2023",
        outdir: "dist",
        minifyWhitespace: true,
        legalComments: "none",
        ...options,
        write: false,
        metafile: true,
      }),
    ),
  ]);
  const files: Files = new Map(types);
  for (const { path, contents } of results.flatMap(({ outputFiles }) => outputFiles)) {
    files.set(projectPath("dist", path), contents);
  }
  files.set("licences.txt", licences(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))));
  files.set(FINGERPRINT, fingerprint);
  replaceFolder("dist", files, "node_modules/.cache");
}

const sources = [...readFolder("src", "src"), ["lock", readFileSync("package-lock.json")] as const];
const fingerprint = hash(sources.map(([path, bytes]) => `${path} ${hash(bytes)}`).join());
const built = join("dist", FINGERPRINT);
if (!existsSync(built) || readFileSync(built, "utf8") !== fingerprint) await bundleAll(fingerprint);
