// The pictures that are made of others: one that LaTeX's options turn or trim, a drawing of each PDF for browsers,
// and for blind review a PDF without its metadata.
import { dependencies } from "../../../package.json";
import { collect, type Place, type Problem } from "../../core/errors.ts";
import { isPdf } from "../../core/files.ts";
import { hash } from "../../core/hash.ts";
import { Store } from "../../core/store.ts";
import { pdfAsSvg, placedAsPdf } from "../../formats/pdf/drawing.ts";
import { editedPicture } from "../../formats/pdf/edited-picture.ts";
import { drawingPath, uneditedPath } from "../addresses.ts";
import type { Report } from "../report.ts";
import { findAll } from "../walk.ts";
import { nodesOf } from "./page.ts";

const TYPST = dependencies["@myriaddreamin/typst-ts-node-compiler"];

export function addDrawings(
  root: string,
  { pages, files, blinding }: Pick<Report, "pages" | "files" | "blinding">,
  problems: Problem[],
): void {
  // The downloads of computed figures and tables need nothing.
  if ([...files.keys()].every((path) => path.startsWith("data/") && !isPdf(path))) return;
  const store = new Store(root, "drawings");
  const used = new Set<string>();
  function derive(path: string, from: string, make: (source: Buffer) => string | Buffer, place?: Place): void {
    const source = files.get(from);
    if (!source) return;
    const key = hash(TYPST + path + hash(source));
    const stored = store.read(key);
    const made = typeof stored === "string" ? collect(problems, () => make(Buffer.from(source)), place) : stored;
    if (!made) return;
    if (made !== stored) store.write(key, made);
    used.add(key);
    files.set(path, made);
  }
  const shownPdfs = new Set<string>();
  for (const { to, url, edits, place } of findAll(pages.flatMap(nodesOf), "image")) {
    if (!to || !isPdf(to.path)) continue;
    if (edits) derive(to.path, uneditedPath(to.path), (picture) => editedPicture(picture, edits, url), place);
    derive(drawingPath(to.path), to.path, (pdf) => pdfAsSvg(pdf, url), place);
    shownPdfs.add(to.path);
  }
  // Last, since it keeps only the first page.
  if (blinding) for (const path of shownPdfs) derive(path, path, (pdf) => placedAsPdf(pdf) ?? pdf);
  store.prune(used);
}
