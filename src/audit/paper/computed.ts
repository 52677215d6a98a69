// What a pipeline computed or printed, as the outputs that its paper is checked against.
import { resolve } from "node:path";
import { withNeeds } from "../../config/graph.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import type { Place } from "../../core/errors.ts";
import { isFile, readNamedFile } from "../../core/files.ts";
import { toJson } from "../../core/json.ts";
import type { Paper } from "../../formats/paper/paper.ts";
import type { Results } from "../../runner/results.ts";
import type { OutputRow } from "../match/search/output-rows.ts";
import { type LeftOut, MOST_BYTES, type Output, whyUnsearchable } from "./outputs.ts";
import { type Code, SCRIPT, Typed } from "./typed.ts";

/** A step may read these as it reads data, but a person wrote their numbers. */
const DOCUMENT = /\.(?:tex|md|typ|ipynb)$/i;

export function computedOutputs(
  pipeline: Pipeline,
  results: Results,
  papers: Paper[],
): { outputs: Output[]; leftOut: LeftOut[] } {
  const leftOut: LeftOut[] = [];
  const steps = [...results.steps.values()]
    .map(({ step }) => step)
    .filter(({ kind, action }) => kind !== "figure" && action.type !== "file");
  const candidates = steps.flatMap((step) => {
    const behind = withNeeds(pipeline.steps, [step]);
    const given = behind.flatMap(({ id }) =>
      results.provenance(id).inputs.filter(({ path }) => !results.producerOf(path)),
    );
    const readsPaper = given.some(({ path }) =>
      papers.some(({ file }) => file === path && !DOCUMENT.test(path) && !SCRIPT.test(path)),
    );
    const typed = new Typed(behind.flatMap((each) => codeOf(each, results)));
    return outputsOf(step, results).flatMap(({ hash, ...output }) => {
      const original = given.find((file) => file.hash === hash);
      const reason = readsPaper
        ? "its step reads the paper"
        : original
          ? "it is a copy of a file that was not computed"
          : whyUnsearchable(output);
      if (reason) leftOut.push({ file: output.file, reason });
      return reason ? [] : { ...output, typed };
    });
  });
  // The largest are data that one script hands to the next.
  const tooLarge = new Set<Output>();
  let bytes = 0;
  for (const output of candidates.toSorted((a, b) => a.size - b.size)) {
    bytes += output.size;
    if (bytes > MOST_BYTES) tooLarge.add(output);
  }
  for (const { file } of tooLarge) leftOut.push({ file, reason: `the outputs may have ${MOST_BYTES / 1e6} MB in all` });
  return { outputs: [...candidates.filter((output) => !tooLarge.has(output)), ...quotations(pipeline)], leftOut };
}

/** The paper may quote what its claims audit. Those numbers were typed, and must not be taken for slips. */
function quotations({ root, claims }: Pipeline): Output[] {
  const quoted = (file: string, bytes: Buffer, place?: Place): Output => {
    const placesIn = ({ numbers }: OutputRow): Place[] =>
      numbers.map(({ position }) => place ?? { file, line: position.line });
    return { file, size: bytes.length, read: () => bytes, typed: { placesIn }, isQuoted: true };
  };
  const tables = new Set(
    claims.flatMap(({ printed }) => (printed && isFile(resolve(root, printed.file)) ? printed.file : [])),
  );
  return [
    ...[...tables].map((file) => quoted(file, readNamedFile(root, file))),
    ...claims.map(({ name, says, locate }) => quoted(`${name}.md`, Buffer.from(says), locate("says"))),
  ];
}

function outputsOf({ id }: Step, results: Results): (Output & { hash?: string })[] {
  const manifests = (results.steps.get(id)?.tasks ?? []).flatMap(({ name, result }) =>
    result ? { ...result, name } : [],
  );
  const value = results.value(id);
  // As `recount show` prints it, so that its lines can be looked up.
  const json = value === undefined ? undefined : Buffer.from(toJson(value, 2));
  return [
    ...(json ? [{ file: id, readAs: "result.json", size: json.length, read: () => json }] : []),
    ...manifests.flatMap(({ files, log, name }) => [
      ...Object.entries(files).map(([file, blob]) => ({ ...blob, file, read: () => results.readBlob(blob) })),
      ...(log
        ? [{ size: log.size, file: `log of ${name}`, readAs: "console.log", read: () => results.readBlob(log) }]
        : []),
    ]),
  ].map((output) => ({ ...output, step: id }));
}

function codeOf(step: Step, results: Results): Code[] {
  const { sources, inputs } = results.provenance(step.id);
  const written = [
    ...sources,
    ...inputs.filter(({ path }) => !results.producerOf(path) && (SCRIPT.test(path) || DOCUMENT.test(path))),
  ];
  const { file, line = 1 } = step.locate();
  const declared = JSON.stringify([step.params, "argv" in step.action && step.action.argv]).replaceAll(",", ", ");
  return [
    ...written.map(({ path }) => ({ file: path, text: String(results.readFile(path) ?? "") })),
    { file, text: "\n".repeat(line - 1) + declared },
  ];
}
