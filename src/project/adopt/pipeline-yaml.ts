// The pipeline that `adopt` writes, as a person would lay it out.
import { dump } from "js-yaml";
import type { NamedOutput, ShownStep } from "./named-outputs.ts";

export function pipelineYaml(steps: ShownStep[]): string {
  const namedOutputs = steps.flatMap((step) => step.namedOutputs);
  const ofKind = (...kinds: NamedOutput["kind"][]): NamedOutput[] =>
    namedOutputs.filter(({ kind }) => kinds.includes(kind));
  const lines = [
    "folder: ..",
    ...section("experiments", [...steps.flatMap(stepLines), ...ofKind("table", "value").map(fileLine)]),
    ...section("figures", ofKind("figure").map(fileLine)),
    ...section("tables", ofKind("table").map(fileLine)),
  ];
  const example = ofKind("table").at(-1)?.name ?? "NAME";
  return `${lines.join("\n")}

# To check what the paper prints, paste a table into a file, and add for instance:
# claims:
#   table-1: { printed: paper/table-1.txt, against: ${example} }
#   abstract: { says: What the sentence claims., numbers: { "${example}[COLUMN=LABEL].COLUMN": "0.49" } }
`;
}

function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? ["", `${title}:`, ...lines] : [];
}

function stepLines({ name, entry, shared }: ShownStep): string[] {
  const remark = shared.length > 0 ? [`  # One step, because several of these scripts write ${flow(shared)}.`] : [];
  const fields = Object.entries(entry).flatMap(([key, value]) => (value ? `    ${key}: ${flow(value)}` : []));
  return [...remark, `  ${flow(name)}:`, ...fields];
}

function fileLine({ kind, name, path }: NamedOutput): string {
  const entry = kind === "figure" ? { file: path, alt: `The picture ${path}` } : { file: path };
  return `  ${flow(name)}: ${flow(entry)}`;
}

/** YAML on one line. */
function flow(value: unknown): string {
  return dump(value, { flowLevel: 0, lineWidth: -1, quoteStyle: "double" }).trimEnd();
}
