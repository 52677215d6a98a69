// The hashes of the outputs that a package came with. Without them, a file that `checkout` or a run by hand has since
// replaced would be compared with itself.
import { join } from "node:path";
import { hash } from "../../core/hash.ts";
import { listText, readList } from "../../core/own-files.ts";
import { privateFiles } from "../../core/private-files.ts";

export const SHIPPED_LIST = "pipeline/shipped.sha256";

/** The package's own version of an output. Jupyter gives a notebook that it has run another name. */
export function shippedCopyOf(path: string): string {
  return path.replace(/\.nbconvert\.ipynb$/, ".ipynb");
}

export function executedCopyOf(path: string): string {
  return path.replace(/\.ipynb$/, ".nbconvert.ipynb");
}

/** A page's styles and scripts, a workflow's own store and TeX's working files hold no result of the paper's. */
export function isByProduct(path: string): boolean {
  return /\.(css|js|map|woff2?|ttf|eot|aux|blg|dvi|fls|fdb_latexmk|synctex\.gz|toc)$|(^|\/)(_targets|_freeze|[^/]+_cache)\//.test(
    path,
  );
}

/** What stands for a private file's path. */
export function maskOf(path: string): string {
  return `#${hash(path).slice(0, 16)}`;
}

/** Hashes, by a path or its mask. */
export function readShipped(root: string): Map<string, string> {
  return new Map(readList(join(root, SHIPPED_LIST)));
}

/** The list's text, with these files too. */
export function withShipped(root: string, files: { path: string; hash: string }[]): string {
  const list = readShipped(root);
  const hidden = privateFiles(
    root,
    files.map(({ path }) => path),
  );
  for (const file of files) list.set(hidden.has(file.path) ? maskOf(file.path) : file.path, file.hash);
  return listText([...list]);
}
