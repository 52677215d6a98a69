// Each page's code as a step.

import { posix } from "node:path";
import { parse } from "shell-quote";
import { collect, type Place, type Problem, UserError } from "../../core/errors.ts";
import { isOutside, readNamedFile } from "../../core/files.ts";
import { folderOf } from "../path-pattern.ts";
import { type Project, WITH_CODE } from "../root.ts";
import type { Action, Step } from "../step.ts";
import { pagesWithCode } from "./page-list.ts";
import { quartoFileFor, readQuarto } from "./quarto.ts";
import { type CodePage, cellsOf, readCodePage } from "./read-page.ts";

const INTERPRETERS: Record<string, string> = { ".r": "Rscript", ".py": "python3", ".sh": "bash" };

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
    return cellsOf(page).length > 0 ? [...embedded, pageStep(root, page)] : embedded;
  }
  return [...preRenderSteps(project), ...files.flatMap((file) => collect(problems, () => stepsFor(file)) ?? [])];
}

/** Like a page, such a script declares nothing, and later pages see what it writes. */
function preRenderSteps({ root, manuscript }: Project): Step[] {
  const file = manuscript && quartoFileFor(root, manuscript);
  if (!file) return [];
  return readQuarto(root, file).preRender.map((command) => {
    const words = parse(command);
    if (!words.every((word) => typeof word === "string") || /\.(ts|js|lua)$/.test(words[0])) {
      const cause = `recount cannot run the pre-render script ${command}, and without it the pages could be stale.`;
      throw new UserError({ place: { file }, cause, remedy: "Write it as an R, Python or shell script." });
    }
    const interpreter = INTERPRETERS[posix.extname(words[0]).toLowerCase()];
    const argv = interpreter ? [interpreter, ...words] : words;
    return undeclaredStep(`pre-render ${command}`, file, { type: "script", argv, outputs: [] });
  });
}

function pageStep(root: string, page: CodePage): Step {
  const { file, settings } = page;
  const workFolder = folderOf((settings.runsInProject && quartoFileFor(root, file)) || file);
  return undeclaredStep(file, file, { type: "page", page, workFolder });
}

function undeclaredStep(name: string, file: string, action: Action): Step {
  return {
    kind: "page",
    name,
    id: name,
    folder: folderOf(file),
    action,
    params: {},
    listedNeeds: [],
    needs: [],
    inputs: [],
    shipped: [],
    isAdopted: false,
    runsTwice: false,
    cpus: 1,
    publishesLog: false,
    locate: () => ({ file }),
  };
}
