// Each page's code as a step.
import { posix } from "node:path";
import { collect, type Place, type Problem, UserError } from "../../core/errors.ts";
import { isOutside, readNamedFile } from "../../core/files.ts";
import { type Project, WITH_CODE } from "../root.ts";
import type { Step } from "../step.ts";
import { pagesWithCode } from "./page-list.ts";
import { quartoFileFor } from "./quarto.ts";
import { type CodePage, cellsOf, readCodePage } from "./read-page.ts";

/** In reading order, each after the notebooks that it embeds. A page that has no code has no step. */
export function pageSteps(project: Project, problems: Problem[]): Step[] {
  const { root } = project;
  const files = pagesWithCode(project);
  const first = project.manuscript && files[0];
  const seen = new Set<string>();
  function stepsFor(file: string, namedAt?: Place): Step[] {
    if (seen.has(file)) return [];
    seen.add(file);
    if (isOutside(file) || !WITH_CODE.test(file)) {
      const remedy = "Name a .ipynb, .qmd or .Rmd file in the project.";
      throw new UserError({ place: namedAt, cause: `${file} cannot be embedded.`, remedy });
    }
    if (namedAt) readNamedFile(root, file, namedAt);
    const page = readCodePage(root, file);
    // A manuscript that is asked for by name is built, draft or not.
    if (page.settings.isDraft && !namedAt && file !== first) return [];
    const embedded = page.parts.flatMap((part) => (part.type === "embed" ? stepsFor(part.file, part.place) : []));
    return cellsOf(page).length > 0 ? [...embedded, toStep(root, page)] : embedded;
  }
  return files.flatMap((file) => collect(problems, () => stepsFor(file)) ?? []);
}

function toStep(root: string, page: CodePage): Step {
  const { file, settings } = page;
  const folderOf = (path: string): string => posix.dirname(path).replace(/^\.$/, "");
  const workFolder = folderOf((settings.runsInProject && quartoFileFor(root, file)) || file);
  return {
    kind: "page",
    name: file,
    id: file,
    folder: folderOf(file),
    action: { type: "page", page, workFolder },
    params: {},
    listedNeeds: [],
    needs: [],
    shipped: [],
    isAdopted: false,
    runsTwice: false,
    cpus: 1,
    publishesLog: false,
    locate: () => ({ file }),
  };
}
