// The two files that `adopt` writes, as a person would lay them out.
import { dump } from "js-yaml";
import type { Exhibit } from "./exhibits.ts";
import type { AdoptedStep } from "./steps.ts";

export type ShownStep = AdoptedStep & { exhibits: Exhibit[] };

export function pipelineYaml(steps: ShownStep[]): string {
  const exhibits = steps.flatMap((step) => step.exhibits);
  const section = (kinds: Exhibit["kind"][], more: (path: string) => object = () => ({})): object | undefined => {
    const entries = exhibits
      .filter(({ kind }) => kinds.includes(kind))
      .map(({ name, path }) => [name, { file: path, ...more(path) }]);
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  const entries = (indent: string, value: object = {}): string[] =>
    Object.entries(value).flatMap(([key, item]) => (item ? `${indent}${flow(key)}: ${flow(item)}` : []));
  const titled = (title: string, lines: string[]): string[] => (lines.length > 0 ? ["", `${title}:`, ...lines] : []);
  const scripts = steps.flatMap(({ name, entry, shared }) => [
    ...(shared.length > 0 ? [`  # One step, because several of these scripts write ${flow(shared)}.`] : []),
    `  ${flow(name)}:`,
    ...entries("    ", entry),
  ]);
  const lines = [
    "folder: ..",
    ...titled("experiments", [...scripts, ...entries("  ", section(["table", "value"]))]),
    ...titled(
      "figures",
      entries(
        "  ",
        section(["figure"], (path) => ({ alt: `The picture ${path}` })),
      ),
    ),
    ...titled("tables", entries("  ", section(["table"]))),
  ];
  const example = exhibits.findLast(({ kind }) => kind === "table")?.name ?? "NAME";
  return `${lines.join("\n")}

# To check what the paper prints, paste a table into a file, and add for instance:
# claims:
#   table-1: { printed: paper/table-1.txt, against: ${example} }
#   abstract: { says: What the sentence claims., numbers: { ${example}.0.COLUMN: "0.49" } }
`;
}

export function indexPage(title: string, steps: ShownStep[]): string {
  const sections = steps.flatMap(({ name, scripts, entry, exhibits }) => {
    const floats = exhibits.flatMap(({ kind, name, path }) =>
      kind === "figure" || kind === "table"
        ? `::: {#${kind === "figure" ? "fig" : "tbl"}-${name}}\n${code(path)}\n:::`
        : [],
    );
    const downloads = [
      ...exhibits.flatMap(({ kind, path }) => (kind === "download" ? path : [])),
      ...(entry.stdout ? [entry.stdout] : []),
    ];
    const links = downloads.map(
      (path) =>
        `- [${code(path)}](../${encodeURI(path).replace(/[()#?]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)})`,
    );
    if (floats.length + links.length === 0) return [];
    const makers = scripts.map(({ line }) => code(line)).join(" and ");
    return [`## ${name}`, `From ${makers}.`, ...floats, ...(links.length > 0 ? [links.join("\n")] : [])];
  });
  const opening =
    sections.length > 0 ? "What the package's scripts made." : "The scripts made no picture and no small table.";
  return `${[`# ${title.replace(/[!-/:-@[-`{-~]/g, (mark) => (/[-.,:()]/.test(mark) ? mark : `\\${mark}`))}`, opening, ...sections].join("\n\n")}\n`;
}

/** YAML on one line. */
function flow(value: unknown): string {
  return dump(value, { flowLevel: 0, lineWidth: -1, quoteStyle: "double" }).trimEnd();
}

function code(text: string): string {
  const line = text.replace(/\s+/g, " ");
  const fence = "`".repeat(1 + Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length)));
  return fence.length > 1 ? `${fence} ${line} ${fence}` : `\`${line}\``;
}
