// Which project a command means: by the working folder, or by the document that it names.
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { UserError } from "../core/errors.ts";
import {
  exists,
  isFile,
  isOutside,
  isReadable,
  namesIn,
  projectPath,
  readBytes,
  realPath,
  statOf,
} from "../core/files.ts";
import { shellWord } from "../core/text.ts";
import { quartoFileFor, readQuarto } from "./pages/quarto.ts";
import {
  foldersUpFrom,
  PAGE_FILE,
  PIPELINE_FILE,
  type Project,
  pipelineRoot,
  QUARTO_FILES,
  WITH_CODE,
} from "./root.ts";

const WHOLE_PROJECT = [".git", "ro-crate-metadata.json"];
const PATH_UPWARDS = /(?<![\w./])(?:\.\.\/)+\w[\w.-]*/g;
/** What R's and Python's tools take for the top of a project. */
const TOP_OF_PROJECT = /\.Rproj$|^(\.here|DESCRIPTION|renv\.lock|pyproject\.toml|_quarto\.ya?ml)$/;

export function findProject(named: string = "."): Project {
  const stats = statOf(named);
  if (!stats) throw new UserError({ cause: `${named} does not exist.`, remedy: "Check the path." });
  if (stats.isDirectory()) return inFolder(realPath(named));
  const file = join(realPath(dirname(resolve(named))), basename(named));
  if (!PAGE_FILE.test(file) && !QUARTO_FILES.includes(basename(file))) {
    const remedy = "Name a .qmd, .Rmd, .ipynb or .md file. To trace a paper's numbers, use: recount check";
    throw new UserError({ cause: `${named} is not a document that recount builds.`, remedy });
  }
  const around = pipelineRoot(dirname(file));
  if (around && projectPath(around, file).startsWith("content/")) return { root: around };
  const root = around ?? rootAbove(file);
  const manuscript = projectPath(root, file);
  const quartoFile = quartoFileFor(root, manuscript);
  const quarto = quartoFile ? readQuarto(root, quartoFile) : undefined;
  const isOfWhole = quarto?.isOneWork && quarto.pages().some((page) => page.file === manuscript);
  return { root, manuscript: isOfWhole ? quartoFile : manuscript };
}

function inFolder(start: string): Project {
  const around = pipelineRoot(start);
  if (around) return { root: around };
  const file = foldersUpFrom(start)
    .flatMap((folder) => QUARTO_FILES.map((name) => join(folder, name)))
    .find(isFile);
  if (file) return findProject(file);
  const [document, other] = namesIn(start, WITH_CODE).filter((name) => !/^(readme\.|[._])/i.test(name));
  if (document && !other) return findProject(join(start, document));
  throw new UserError({
    cause: `There is no ${PIPELINE_FILE} in this folder or any above it.`,
    remedy: document
      ? `Name the document, as in: recount build ${shellWord(document)}`
      : "Go to your project, or start one with: recount init DIR",
  });
}

/**
 * A manuscript's code often reads ../data, so its project is the repository or archive that it lies in. Without one it is
 * the nearest folder that is marked as a project, and that holds all that the document names.
 */
function rootAbove(file: string): string {
  const candidates = foldersUpFrom(dirname(file)).filter((one) => isOutside(projectPath(one, homedir())));
  const whole = candidates.find((one) => WHOLE_PROJECT.some((name) => exists(join(one, name))));
  if (whole) return whole;
  const isMarked = (folder: string): boolean => isReadable(folder) && namesIn(folder, TOP_OF_PROJECT).length > 0;
  const named = String(readBytes(file)).match(PATH_UPWARDS) ?? [];
  const climbs = named.filter((path) => exists(join(file, "..", path))).map((path) => path.split("../").length - 1);
  const depth = Math.max(0, candidates.findIndex(isMarked), ...climbs);
  return candidates[Math.min(depth, candidates.length - 1)] ?? dirname(file);
}
