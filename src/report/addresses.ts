// Where things are in the site, and the way from one to another.
import { posix } from "node:path";
import type { Pipeline } from "../config/pipeline.ts";
import type { Step } from "../config/step.ts";
import { hash } from "../core/hash.ts";
import type { Destination } from "./tree.ts";

type Named = Pick<Step, "kind" | "name">;

const clashes = new WeakMap<Pipeline, Set<string>>();

export function pagePath(name: string): string {
  return name.replace(/\.md$/, ".html");
}

/** A step's or claim's name in a file's. Names that differ only in case would share a file on macOS and Windows. */
export function fileName(pipeline: Pipeline, { kind, name }: Named): string {
  if (name === name.toLowerCase()) return name;
  if (!clashes.has(pipeline)) {
    const all = [...pipeline.steps.values(), ...pipeline.claims.map((claim) => ({ ...claim, kind: "claim" }))];
    const folded = [...new Set(all.map((each) => `${each.kind}-${each.name}`))].map((id) => id.toLowerCase()).sort();
    clashes.set(pipeline, new Set(folded.filter((id, index) => id === folded[index + 1])));
  }
  return clashes.get(pipeline)?.has(`${kind}-${name}`.toLowerCase()) ? `${name}.${hash(name).slice(0, 8)}` : name;
}

export function provenanceOf(pipeline: Pipeline, step: Named): Destination {
  return { path: `provenance/${step.kind}-${fileName(pipeline, step)}.html` };
}

/** A relative address, so that the site works under any base path and from disk. */
export function relativeAddress(from: string, { path, fragment = "", query = "" }: Destination): string {
  const hash = fragment && `#${encodeURIComponent(fragment)}`;
  if (from === path && hash && !query) return hash;
  const route = posix.relative(posix.dirname(`/${from}`), `/${path}`);
  return route.split("/").map(encodeURIComponent).join("/") + query + hash;
}

export function isExternal(url: string): boolean {
  return /^([a-z][a-z\d+.-]*:|\/\/)/i.test(url);
}

/** Unlike decodeURIComponent, this leaves a stray % as it is. */
export function decodeAddress(address: string): string {
  return new URLSearchParams(`a=${address.replace(/[+&]/g, encodeURIComponent)}`).get("a") as string;
}
