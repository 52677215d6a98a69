import { documentJson, element, words } from "../formats/pandoc/ast.ts";
import { warmPandoc } from "../formats/pandoc/pandoc.ts";
import type { PrintFormat } from "./arrange.ts";

/** Gets Pandoc ready for a format while the pipeline runs and the pages are read. The PDF has no need of it. */
export function warmFormat(format: PrintFormat): void {
  if (format === "pdf") return;
  const formula = element("Math", [
    element("DisplayMath"),
    String.raw`\hat x_1^2 = \frac{\alpha}{\log(n)} \sum \text{a}`,
  ]);
  warmPandoc({
    options: { from: "json", to: format, ...(format === "docx" && { "output-file": "out.docx" }) },
    input: documentJson({}, [element("Para", [formula, ...words("a b")])]),
  });
}
