// A Jupyter notebook: https://nbformat.readthedocs.io/en/latest/format_description.html
import { UserError } from "../../../core/errors.ts";
import { countLines } from "../../../core/text.ts";
import type { Block, Role } from "../blocks.ts";
import { codeBlock } from "./console.ts";
import { htmlBlocks } from "./html.ts";
import { parseJson } from "./json.ts";
import { latexBlocks } from "./latex.ts";
import { logBlocks } from "./log.ts";
import { markdownBlocks } from "./markdown.ts";
import type { Origin } from "./origin.ts";

type Text = string | string[];
type Reader = (source: string, origin: Origin) => Iterable<Block>;

interface NotebookCell {
  cell_type: string;
  source?: Text;
  outputs?: { text?: Text; data?: Record<string, Text> }[];
}

/** An output has several forms, of which the first is read. Plain text may cut a wide table short. */
const FORMS: [type: string, read: Reader][] = [
  ["text/html", htmlBlocks],
  ["text/markdown", markdownBlocks],
  ["text/plain", logBlocks],
  ["text/latex", latexBlocks],
];

export function* notebookBlocks(text: string, origin: Origin): Generator<Block> {
  const { cells } = (parseJson(text, origin.file) ?? {}) as { cells?: NotebookCell[] };
  if (!Array.isArray(cells)) {
    throw new UserError({
      place: { file: origin.file },
      cause: "The notebook has no cells.",
      remedy: "Save it again in Jupyter.",
    });
  }
  // What each cell takes up in the file, from its type to that of the next.
  const [before, ...written] = text.split(/(?="cell_type"\s*:)/);
  let first = countLines(before);
  for (const [index, { cell_type: type, source = "", outputs = [] }] of cells.entries()) {
    const own = written[index] ?? "";
    const read = (reader: Reader, part: Text, role: Role): Iterable<Block> => {
      const lines = [part].flat();
      const at = Math.max(
        0,
        own.indexOf(
          lines
            .slice(0, 1)
            .map((line) => JSON.stringify(line))
            .join(),
        ),
      );
      const line = first + countLines(own.slice(0, at)) + 1;
      const step = Number(Array.isArray(part) && /^.*,\r?\n/.test(own.slice(at, at + 1e4)));
      const positionOf: Origin["positionOf"] = (within) => ({ line: line + step * within, cell: `cell ${index + 1}` });
      return reader(lines.join("").replace(/\r\n?/g, "\n"), { ...origin, role, positionOf });
    };
    if (type === "markdown") yield* read(markdownBlocks, source, "text");
    else yield* read((code, within) => [codeBlock(code.split("\n"), within)], source, "code");
    for (const { text: printed, data = {} } of outputs) {
      const form = FORMS.find(([name]) => data[name]);
      if (printed) yield* read(logBlocks, printed, "output");
      else if (form) yield* read(form[1], data[form[0]], "output");
    }
    first += countLines(own);
  }
}
