// A page declares no inputs. It sees the project as it would be after every script and each page before it.
import type { Pipeline } from "../../config/pipeline.ts";
import type { Step } from "../../config/step.ts";
import type { OutputFile } from "../cache/manifest.ts";
import type { Outcomes, StepOutcome } from "../outcome.ts";

const RENDERED = /(^|\/)(_freeze|_book|_site|_manuscript|site_libs|[^/]+_cache|[^/]+_files\/(figure-\w+|libs))(\/|$)/;

export interface MadeFile extends OutputFile {
  step: Step;
}

/** By path. Of two that write one path, the later counts. */
export function filesMadeBy(outcomes: StepOutcome[]): Map<string, MadeFile> {
  const entries = outcomes.flatMap(({ step, tasks }) =>
    tasks.flatMap(({ result }) => Object.entries(result?.files ?? {}).map(([path, file]) => [path, { ...file, step }])),
  );
  return new Map(entries as [string, MadeFile][]);
}

/** Those of the steps that have been settled so far. */
export function filesMadeBefore({ steps, outputs }: Pipeline, page: Step, outcomes: Outcomes): Map<string, MadeFile> {
  const ids = [...steps.keys()];
  const made = filesMadeBy(ids.slice(0, ids.indexOf(page.id)).flatMap((id) => outcomes.get(id) ?? []));
  for (const [path] of made) if (outputs.at(path)?.isPrinted) made.delete(path);
  return made;
}

/** Whether it is a page's figure or something else that a tool has rendered, which code seldom reads. */
export function isRendered(path: string): boolean {
  return RENDERED.test(path);
}
