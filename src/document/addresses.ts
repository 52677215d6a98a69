// Where things are in the site, and the way from one to another.

import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import { hash } from "../core/hash.ts";
import { encodePath } from "../core/text.ts";
import type { Destination } from "./tree.ts";

type Named = Pick<Step, "kind" | "name">;

/** For each pipeline, the ids in lower case that several of its steps and claims share. */
const clashes = new WeakMap<Pipeline, Set<string>>();

export function pagePath(name: string): string {
  return name.replace(/\.md$/, ".html");
}

/** A step's or claim's name in a file's. Names that differ only in case would share a file on macOS and Windows. */
export function fileName(pipeline: Pipeline, { kind, name }: Named): string {
  if (kind === "page")
    return /^[\w.-]+$/.test(name) ? name : `${name.replace(/[^\w.]+/g, "-")}.${hash(name).slice(0, 8)}`;
  if (name === name.toLowerCase()) return name;
  if (!clashes.has(pipeline)) {
    const all = [...pipeline.steps.values(), ...pipeline.claims.map((claim) => ({ ...claim, kind: "claim" }))];
    const folded = [...new Set(all.map((each) => `${each.kind}-${each.name}`))].map((id) => id.toLowerCase()).sort();
    clashes.set(pipeline, new Set(folded.filter((id, index) => id === folded[index + 1])));
  }
  return clashes.get(pipeline)?.has(`${kind}-${name}`.toLowerCase()) ? `${name}.${hash(name).slice(0, 8)}` : name;
}

export function provenancePage(pipeline: Pipeline, step: Named): Destination {
  return { path: `provenance/${step.kind}-${fileName(pipeline, step)}.html` };
}

/** A relative address, so that the site works under any base path and from disk. */
export function relativeAddress(from: string, { path, fragment = "", query = "" }: Destination): string {
  const anchor = fragment && `#${encodeURIComponent(fragment)}`;
  if (from === path && anchor && !query) return anchor;
  // `posix.relative` is slow, and a site has tens of thousands of links.
  let [folder, up] = [from.slice(0, from.lastIndexOf("/") + 1), ""];
  while (!path.startsWith(folder)) {
    folder = folder.replace(/[^/]*\/$/, "");
    up += "../";
  }
  return up + encodePath(path.slice(folder.length)) + query + anchor;
}

export function isExternal(url: string): boolean {
  return /^([a-z][a-z\d+.-]*:|\/\/)/i.test(url) && !isOnThisMachine(url);
}

/** Such as C:/Users/name/a.png or file:///home/name/a.png, which an editor writes for a pasted picture. */
export function isOnThisMachine(url: string): boolean {
  return /^([a-z]|file):/i.test(url);
}

/** Unlike decodeURIComponent, this leaves a stray % as it is. */
export function decodeAddress(address: string): string {
  return new URLSearchParams(`a=${address.replace(/[+&]/g, encodeURIComponent)}`).get("a") as string;
}

/** Where the drawing of a picture in PDF lies. */
export function drawingPath(pdf: string): string {
  return `${pdf}.svg`;
}

/** Where a picture lies once it has been turned or trimmed. */
export function editedPath(picture: string, edits: object): string {
  return `${picture}.${hash(JSON.stringify(edits)).slice(0, 8)}.pdf`;
}

export function uneditedPath(edited: string): string {
  return edited.replace(/\.\w+\.pdf$/, "");
}
