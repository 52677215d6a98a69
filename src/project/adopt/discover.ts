// Which scripts to run, where the user names none.
import { posix } from "node:path";
import { UserError } from "../../core/errors.ts";
import { withoutComments } from "../../runner/code.ts";
import { languageOf } from "./languages.ts";
import type { Package } from "./package.ts";

const MAIN =
  /(^|[\W_\d])(run|main|master|make|all|compile|build|replicate|replication|reproduce|runall|readme)([\W_\d]|$)/i;
/** As 01_clean.R and 2b-fit.py are, and 3D_plot.py is not. */
const NUMBERED = /^([Ss]tep|[Ss]cript)?[\W_]?\d{1,3}[a-ce-h]?[\W_]/;
/** Tests, and what sets a machine up. */
const NO_ANALYSIS =
  /(^|\/)(\.[^/]+|tests?|testthat|renv|packrat|old|archived?|deprecated|_extensions)\/|(^|\/)(\.[^/]*|(setup|conf|__init__)\.py|test_[^/]*|(install|requirements)[^/]*)$/i;
/** A line at the left margin that does more than define a function, load a library or close a bracket. */
const ACTS =
  /^(?![\s#})\]%@"']|$|(def|class|import|from|function|end\w*|library|require)\b|[\w.]+\s*(<-|=)\s*function\b)/m;

export interface Choice {
  scripts: string[];
  /** Such as "the main script". */
  what: string;
}

export function discover(pkg: Package): Choice {
  const runnable = pkg.scripts.filter((path) => languageOf(path) && !NO_ANALYSIS.test(path)).sort(inNaturalOrder);
  const called = new Set(runnable.flatMap((script) => pkg.namedIn(script)));
  const reach = (script: string): number => pkg.reachedFrom([script]).length;
  const mains = runnable.filter((path) => !called.has(path) && isMain(pkg, path, runnable));
  const [main] = mains.sort((a, b) => reach(b) - reach(a) || depthOf(a) - depthOf(b));
  if (main) return { scripts: [main], what: "the main script" };

  const acting = runnable.filter((path) => !languageOf(path)?.isWorkflow && acts(pkg, path));
  const numbered = acting.filter((path) => NUMBERED.test(posix.basename(path)));
  if (numbered.length > 1)
    return { scripts: numbered.filter((path) => !called.has(path)), what: "the numbered scripts" };
  const scripts = acting.filter((path) => !called.has(path));
  if (scripts.length > 0) return { scripts, what: "every script that no other calls" };
  throw new UserError({
    cause: "No script was found in this folder.",
    remedy: 'Run adopt in the package\'s folder, or give a command, as in: recount adopt "sas fit.sas"',
  });
}

/** A Makefile may only typeset the paper, and main.R may be one analysis of several. A main script runs others. */
function isMain(pkg: Package, path: string, runnable: string[]): boolean {
  const isWorkflow = languageOf(path)?.isWorkflow;
  if (!isWorkflow && !MAIN.test(posix.parse(path).name)) return false;
  const others = pkg
    .reachedFrom([path])
    .filter((other) => other !== path && runnable.includes(other) && acts(pkg, other));
  const loops = /\bRscript\b|\bpython3?\b|\bsource\b.*\blist\.files|\blist\.files\b.*\bsource\b/s.test(
    withoutComments(pkg.codeOf(path)),
  );
  return others.length > 0 || loops || runnable.length === 1 || (!!isWorkflow && !/makefile|\.mk/i.test(path));
}

function acts(pkg: Package, path: string): boolean {
  const code = withoutComments(pkg.codeOf(path));
  // MATLAB indents no function's body.
  return path.endsWith(".m")
    ? !/^\s*(function|classdef)\b/.test(code)
    : /\.[rq]md$/i.test(path)
      ? code.includes("```{")
      : ACTS.test(code.replace(/^(\w[^;\n]*); */gm, "$1\n"));
}

function depthOf(path: string): number {
  return path.split("/").length;
}

const inNaturalOrder = new Intl.Collator("en", { numeric: true }).compare;
