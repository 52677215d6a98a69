// The versions of the programs and packages that a step used.
import { join } from "node:path";
import { version as ownVersion } from "../../package.json";
import { UserError } from "../core/errors.ts";
import { isFile, readBytes } from "../core/files.ts";
import type { Provenance } from "./provenance.ts";

export type Software = Provenance["software"][number];

export interface PackageJson {
  name?: string;
  version?: string;
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

/** That of a folder of the project, if it has one. */
export function readPackageJson(root: string, folder: string = ""): PackageJson | undefined {
  const file = `${folder}package.json`;
  if (!isFile(join(root, file))) return undefined;
  try {
    // npm accepts a byte order mark, which `trim` removes.
    return JSON.parse(String(readBytes(join(root, file))).trim());
  } catch (error) {
    throw new UserError({ place: { file }, cause: `The file is not JSON: ${(error as Error).message}.` });
  }
}

/** The run notes no version for an npm package, and names each of recount's libraries by itself. */
export function withVersion(root: string, { name, version }: Software): Software {
  if (name.split("/")[0] === "recount") return { name: "recount", version: ownVersion };
  return { name, version: version ?? readPackageJson(root, `node_modules/${name}/`)?.version };
}
