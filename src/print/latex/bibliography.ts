import { authorsAndYears } from "../../document/citations/format.ts";
import { inlines } from "../../document/nodes.ts";
import { findAll } from "../../document/walk.ts";
import { documentJson, type Element, element, metadata, stringify } from "../../formats/pandoc/ast.ts";
import { convert } from "../../formats/pandoc/pandoc.ts";
import { allNodes, type Manuscript } from "../manuscript.ts";
import { listedWork } from "../nodes.ts";
import type { PandocWriter } from "../writer.ts";
import { rawBlocks } from "./source.ts";

/** BibTeX takes only ASCII in a key, and not all of that. */
export function bibtexKey(key: string): string {
  return key.replace(/[^\w:./+-]/gu, (sign) => `u${sign.codePointAt(0)?.toString(16)}`);
}

/** The cited works, in the fields that every BibTeX style knows, whatever form they came in. */
export async function toBibtex({ works }: Manuscript): Promise<string> {
  const references = [...works].map(([key, { abstract: _abstract, annote: _annote, keyword: _keyword, ...work }]) =>
    element("MetaMap", { ...work, id: element("MetaString", bibtexKey(key)) }),
  );
  const input = documentJson(metadata({ references }), []);
  const { text, error } = await convert({
    options: { from: "json", to: "bibtex", standalone: true, wrap: "none" },
    input,
  });
  if (error) throw new Error(error);
  const byKey = new Map([...works].map(([key, work]) => [bibtexKey(key), work]));
  const ranged = text.replace(/^ {2}pages = .*/gm, (field) => field.replace(/-+/g, "--"));
  return ranged.replace(/^@(phdthesis|mastersthesis|techreport)\{([^,]+),.*?^\}/gms, (entry, type, key) => {
    // Pandoc makes every thesis a doctor's, and gives it and a report a publisher, which BibTeX would not print.
    const isMasters = /master|mathesis|^m\.?\s?[as]c?\b/i.test(stringify(byKey.get(key)?.genre));
    return entry
      .replace(/^@phdthesis/, isMasters ? "@mastersthesis" : "$&")
      .replace(/^ {2}publisher =/m, type === "techreport" ? "  institution =" : "  school =");
  });
}

/** What BibTeX would write, but in the chosen style, so that pdfLaTeX alone gives the whole paper. */
export async function referenceList(root: string, writer: PandocWriter, format: string): Promise<Element[]> {
  const { manuscript } = writer;
  const entries = findAll(findAll(allNodes(manuscript), "bibliography").slice(0, 1), "div");
  const keys = [...manuscript.works.keys()];
  const options = manuscript.report.citationOptions;
  // natbib reads an item's label as "Authors(year)".
  const labels = await authorsAndYears(
    root,
    { ...options, csl: format === "author-date" ? options.csl : undefined },
    keys,
  );
  const items = entries.flatMap((entry) => {
    const key = entry.attributes?.key as string;
    const [authors, year] = [labels.get(key)?.authors, labels.get(key)?.year].map((text) =>
      writer.inlines(inlines(text)),
    );
    return [
      "\\bibitem[{",
      authors,
      "}(",
      year,
      `)]{${bibtexKey(key)}}\n`,
      writer.inlines(listedWork(entry).line),
      "\n\n",
    ];
  });
  return rawBlocks([`\\begin{thebibliography}{${entries.length}}\n\n`, ...items, "\\end{thebibliography}"]);
}
