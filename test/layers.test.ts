import { join, posix } from "node:path";
import { expect, test } from "vitest";
import { readFolder } from "../src/core/files.ts";
import { repository } from "./support/cli.ts";

/** A folder of src/ may import only from those before it in a line. So the engine knows no statistics. */
const LAYERS = [
  "core formats config runner displays audit document web print record project cli bundle",
  "statistics/numeric statistics statistics/input cli",
  "core formats statistics/input",
  "axes displays",
  "axes statistics",
].map((line) => line.split(" "));

const FOLDERS = LAYERS.flat().sort((a, b) => b.length - a.length);
const layerOf = (path) => FOLDERS.find((folder) => path.startsWith(`${folder}/`));

function mayImport(file, address) {
  const [from, to] = [file, posix.join(posix.dirname(file), address)].map(layerOf);
  return LAYERS.some((line) => line.includes(to) && line.indexOf(to) <= line.indexOf(from));
}

test("each folder imports only from the layers below it", () => {
  const sources = readFolder(join(repository, "src")).filter(([file]) => /^(?!.*template\/).*\/.*\.ts$/.test(file));
  const imports = sources.flatMap(([file, code]) =>
    [...String(code).matchAll(/(?:from |import ?\(?)"(\.[^"]+\.ts|recount[^"]*)"/g)].map(([, to]) => [file, to]),
  );
  expect(imports.length).toBeGreaterThan(sources.length);
  expect(imports.filter(([file, to]) => to.startsWith("recount") || !mayImport(file, to))).toEqual([]);
});

test.each([
  ["core/hash.ts", "../formats/html.ts"],
  ["audit/audit.ts", "../statistics/numeric/sum.ts"],
  ["statistics/ratio.ts", "../core/hash.ts"],
  ["statistics/numeric/sum.ts", "../ratio.ts"],
  ["unlisted/file.ts", "../core/hash.ts"],
])("%s may not import %s", (file, address) => {
  expect(mayImport(file, address)).toBe(false);
});
