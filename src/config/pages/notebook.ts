// A Jupyter notebook's cells. Its stored outputs are never read. https://nbformat.readthedocs.io/en/latest/format_description.html
import * as z from "zod/mini";
import { type Place, UserError } from "../../core/errors.ts";
import { countLines } from "../../core/text.ts";
import { type Part, splitProse } from "./parts.ts";

const lines = z.pipe(
  z.union([z.string(), z.array(z.string())]),
  z.transform((text) => [text].flat().join("")),
);
const named = z.partial(z.object({ name: z.string(), language: z.string() }));
const schema = z.object({
  metadata: z.partial(z.object({ kernelspec: named, language_info: named })),
  cells: z.array(
    z.object({
      cell_type: z.string(),
      source: lines,
      metadata: z.optional(z.looseObject({ tags: z.optional(z.array(z.string())) })),
      attachments: z.optional(z.nullable(z.record(z.string(), z.record(z.string(), lines)))),
    }),
  ),
});

/** The tags of Jupyter Book and nbconvert. */
const TAG_OPTIONS: Record<string, object> = {
  "remove-cell": { include: false },
  "remove-input": { echo: false },
  "remove-output": { output: false },
  "hide-input": { "code-fold": true },
  "raises-exception": { error: true },
  "skip-execution": { eval: false },
};

export function readNotebook(text: string, file: string): { parts: Part[]; kernel?: string } {
  const { metadata, cells } = parse(text, file);
  const language = (metadata.kernelspec?.language ?? metadata.language_info?.name ?? "python").toLowerCase();
  const places = placesOfSources(text, file);
  const parts = cells.flatMap(({ cell_type: type, source: written, metadata: own, attachments }, index): Part[] => {
    const [source, place] = [written.replace(/\r\n?/g, "\n"), places[index] ?? { file }];
    if (type === "code") {
      const options = Object.assign(
        { tags: own?.tags },
        ...(own?.tags ?? []).map((tag) => TAG_OPTIONS[tag.replace("_", "-")]),
      );
      return source.trim() ? [{ type: "chunk", language, code: source, options, place, number: index + 1 }] : [];
    }
    const attached = source.replace(/\battachment:([^\s)"]+)/g, (whole, name) => {
      const [picture] = Object.entries(attachments?.[name] ?? {});
      return picture ? `data:${picture[0]};base64,${picture[1].replace(/\s/g, "")}` : whole;
    });
    return splitProse(`${attached}\n\n`, place);
  });
  return { parts, kernel: metadata.kernelspec?.name };
}

function parse(text: string, file: string): z.infer<typeof schema> {
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    const remedy = "Open it in Jupyter and save it again. A merge may have left its marks in it.";
    throw new UserError({ place: { file }, cause: "This is not a notebook of format 4.", remedy });
  }
}

/** Jupyter writes each line of a cell on a line of the file. */
function placesOfSources(text: string, file: string): Place[] {
  let [counted, line] = [0, 1];
  return [...text.matchAll(/^( {3}| {6}|\t{3})"source": ?(\[\n)?/gm)].map(({ 0: key, index }) => {
    line += countLines(text.slice(counted, index + key.length));
    counted = index + key.length;
    return { file, line };
  });
}
