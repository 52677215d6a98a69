// One zip from which a paper can be read, rebuilt and checked.

import { arch, type as systemName } from "node:os";
import { basename, join, posix } from "node:path";
import { version } from "../../../package.json";
import { type Project, recordFileOf, siteFolderOf } from "../../config/root.ts";
import type { Files } from "../../core/folder.ts";
import { hash } from "../../core/hash.ts";
import { jsonFile, packSelf, projectManifest, TARBALL } from "../../core/own-package.ts";
import { readPackageJson, type Software, withVersion } from "../../runner/package-versions.ts";
import type { Results } from "../../runner/results.ts";
import { distFolderOf } from "../site-folder.ts";
import { CRATE_FILE, crate } from "./crate.ts";
import type { Description } from "./description.ts";
import { type Guide, readme } from "./readme.ts";
import type { Sources } from "./sources.ts";
import { type Member, writeZip } from "./zip.ts";

const README = "README.md";
const IN_A_PROJECT: Guide["contents"] = [
  ["content/", "The text"],
  ["pipeline/", "What is computed, and from which files"],
];

export interface Contents {
  paper: Description;
  results: Results;
  sources: Sources;
  /** The site, the PDF and the record, by path. */
  made: Files;
  /** How many of the private files a rebuild needs. */
  missingCount: number;
}

export function paperFileOf(project: Project): string {
  return `${siteFolderOf(project)}/report.pdf`;
}

export async function writeArchive(
  project: Project,
  path: string,
  { paper, results, sources, made, missingCount }: Contents,
): Promise<void> {
  const { root, manuscript } = project;
  const own = new Map(sources.included.map((file) => [file.path, { ...file, source: join(root, file.path) }]));
  const { files: installation, ...commands } = installationOf(root, (file) => own.has(file));
  const contents: Guide["contents"] = [
    [paperFileOf(project), "The paper"],
    [`${distFolderOf(project)}/index.html`, "The same as a site, in which each number leads to the code that made it"],
    ...(manuscript ? [[manuscript, "The text and its code"] as [string, string]] : IN_A_PROJECT),
    [recordFileOf(project), "The record of every result and verdict"],
    [CRATE_FILE, "Metadata, with the SHA-256 of every file"],
  ];
  /** A file of the author's is kept under another name, if the archive has one of its own at that path. */
  function makeWay(name: string, content?: string | Uint8Array): void {
    const theirs = own.get(name);
    own.delete(name);
    if (!theirs || (content !== undefined && theirs.hash === hash(content))) return;
    const { dir, name: stem, ext } = posix.parse(name);
    let moved = posix.join(dir, `${stem}.original${ext}`);
    for (let count = 2; own.has(moved); count++) moved = posix.join(dir, `${stem}.original-${count}${ext}`);
    own.set(moved, { ...theirs, path: moved });
    contents.push([moved, `The project's own ${name}`]);
  }

  for (const [name, content] of [...made, ...installation]) makeWay(name, content);
  makeWay(CRATE_FILE);
  const original = [...own.keys()].find((name) => name.toLowerCase() === README.toLowerCase());
  const isRead = [...results.steps.keys()].some((id) =>
    results.provenance(id).inputs.some((file) => file.path === original),
  );
  const staysPut = original !== undefined && (isRead || own.has("README.original.md"));
  const guideName = staysPut ? "README.recount.md" : README;
  makeWay(staysPut ? guideName : (original ?? README));

  const software = softwareOf(root, results);
  const { withheld, omitted } = sources;
  const leftOut = { privateCount: withheld.length, missingCount, omitted };
  const guide = readme({ project, paper, contents, software, leftOut, ...commands });
  const written = [...made, ...installation, [guideName, guide] as const].map(([name, content]) =>
    inMemory(name, content),
  );
  const members = [...own.values(), ...written].sort((a, b) => (a.path < b.path ? -1 : 1));
  const folders = sources.emptyFolders.filter((folder) => !members.some((member) => member.path.startsWith(folder)));
  await writeZip(path, [
    inMemory(CRATE_FILE, crate(paper, members, software)),
    ...members,
    ...folders.map((folder) => inMemory(folder, "")),
  ]);
}

function inMemory(path: string, content: string | Uint8Array): Member & { hash: string } {
  const bytes = Buffer.from(content);
  return { path, bytes, size: bytes.length, hash: hash(bytes) };
}

/** The archive carries the recount that made it, unless the project does so already or is recount itself. */
function installationOf(
  root: string,
  has: (path: string) => boolean,
): Pick<Guide, "install" | "recount"> & { files: Files } {
  const manifest = has("package.json") ? readPackageJson(root) : undefined;
  const install = has("package-lock.json") ? "npm ci" : "npm install";
  if (manifest?.name === "recount") return { files: new Map(), install: [install], recount: "npm run recount" };
  const files: Files = new Map(has(TARBALL) ? [] : [[TARBALL, packSelf()]]);
  // With a "type", Node would read the project's own .js scripts differently.
  if (!manifest) files.set("package.json", jsonFile({ ...projectManifest(basename(root)), type: undefined }));
  const isDeclared =
    !manifest || { ...manifest.devDependencies, ...manifest.dependencies }.recount === `file:${TARBALL}`;
  // Without --no, npx would fetch another's package of the same name.
  return { files, install: [isDeclared ? install : `npm install ./${TARBALL}`], recount: "npx --no recount" };
}

function softwareOf(root: string, results: Results): Software[] {
  const used = [...results.steps.keys()].flatMap((id) => results.provenance(id).software);
  const others = used.map((each) => withVersion(root, each)).filter(({ name }) => name !== "recount");
  const distinct = new Map(others.map((each) => [`${each.name} ${each.version}`.toLowerCase(), each]));
  return [
    { name: "recount", version },
    { name: "Node.js", version: process.versions.node },
    { name: systemName(), version: arch() },
    ...[...distinct.keys()].sort().map((key) => distinct.get(key) as Software),
  ];
}
