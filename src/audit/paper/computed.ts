// What a pipeline computed or printed, as the outputs that its paper is checked against.
import { posix, resolve } from "node:path";
import { takesShippedResult } from "../../config/claim-needs.ts";
import { withNeeds } from "../../config/graph.ts";
import { isWithin } from "../../config/path-pattern.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import type { Place } from "../../core/errors.ts";
import { isFile, projectPath, readNamedFile, statOf } from "../../core/files.ts";
import { toJson } from "../../core/json.ts";
import type { Paper } from "../../formats/paper/paper.ts";
import type { Results } from "../../runner/results.ts";
import type { OutputRow } from "../match/search/output-rows.ts";
import { type LeftOut, MOST_BYTES, type Output, whyUnsearchable } from "./outputs.ts";
import { type Code, SCRIPT, Typed } from "./typed.ts";

/** A step may read these as it reads data, but a person wrote their numbers. */
const DOCUMENT = /\.(?:tex|md|typ|ipynb)$/i;

const NOTES = /\.(?:txt|log|r?out|lst)$/i;
/** A larger file is data. */
const LARGEST_NOTES = 200_000;

const RESULT_FILE = /\.(?:[ct]sv|json|xlsx|ipynb|html|tex)$/i;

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
    const isPaper = (path: string): boolean => papers.some(({ file }) => file === path);
    const readsPaper = behind
      .flatMap((each) => surelyRead(pipeline, each, results))
      .some((path) => isPaper(path) && !DOCUMENT.test(path) && !SCRIPT.test(path));
    const typedIn = typedFor(
      behind.flatMap((each) => codeOf(pipeline, each, results)),
      behind.flatMap((each) => notesOf(pipeline, each, results)),
      results.provenance(step.id).outputs,
    );
    const origin = {
      restsOnShipped: behind.some(takesShippedResult),
      isUnvouched: given.some(({ path }) => isPaper(path) && !SCRIPT.test(path)),
    };
    return outputsOf(step, results).flatMap(({ hash, ...output }) => {
      const original = given.find((file) => file.hash === hash);
      const reason = readsPaper
        ? "its step reads the paper"
        : original
          ? "it is a copy of a file that was not computed"
          : whyUnsearchable(output);
      if (reason) leftOut.push({ file: output.file, reason });
      return reason ? [] : { ...output, ...origin, typed: typedIn(output.file) };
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

/** A main script often ends by typesetting the paper, whose numbers then reach only what LaTeX writes and prints. */
function typedFor(code: Code[], notes: Code[], outputs: { path: string }[]): (file: string) => Typed {
  const all = new Typed(code, notes);
  const stems = outputs.flatMap(({ path }) => (path.endsWith(".aux") ? posix.parse(path).name : []));
  if (stems.length === 0) return () => all;
  const withoutLatex = new Typed(
    code.filter(({ file }) => !file.endsWith(".tex")),
    notes,
  );
  return (file) => (stems.includes(posix.parse(file).name) || !RESULT_FILE.test(file) ? all : withoutLatex);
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

/** A step that names a whole folder is given the paper and its drafts too, which seldom means that it reads them. */
function surelyRead({ root }: Pipeline, step: Step, results: Results): string[] {
  const { inputs, read } = results.provenance(step.id);
  const named = (step.inputs ?? []).map(({ written }) => projectPath(root, step.folder, written));
  const isOnlyInFolder = (path: string): boolean =>
    !read.includes(path) && !named.includes(path) && named.some((folder) => isWithin(path, folder));
  return inputs.flatMap(({ path }) => (results.producerOf(path) || isOnlyInFolder(path) ? [] : path));
}

/** Such as an old log, which a step may print among its own results. */
function notesOf(pipeline: Pipeline, step: Step, results: Results): Code[] {
  return surelyRead(pipeline, step, results).flatMap((file) => {
    const isNotes = NOTES.test(file) && (statOf(resolve(pipeline.root, file))?.size ?? Infinity) <= LARGEST_NOTES;
    return isNotes ? { file, text: String(results.readFile(file) ?? "") } : [];
  });
}

function codeOf(pipeline: Pipeline, step: Step, results: Results): Code[] {
  const { sources, inputs } = results.provenance(step.id);
  const written = [
    ...[...sources, ...inputs.filter(({ path }) => !results.producerOf(path) && SCRIPT.test(path))].map(
      ({ path }) => path,
    ),
    ...surelyRead(pipeline, step, results).filter((path) => DOCUMENT.test(path)),
  ];
  const { file, line = 1 } = step.locate();
  const declared = JSON.stringify([step.params, "argv" in step.action && step.action.argv]).replaceAll(",", ", ");
  return [
    ...written.map((path) => ({ file: path, text: String(results.readFile(path) ?? "") })),
    { file, text: "\n".repeat(line - 1) + declared },
  ];
}
