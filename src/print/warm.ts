import { documentJson, element, words } from "../formats/pandoc/ast.ts";
import { rehearse } from "../formats/pandoc/pandoc.ts";
import type { PrintFormat } from "./arrange.ts";
import { hasTranslations } from "./typst/source.ts";

/** Gets Pandoc ready for a format while the pipeline runs and the pages are read. */
export function warmFormat(root: string, format: PrintFormat): void {
  if (format === "pdf" && hasTranslations(root)) return;
  const formula = element("Math", [
    element("DisplayMath"),
    String.raw`\hat x_1^2 = \frac{\alpha}{\log(n)} \sum \text{a}`,
  ]);
  const to = format === "pdf" ? "typst" : format;
  rehearse({
    options: { from: "json", to, ...(format === "docx" && { "output-file": "out.docx" }) },
    input: documentJson({}, [element("Para", [formula, ...words("a b")])]),
  });
}
