import { lstatSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import * as z from "zod/mini";
import { pipelineSchema } from "../../config/schema.ts";
import { siteSchema } from "../../config/site-schema.ts";
import { UserError } from "../../core/errors.ts";
import { distFile, readFolder } from "../../core/files.ts";
import { type Files, writeFiles } from "../../core/folder.ts";
import { jsonFile, packSelf, projectManifest, TARBALL } from "../../core/own-package.ts";

/** Writes the starter paper, or nothing at all if any of its files is in the way. */
export function scaffold(folder: string): void {
  // npm leaves some hidden files out of a package, so the template spells their dot out.
  const template = readFolder(distFile("template")).map(
    ([path, bytes]) => [path.replace(/^dot-/, "."), bytes] as const,
  );
  const files: Files = new Map([
    ...template,
    ["package.json", jsonFile(projectManifest(basename(resolve(folder))))],
    ["pipeline/schema.json", jsonFile(z.toJSONSchema(pipelineSchema, { target: "draft-7", io: "input" }))],
    ["site/schema.json", jsonFile(z.toJSONSchema(siteSchema, { target: "draft-7" }))],
    [TARBALL, packSelf()],
  ] as [string, string | Uint8Array][]);
  const taken = [...files.keys()].filter((path) => lstatSync(join(folder, path), { throwIfNoEntry: false }));
  if (taken.length > 0) {
    const cause = `Nothing was written, as ${folder} already has ${taken.join(", ")}.`;
    throw new UserError({ cause, remedy: "Choose another folder, or move those files away." });
  }
  writeFiles(folder, files);
}
