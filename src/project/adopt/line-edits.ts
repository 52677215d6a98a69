// What a data editor would change in one line of a script.
import { existsSync } from "node:fs";
import { posix, resolve } from "node:path";
import { isOutside } from "../../core/files.ts";
import { PROJECT_MARK } from "../../runner/patch.ts";
import { likelyFolders } from "./folders.ts";
import { type ForeignPaths, isForeign } from "./foreign-paths.ts";
import type { Package } from "./package.ts";

/**
 * Each includes those before it. `calls` can change no result. The others rest on a guess that some text is a path:
 * one on the author's machine, or any that leads nowhere.
 */
export const REACHES = ["calls", "foreign paths", "broken paths"] as const;
export type Reach = (typeof REACHES)[number];

/** In these, a path need have no quotation marks. */
const HAS_BARE_PATHS = /\.((ba|z)?sh|mk|do|m)$|makefile$/i;
const LITERAL = /"([^"\n]*)"|'([^'\n]*)'/g;
const LITERAL_OR_BARE = /"([^"\n]*)"|'([^'\n]*)'|(?<=[\s=])((?:~|\/|[A-Za-z]:[\\/])[^\s"';|&<>)]+)/g;
const COMMENT = /^\s*(#|\/\/|%|\* )/;
const MOVES_TO = /\b(?:setwd|chdir|cd)\b[ (]*(?:dir *= *)?r?$/;
const MOVES_TO_VARIABLE = /\b(?:setwd|chdir)\( *([\w.]+) *\)|\bcd +"?\$\{?(\w+)\}?"?\s*$/gm;
const ASSIGNS = /^\s*(?:export +)?([\w.]+)\s*(?:<-|=)\s*r?$/;
/** R's calls that install something, or that need a screen. */
const UNWANTED_CALL =
  /(?<![\w.$:])(?:(?:utils::)?(?:install|update)\.packages|(?:(?:devtools|remotes)::)?install_(?:github|version|url)|BiocManager::install|renv::restore|View|windows|quartz|[xX]11|win\.graph)(?=\()/g;
const DOES_NOTHING = "(function(...) invisible())";
const ASKS_RSTUDIO = /(?:rstudioapi::)?get(?:ActiveDocument|SourceEditor)Context\(\)\$path/g;
const INSTALLS_IN_NOTEBOOK = /^\s*[!%] *(pip3?|conda|mamba) install\b/;

export function lineEditor(
  pkg: Package,
  foreign: ForeignPaths,
  script: string,
  reach: Reach,
): (line: string) => string {
  const startVariables = [...pkg.codeOf(script).matchAll(MOVES_TO_VARIABLE)].map(
    ([, name, inShell]) => name ?? inShell,
  );
  const starts = reach === "broken paths" ? likelyFolders(pkg, script) : [];

  const exists = (path: string): boolean =>
    isOutside(path) ? existsSync(resolve(pkg.root, path)) : pkg.files.has(path) || pkg.folders.has(path);

  /** Undefined for a text that is to stay as it is. `isStart` says that the script moves there. */
  function correctionOf(spelled: string, isStart: boolean): string | undefined {
    if (isForeign(spelled)) return foreign.place(spelled, script, isStart);
    if (reach !== "broken paths" || /[$*{%]|:\/\//.test(spelled)) return undefined;
    const meanings = starts.map((folder) => posix.join(folder, spelled).replace(/^\.\/?$|\/$/, ""));
    if (spelled !== "" && meanings.some(exists)) return undefined;
    // Such as setwd("YOUR FOLDER"), or a path that climbs out of the package.
    const climbsOut = /^\.\.[\\/].*\w/.test(spelled) && meanings.every(isOutside);
    if (isStart || climbsOut) return foreign.place(spelled, script, isStart);
    // Windows and macOS overlook letter case, and Windows takes a backslash.
    const match = /^[^/].*\.\w+$/.test(spelled) ? foreign.match(spelled) : undefined;
    const tail = spelled.replace(/\\+/g, "/").replace(/^(\.\.?\/)+/, "");
    const isAlike = match && pkg.files.has(match) && `/${match}`.toLowerCase().endsWith(`/${tail.toLowerCase()}`);
    return isAlike && (spelled.includes("\\") || !match.endsWith(tail)) ? match : undefined;
  }

  function withPaths(line: string): string {
    return line.replace(HAS_BARE_PATHS.test(script) ? LITERAL_OR_BARE : LITERAL, (whole, ...groups) => {
      const spelled = groups.find((group) => typeof group === "string") as string;
      const at = groups.find((group) => typeof group === "number") as number;
      const [before, after] = [line.slice(0, at), line.slice(at + whole.length)];
      const isGoneTo = MOVES_TO.test(before) || startVariables.includes(ASSIGNS.exec(before)?.[1] as string);
      const place = correctionOf(spelled, isGoneTo && /^\s*([);#&|]|$)/.test(after));
      if (place === undefined) return whole;
      const path = [PROJECT_MARK, place].filter(Boolean).join("/") + (/[\\/]$/.test(spelled) ? "/" : "");
      const quote = whole !== spelled ? whole[0] : /makefile$|\.mk$/i.test(script) ? "" : '"';
      return quote + path + quote;
    });
  }

  return (line) => {
    if (script.endsWith(".ipynb") && INSTALLS_IN_NOTEBOOK.test(line)) return line.replace(/^\s*/, "$&pass  # ");
    if (COMMENT.test(line)) return line;
    const edited = reach === "calls" ? line : withPaths(line);
    if (!/\.(r|rmd|qmd)$/i.test(script)) return edited;
    return edited.replace(UNWANTED_CALL, DOES_NOTHING).replace(ASKS_RSTUDIO, () => `"${PROJECT_MARK}/${script}"`);
  };
}
