// How each kind of script is run by hand.
import { findOnPath } from "../../runner/plan/executable.ts";

export const PYTHON = process.platform === "win32" ? "python" : "python3";

export interface Language {
  files: RegExp;
  /** `file` is from the folder in which the command starts. */
  command(file: string): string[];
  /** Whether it always starts in the script's own folder. */
  runsInPlace?: boolean;
  /** Whether it runs others, and so may be a package's main script. */
  isWorkflow?: boolean;
  /** The R packages that the command itself needs. */
  needs?: string[];
}

/** In R and Python, as JSON spells it. */
export function inQuotes(text: string): string {
  return JSON.stringify(text);
}

function firstInstalled(...programs: string[]): string {
  return programs.find((program) => findOnPath(program)) ?? programs[0];
}

const workflow = { runsInPlace: true, isWorkflow: true };

const LANGUAGES: Language[] = [
  // Each of these would take a shipped result for one that is up to date, unless it is told not to.
  {
    files: /(^|\/)(GNU)?makefile$|\.mk$/i,
    command: (file) => ["make", "-B", "-k", ...(/\.mk$/.test(file) ? ["-f", file] : [])],
    ...workflow,
  },
  {
    files: /(^|\/)Snakefile$|\.smk$/,
    command: (file) => ["snakemake", "--cores", "1", "--forceall", "--keep-going", "--snakefile", file],
    isWorkflow: true,
  },
  {
    files: /(^|\/)_targets\.R$/,
    command: () => ["Rscript", "-e", 'targets::tar_destroy("all", ask = FALSE); targets::tar_make()'],
    needs: ["targets"],
    ...workflow,
  },
  { files: /\.r$/i, command: (file) => ["Rscript", file] },
  {
    files: /\.rmd$/i,
    command: (file) => ["Rscript", "-e", `rmarkdown::render(${inQuotes(file)}, quiet = TRUE)`],
    needs: ["rmarkdown"],
    runsInPlace: true,
  },
  { files: /\.qmd$/i, command: (file) => ["quarto", "render", file], runsInPlace: true },
  {
    files: /\.ipynb$/i,
    command: (file) => ["jupyter", "nbconvert", "--to", "notebook", "--execute", file],
    runsInPlace: true,
  },
  { files: /\.py$/i, command: (file) => [PYTHON, file] },
  { files: /\.(ba)?sh$/i, command: (file) => ["bash", file] },
  { files: /\.jl$/i, command: (file) => ["julia", file] },
  {
    files: /\.m$/,
    command: (file) =>
      firstInstalled("octave", "matlab") === "octave"
        ? ["octave", "--no-gui", "--quiet", file]
        : ["matlab", "-batch", `run('${file.replaceAll("'", "''")}')`],
  },
  { files: /\.do$/i, command: (file) => [firstInstalled("stata-mp", "stata-se", "stata"), "-b", "do", file] },
];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ files }) => files.test(path));
}
