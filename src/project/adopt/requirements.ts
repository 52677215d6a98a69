// The programs and packages that the scripts ask for, and that this machine lacks.
import { posix } from "node:path";
import { literalsIn, withoutComments } from "../../runner/code.ts";
import { findOnPath } from "../../runner/plan/executable.ts";
import type { Edits } from "./edits.ts";
import { inQuotes, languageOf, PYTHON } from "./languages.ts";
import type { Package } from "./package.ts";
import type { Script } from "./scripts.ts";
import type { Trials } from "./trials.ts";

const R_NAME = /^[A-Za-z][\w.]*[A-Za-z0-9]$/;
/** Where the name to install is not the name to import. */
const PIP_NAMES: Record<string, string> = {
  sklearn: "scikit-learn",
  skimage: "scikit-image",
  PIL: "pillow",
  cv2: "opencv-python",
  yaml: "pyyaml",
  bs4: "beautifulsoup4",
  Bio: "biopython",
  dateutil: "python-dateutil",
  mpl_toolkits: "matplotlib",
  pylab: "matplotlib",
};

export interface Missing {
  /** Such as "R packages". */
  what: string;
  names: string[];
  /** That installs them. */
  command?: string;
}

export async function missingFor(scripts: Script[], pkg: Package, edits: Edits, trials: Trials): Promise<Missing[]> {
  const reached = pkg.reachedFrom(scripts.flatMap(({ files }) => files));
  const code = (files: RegExp): string[] =>
    reached.filter((path) => files.test(path)).map((path) => withoutComments(edits.codeOf(path)));
  const own = new Set([...pkg.files, ...pkg.folders].map((path) => posix.basename(path, ".py")));
  const inR = [
    ...reached.flatMap((path) => languageOf(path)?.needs ?? []),
    ...code(/\.(r|rmd|qmd|ipynb)$/i).flatMap(rPackagesIn),
  ];
  const inPython = code(/\.(py|ipynb|qmd)$/i)
    .flatMap(modulesIn)
    .filter((name) => !own.has(name));
  // They are asked in a copy, where the package's own start-up files can do no harm.
  async function lacking(names: string[], argv: string[]): Promise<string[]> {
    if (names.length === 0 || !findOnPath(argv[0])) return [];
    const printed = await trials.ask([...argv, ...new Set(names)]);
    return (printed.match(/(?<=^lacks )\S+/gm) ?? []).sort();
  }
  const r = await lacking(inR, [
    "Rscript",
    "-e",
    'for (p in commandArgs(TRUE)) if (!nzchar(system.file(package = p))) cat("lacks", p, "\\n")',
  ]);
  const findSpec =
    "import importlib.util, sys\nfor m in sys.argv[1:]:\n  if m not in sys.modules and not importlib.util.find_spec(m): print('lacks', m)";
  const python = [
    ...new Set((await lacking(inPython, [PYTHON, "-c", findSpec])).map((name) => PIP_NAMES[name] ?? name)),
  ];
  const programs = [...new Set(scripts.map(({ argv }) => argv[0]))].filter(
    (name) => !/[/\\]/.test(name) && !findOnPath(name),
  );
  const missing: Missing[] = [
    { what: "Programs", names: programs },
    {
      what: "R packages",
      names: r,
      command: `Rscript -e 'install.packages(c(${r.map(inQuotes).join(", ")}), repos = "https://cloud.r-project.org")'`,
    },
    { what: "Python packages", names: python, command: `${PYTHON} -m pip install ${python.join(" ")}` },
  ];
  return missing.filter(({ names }) => names.length > 0);
}

function rPackagesIn(code: string): string[] {
  const loaded = [...code.matchAll(/\b(?:library|require|requireNamespace)\(\s*(["']?)([\w.]+)\1\s*(,[^()]*)?\)/g)];
  const named = loaded.flatMap(([, quote, name, rest = ""]) => (!quote && rest.includes("character.only") ? [] : name));
  const qualified =
    code.replace(/"[^"\n]*"|'[^'\n]*'/g, "").match(/(?<![\w.:])[A-Za-z][\w.]*(?=:::?[A-Za-z.`])/g) ?? [];
  const bare = [...code.matchAll(/\bp_load\(([^()]*)\)/g)].flatMap(([, list]) =>
    list.replace(/["']/g, "").split(/\s*,\s*/),
  );
  // A vector of names that is loaded in a loop.
  const vectors = /character\.only/.test(code)
    ? code.match(/((pack|pkg|lib)[\w.]*\s*(<-|=)|apply\(|\bin)\s*c\([^()]*\)(\s*,\s*(library|require))?/gi)
    : [];
  const looped = (vectors ?? [])
    .filter((text) => /pack|pkg|lib|require/i.test(text.replace(/c\(.*\)/s, "")))
    .flatMap(literalsIn);
  return [...named, ...qualified, ...bare.map((name) => name.trim()), ...looped].filter((name) => R_NAME.test(name));
}

function modulesIn(code: string): string[] {
  const lines = [
    ...code.matchAll(
      /^[ \t]*(?:from +(\w+)[\w.]* +import\b|import +([\w.]+(?: +as +\w+)?(?: *, *[\w.]+(?: +as +\w+)?)*) *(?:[#;].*)?\r?$)/gm,
    ),
  ];
  return lines.flatMap(([, from, list]) => from ?? list.split(",").map((part) => part.trim().split(/[. ]/)[0]));
}
