// Pandoc for citations, with its answers kept by content, so that it is loaded only when they change.

import { dependencies } from "../../../package.json";
import type { PageEntry } from "../../config/pages/page-list.ts";
import type { Project } from "../../config/root.ts";
import type { SiteConfig } from "../../config/site.ts";
import { collect } from "../../core/errors.ts";
import { readText } from "../../core/files.ts";
import { Store } from "../../core/store.ts";
import { documentJson, element, metadata } from "../../formats/pandoc/ast.ts";
import { type Conversion, convert, type PandocJob, warmPandoc } from "../../formats/pandoc/pandoc.ts";
import { citationOf, citeElement } from "./elements.ts";
import { readLibrary } from "./library.ts";

const NAMES_BIBLIOGRAPHY = /^[ "]*bibliography:/m;
/** Rough, as a wrong guess only starts Pandoc too early or too late. */
const POSSIBLE_KEY = /@\{?([^\s\];,}]*[\p{L}\d])/gu;

export async function askPandoc(root: string, job: PandocJob): Promise<Conversion> {
  const recipe = JSON.stringify([dependencies["pandoc-wasm"], job]);
  const answer = await new Store(root, "citations").remember(recipe, async () => JSON.stringify(await convert(job)));
  return JSON.parse(String(answer));
}

/** In a project that cites something and has no citations cached, starts Pandoc while the pipeline runs. */
export function warmCitations({ root, manuscript }: Project, { pages, bibliography }: SiteConfig): void {
  if (!new Store(root, "citations").isEmpty) return;
  const { entries } = readLibrary(root, bibliography, []);
  const cites = ({ file = "" }: PageEntry): boolean => {
    const text = collect([], () => readText(root, file)) ?? "";
    return [...text.matchAll(POSSIBLE_KEY)].some(([, key]) => entries.has(key)) || NAMES_BIBLIOGRAPHY.test(text);
  };
  if (![...pages, { name: "", file: manuscript }].some(cites)) return;
  const citation = citeElement(citationOf([{ key: "a" }]), () => []);
  warmPandoc({
    options: { from: "json", to: "json", citeproc: true, bibliography: ["a.bib"] },
    input: documentJson(metadata({ "link-citations": true }), [element("Para", [citation])]),
    files: { "a.bib": "@article{a, author={B, C and D, E}, title={F {G}}, journal={H}, pages={1--2}, year=2000}" },
  });
}
