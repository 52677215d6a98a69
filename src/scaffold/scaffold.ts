import { lstatSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { createTar } from "nanotar";
import * as z from "zod/mini";
import manifest from "../../package.json";
import { pipelineSchema } from "../config/schema.ts";
import { siteSchema } from "../config/site-schema.ts";
import { UserError } from "../core/errors.ts";
import { readFolder, shipped } from "../core/files.ts";
import { type Files, writeFiles } from "../core/folder.ts";

const TARBALL = `vendor/recount-${manifest.version}.tgz`;

/** Writes the starter paper, or nothing at all if any of its files is in the way. */
export function scaffold(folder: string): void {
  // npm leaves some hidden files out of a package, so the template spells their dot out.
  const template = readFolder(shipped("template")).map(([path, bytes]) => [path.replace(/^dot-/, "."), bytes] as const);
  const files: Files = new Map([
    ...template,
    ["package.json", json(projectManifest(basename(resolve(folder))))],
    ["pipeline/schema.json", json(z.toJSONSchema(pipelineSchema, { target: "draft-7", io: "input" }))],
    ["site/schema.json", json(z.toJSONSchema(siteSchema, { target: "draft-7" }))],
    [TARBALL, packSelf()],
  ] as [string, string | Uint8Array][]);
  const taken = [...files.keys()].filter((path) => lstatSync(join(folder, path), { throwIfNoEntry: false }));
  if (taken.length > 0) {
    const cause = `Nothing was written, as ${folder} already has ${taken.join(", ")}.`;
    throw new UserError({ cause, remedy: "Choose another folder, or move those files away." });
  }
  writeFiles(folder, files);
}

function projectManifest(name: string): object {
  return {
    name: `paper-${name.toLowerCase().replace(/[^a-z0-9]+/g, "-")}`,
    private: true,
    type: "module",
    scripts: { build: "recount build", dev: "recount dev", recount: "recount" },
    // The name on the npm registry is someone else's.
    dependencies: { recount: `file:${TARBALL}` },
  };
}

/** The running copy of recount, as a package that installs with no build step. */
function packSelf(): Buffer {
  const { scripts: _scripts, devDependencies: _tools, ...published } = manifest;
  const files: [string, string | Buffer][] = [
    ["package.json", json(published)],
    ["LICENSE", readFileSync(shipped("../LICENSE"))],
    ...readFolder(shipped("."), "dist/"),
  ];
  return gzipSync(createTar(files.map(([path, data]) => ({ name: `package/${path}`, data, attrs: { mtime: 0 } }))));
}

function json(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
