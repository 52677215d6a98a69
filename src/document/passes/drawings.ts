// A browser shows no PDF as a picture, so each gets a drawing beside it.
import { dependencies } from "../../../package.json";
import { collect, type Problem } from "../../core/errors.ts";
import type { Files } from "../../core/folder.ts";
import { hash } from "../../core/hash.ts";
import { Store } from "../../core/store.ts";
import { isPdf, pdfAsSvg } from "../../formats/pdf/drawing.ts";
import { drawingPath } from "../addresses.ts";
import type { Page } from "../report.ts";
import { findAll } from "../walk.ts";
import { nodesOf } from "./page.ts";

export function addDrawings(root: string, pages: Page[], files: Files, problems: Problem[]): void {
  if (![...files.keys()].some(isPdf)) return;
  const store = new Store(root, "drawings");
  const used = new Set<string>();
  for (const { to, url, place } of findAll(pages.flatMap(nodesOf), "image")) {
    const pdf = to && isPdf(to.path) && files.get(to.path);
    if (!pdf) continue;
    const key = hash(dependencies["@myriaddreamin/typst-ts-node-compiler"] + hash(pdf));
    const stored = store.readText(key);
    const svg = stored ?? collect(problems, () => pdfAsSvg(Buffer.from(pdf), url), place);
    if (!svg) continue;
    if (!stored) store.write(key, svg);
    used.add(key);
    files.set(drawingPath(to.path), svg);
  }
  store.prune(used);
}
