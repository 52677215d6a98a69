import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Step } from "../config/step.ts";
import type { Place, Problem } from "../core/errors.ts";
import { isFile } from "../core/files.ts";
import type { Files } from "../core/folder.ts";
import { suggest } from "../core/suggest.ts";
import { unescaped } from "./html.ts";
import { pagePath } from "./page.ts";

interface Link {
  written: string;
  path: string;
  fragment: string;
  place: Place;
}

export function provenancePath({ kind, name }: Pick<Step, "kind" | "name">): string {
  return `provenance/${kind}-${name}.html`;
}

/** A relative address, so that the site works under any base path and from disk. */
export function relativeAddress(from: string, path: string, fragment: string = ""): string {
  const hash = fragment && `#${encodeURIComponent(fragment)}`;
  if (from === path && hash) return hash;
  const route = posix.relative(posix.dirname(`/${from}`), `/${path}`);
  return route.split("/").map(encodeURIComponent).join("/") + hash;
}

/** The site's files, and the links that authors have written to them. */
export class Addresses {
  readonly files: Files = new Map();
  readonly #root: string;
  readonly #links: Link[] = [];

  constructor(root: string) {
    this.#root = root;
  }

  /** Gives the address for a link on the page `from`, and notes it for `check`. */
  link(from: string, written: string, place: Place): string {
    const [, route, query = "", hash = ""] = /^([^?#]*)(\?[^#]*)?(?:#(.*))?$/s.exec(written) as string[];
    const joined = route.startsWith("/") ? posix.join(".", route) : posix.join(posix.dirname(from), route);
    const path = route === "" ? from : pagePath(decodeAddress(joined).replace(/^\.\/?$|(?<=\/)$/, "index.html"));
    const fragment = decodeAddress(hash);
    this.#links.push({ written: decodeAddress(written), path, fragment, place });
    return relativeAddress(from, published(path), fragment).replace(/#|$/, (mark) => query + mark);
  }

  /** Copies in the files that are linked to, and no others, and reports each link that leads nowhere. */
  check(): Problem[] {
    const ids = new Map<string, string[]>();
    return this.#links.flatMap(({ written, path, fragment, place }) => {
      const source = posix.join("content", path);
      if (!this.files.has(published(path))) {
        if (source.startsWith("../") || !isFile(join(this.#root, source))) {
          const pages = [...this.files.keys()].filter((name) => /^(?!provenance\/).*\.html$/.test(name));
          const remedy = path.endsWith(".html")
            ? suggest(
                path.replace(/html$/, "md"),
                pages.map((name) => name.replace(/html$/, "md")),
              )
            : `Put the file at ${source} in the project, or correct the path.`;
          return { place, cause: `The link or image "${written}" leads nowhere.`, remedy };
        }
        this.files.set(published(path), readFileSync(join(this.#root, source)));
      }
      if (!fragment || !path.endsWith(".html")) return [];
      if (!ids.has(path)) {
        const found = String(this.files.get(published(path))).matchAll(/(?: id|<a name)=["']([^"']*)/g);
        ids.set(
          path,
          [...found].map(([, id]) => unescaped(id)),
        );
      }
      const known = ids.get(path) as string[];
      if (known.includes(fragment)) return [];
      return { place, cause: `The link "${written}" leads to no section or label.`, remedy: suggest(fragment, known) };
    });
  }
}

/** A file beside content/, such as ../data/trials.csv, goes under files/. */
function published(path: string): string {
  return path.replace(/^\.\.\//, "files/");
}

/** Unlike decodeURIComponent, this leaves a stray % as it is. */
export function decodeAddress(address: string): string {
  return new URLSearchParams(`a=${address.replace(/[+&]/g, encodeURIComponent)}`).get("a") as string;
}
