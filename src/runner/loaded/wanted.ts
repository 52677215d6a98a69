// A command that looks for something which it was not given would have found it by hand. So it runs again with that.
// A file that it went on to write is a saved result, and stays withheld.
import { ancestors, isWithin } from "../../config/path-pattern.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import { nameFrom } from "../../config/task-paths.ts";
import type { Problem } from "../../core/errors.ts";
import { placeOf } from "../cache/manifest.ts";
import type { Command, Footprint, Job } from "../job.ts";
import type { ProjectView, Question } from "./project-view.ts";

/** What a run asked of the project, other than about the files that it was given or made itself. */
export function questionsOf(
  { sought, listed, listedDeeply, words, wordsTold, written }: Footprint,
  given: Set<string>,
): Question[] {
  const made = new Set(written);
  const allWords = [...new Set([...words, ...wordsTold])].sort();
  const ask = (kind: Question["kind"], targets: string[]): Question[] => targets.map((target) => ({ kind, target }));
  return [
    ...ask(
      "path",
      sought.filter((path) => !made.has(path) && !given.has(path)),
    ),
    ...ask("listing", listed),
    ...ask("deep listing", listedDeeply),
    ...ask("words", allWords.length > 0 ? [allWords.join(" ")] : []),
  ];
}

/** Every path that a job's scratch folder holds from the start. */
export function presentIn({ assignment, files, command }: Job): Set<string> {
  const { emptyFolders, standIns = [], outputs = [] } = command as Command;
  const paths = [
    ...files.flatMap((file) => [file.path, placeOf(file)]),
    ...[assignment.folder, ...emptyFolders, ...standIns, ...assignment.packageFolders],
    ...outputs.map(({ path }) => path),
  ];
  return new Set(["", ...paths.flatMap((path) => ancestors(path.replace(/\/$/, "")))]);
}

/** The files, folders and earlier outputs that it lacked. */
export function wantedBy(step: Step, job: Job, footprint: Footprint, view: ProjectView): string[] {
  const there = new Set([...presentIn(job), ...footprint.written]);
  const lacking = (question: Question): string[] =>
    view.answer(step, question).filter((path) => !there.has(path.replace(/\/$/, "")));
  const wanted = questionsOf(footprint, there).flatMap((question) => {
    const paths = lacking(question);
    // It may go on into a folder that it has not yet seen.
    const folders = question.kind === "listing" ? paths.filter((path) => path.endsWith("/")) : [];
    return [...paths, ...folders.flatMap((folder) => lacking({ kind: "deep listing", target: folder.slice(0, -1) }))];
  });
  return [...new Set(wanted)];
}

/** Another step's output is only named to a command that does not list it, as that step may not have run. */
export function readStandIn(
  { root, outputs }: Pipeline,
  step: Step,
  job: Job,
  footprint: Footprint,
): Problem | undefined {
  const { read, perhapsRead, sought, listed, listedDeeply } = footprint;
  const isUsed = (standIn: string): boolean =>
    standIn.endsWith("/")
      ? [...listed, ...listedDeeply].includes(standIn.slice(0, -1)) ||
        sought.some((path) => isWithin(path, standIn.slice(0, -1)) && `${path}/` !== standIn)
      : [read, perhapsRead, sought].some((paths) => paths.includes(standIn));
  const output = job.command?.standIns?.filter(isUsed).flatMap((path) => outputs.at(path.replace(/\/$/, "")) ?? [])[0];
  if (!output) return undefined;
  if (step.kind === "page") return { cause: `It reads ${output.path}, for which ${output.step.id} has no result.` };
  return {
    cause: `It reads ${output.path}, which ${output.step.id} writes, without being given that.`,
    remedy: `Add ${nameFrom(root, step, output.path)} to its "inputs".`,
  };
}
