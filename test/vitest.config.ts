import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const root = fileURLToPath(new URL("..", import.meta.url));
const alias = [
  { find: /^recount$/, replacement: `${root}src/index.ts` },
  { find: /^recount\/stats$/, replacement: `${root}src/statistics/index.ts` },
  { find: /^recount\/numeric$/, replacement: `${root}src/statistics/numeric/index.ts` },
];
/** As the bundle has them. */
const scriptsAsText = {
  name: "scripts-as-text",
  transform: (text, path) => (/\.(R|py)$/.test(path) ? `export default ${JSON.stringify(text)}` : undefined),
};
const project = (name, include, exclude = []) => ({
  plugins: [scriptsAsText],
  resolve: { alias },
  test: { name, root, include, exclude, testTimeout: 120_000, hookTimeout: 300_000 },
});

export default defineConfig({
  test: {
    projects: [
      project("unit", ["test/**/*.test.ts"], ["test/browser/**", "test/package/**", "test/system/**"]),
      project("browser", ["test/browser/*.test.ts"]),
      project("system", ["test/system/*.test.ts"]),
      project("package", ["test/package/*.test.ts"]),
    ],
  },
});
