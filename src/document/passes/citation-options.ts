// What site.yaml and the pages' headers ask of citations, as one set of options for the whole report.

import { posix } from "node:path";
import type { NamedFile } from "../../config/print.ts";
import type { SiteConfig } from "../../config/site.ts";
import { collect, type Problem } from "../../core/errors.ts";
import type { CitationOptions } from "../citations/format.ts";
import { readCitationStyle } from "../citations/style.ts";
import type { FileSource, PageSource } from "./source.ts";

export function citationOptions(
  config: SiteConfig,
  sources: PageSource[],
  { root, results }: FileSource,
  lang: string,
  { problems, warnings }: { problems: Problem[]; warnings: Problem[] },
): CitationOptions {
  const named = ({ page }: PageSource, { path, place }: { path: string; place: NamedFile["place"] }): NamedFile => ({
    file: posix.join(posix.dirname(page.file), path),
    place,
  });
  const styles = sources.flatMap((source) => (source.header.csl ? named(source, source.header.csl) : []));
  const csl = config.print.csl ?? styles[0];
  for (const { place } of styles.filter(({ file }) => file !== csl.file)) {
    warnings.push({ place, cause: `"csl" has no effect here, as the whole report is set in ${csl.file}.` });
  }
  const faults: Problem[] = [];
  if (csl) collect(faults, () => readCitationStyle(root, csl));
  problems.push(...faults.map((fault) => ({ ...fault, instead: "The default style is used." })));
  return {
    lang,
    csl: faults.length > 0 ? undefined : csl,
    bibliographyFiles: [
      ...config.bibliography,
      ...sources.flatMap((source) => source.header.bibliography.map((each) => named(source, each))),
      // Code may write one, as knitr's write_bib does.
    ].map((each) =>
      results.producerOf(each.file) ? { ...each, text: String(results.readFile(each.file) ?? "") } : each,
    ),
    nocite: sources.flatMap(({ header, page }) => header.nocite.map((key) => ({ key, place: { file: page.file } }))),
  };
}
