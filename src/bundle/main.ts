// Builds dist/, which is all that the package ships. Runs from the repository's root.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { $, usePowerShell } from "zx/core";
import { projectPath, readFolder } from "../core/files.ts";
import { type Files, withScratch } from "../core/folder.ts";
import { hash } from "../core/hash.ts";
import { LIBRARY_SOURCES } from "../web/pages/provenance/library.ts";
import { librarySources } from "./library.ts";
import { licences } from "./licences.ts";
import { replaceFolder } from "./replace-folder.ts";

if (process.platform === "win32") usePowerShell();

const FINGERPRINT = "fingerprint";

const forNode: BuildOptions = {
  platform: "node",
  external: ["esbuild", "jsdom", "pandoc-wasm", "@myriaddreamin/typst-ts-node-compiler", "@resvg/resvg-js"],
  loader: {
    ".R": "text",
    ".py": "text",
    ".sh": "text",
    ".typ": "text",
    ".tex": "text",
    ".lua": "text",
    ".csl": "text",
  },
  define: { __filename: "import.meta.filename" },
  banner: { js: 'import{createRequire as requireFrom}from"node:module";const require=requireFrom(import.meta.url);' },
};

/** KaTeX offers each font in three formats, and every current browser takes the first. */
const onlyWoff2: Plugin = {
  name: "only-woff2",
  setup: ({ onLoad }) =>
    onLoad({ filter: /katex\.css$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/,\s*url\([^)]*\.(woff|ttf)\) format\("\w+"\)/g, ""),
      loader: "css",
    })),
};

// What a task loads is one file each, so that the file's hash in a cache key covers all of its code.
const bundles: BuildOptions[] = [
  {
    platform: "neutral",
    mainFields: ["module", "main"],
    entryPoints: {
      index: "src/index.ts",
      stats: "src/statistics/index.ts",
      numeric: "src/statistics/numeric/index.ts",
    },
  },
  { ...forNode, entryPoints: { worker: "src/runner/worker/main.ts", host: "src/runner/host/main.ts" } },
  { ...forNode, entryPoints: { typst: "src/print/typst/thread-main.ts" } },
  { ...forNode, outdir: "dist", entryNames: "[name]", entryPoints: ["src/displays/steps/*.ts"] },
  {
    ...forNode,
    entryPoints: {
      markdown: "src/document/markdown/parse.ts",
      typeset: "src/document/renderers/typeset.ts",
      highlight: "src/document/renderers/highlight.ts",
      "formula-text": "src/document/renderers/formula-text.ts",
      "typst-formula": "src/document/renderers/typst-formula.ts",
    },
    splitting: true,
  },
  {
    format: "iife",
    minify: true,
    outdir: "dist/theme",
    assetNames: "fonts/[name]",
    loader: { ".woff2": "file" },
    plugins: [onlyWoff2],
    entryNames: "[name]",
    entryPoints: ["src/web/theme/theme.css", "src/web/theme/scripts/*.ts"],
  },
  { ...forNode, splitting: true, entryPoints: { cli: "src/cli/main.ts" } },
];

function declarations(): Promise<[string, Buffer][]> {
  return withScratch(async (folder) => {
    await $`node node_modules/typescript/bin/tsc -p src/bundle/tsconfig.json --outDir ${folder}`;
    return readFolder(folder, "types/");
  });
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
  const files: Files = new Map([...types, ...readFolder("src/project/init/template", "template/")]);
  for (const { path, contents } of results.flatMap(({ outputFiles }) => outputFiles)) {
    files.set(projectPath("dist", path), contents);
  }
  const inputs = results.map(({ metafile }) => Object.keys(metafile.inputs));
  files.set("licences.txt", licences(inputs.flat()));
  // A published site hands on the fonts and the search library, so it carries their notices.
  files.set("theme/licences.txt", licences(inputs[bundles.findIndex(({ outdir }) => outdir === "dist/theme")]));
  files.set(LIBRARY_SOURCES, librarySources());
  files.set(FINGERPRINT, fingerprint);
  replaceFolder("dist", files, "node_modules/.cache");
}

const sources = [
  ...readFolder("src"),
  ...["package.json", "package-lock.json"].map((path) => [path, readFileSync(path)] as const),
];
const fingerprint = hash(sources.map(([path, bytes]) => `${path} ${hash(bytes)}`).join());
const built = join("dist", FINGERPRINT);
if (!existsSync(built) || readFileSync(built, "utf8") !== fingerprint) await bundleAll(fingerprint);
