// A project carries its own copy of recount, as the name on the npm registry is someone else's.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { createTar } from "nanotar";
import manifest from "../../package.json";
import { distFile, readFolder } from "./files.ts";

export const TARBALL = `vendor/recount-${manifest.version}.tgz`;

export function projectManifest(name: string): object {
  return {
    name: `paper-${name.toLowerCase().replace(/[^a-z0-9]+/g, "-")}`,
    private: true,
    type: "module",
    scripts: { build: "recount build", dev: "recount dev", recount: "recount" },
    dependencies: { recount: `file:${TARBALL}` },
  };
}

/** The running copy of recount, as a package that installs with no build step. */
export function packSelf(): Buffer {
  const { scripts: _scripts, devDependencies: _tools, ...published } = manifest;
  const files: [string, string | Buffer][] = [
    ["package.json", jsonFile(published)],
    ["LICENSE", readFileSync(distFile("../LICENSE"))],
    ...readFolder(distFile("."), "dist/"),
  ];
  return gzipSync(createTar(files.map(([path, data]) => ({ name: `package/${path}`, data, attrs: { mtime: 0 } }))));
}

export function jsonFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
