// Builds dist/, the JavaScript that the package ships. Runs from the repository's root.
import { type BuildOptions, build } from "esbuild";

const shared: BuildOptions = {
  bundle: true,
  format: "esm",
  target: "node20",
  outdir: "dist",
  minifyWhitespace: true,
  legalComments: "none",
};

await Promise.all([
  build({
    ...shared,
    platform: "neutral",
    mainFields: ["module", "main"],
    entryPoints: { index: "src/index.ts", stats: "src/stats/index.ts", numeric: "src/numeric/index.ts" },
  }),
  build({
    ...shared,
    platform: "node",
    splitting: true,
    external: ["esbuild", "jsdom"],
    banner: { js: 'const require=process.getBuiltinModule("node:module").createRequire(import.meta.url);' },
    entryPoints: { cli: "src/cli/main.ts" },
  }),
]);
