import { type Place, type Problem, throwIfAny } from "../../core/errors.ts";
import { RenderCache } from "../../document/renderers/cache.ts";
import { formulaFault } from "../../document/renderers/formula-fault.ts";
import type { Node } from "../../document/tree.ts";
import { isShownIn } from "../../document/visibility.ts";
import { walk } from "../../document/walk.ts";

/** For the formats that pass TeX on unread. What the web does not show may use commands that only LaTeX has. */
export function checkFormulas(root: string, nodes: Node[]): void {
  const cache = new RenderCache(root);
  const problems: Problem[] = [];
  walk(nodes, (node) => {
    if (node.type !== "math" && node.type !== "equation") return !("classes" in node) || isShownIn("html", node);
    const fault = formulaFault(cache, node);
    if (fault) problems.push(badTex(fault, node.place));
    return false;
  });
  throwIfAny(problems);
}

export function badTex(fault: string, place: Place | undefined): Problem {
  return { place, cause: `Bad TeX: ${fault}`, remedy: "Correct the formula." };
}

export function tooWide(place: Place | undefined): Problem {
  return { place, cause: "This formula is too wide for the page.", remedy: "Set it apart, between $$ and $$." };
}

export function unprintable(tex: string, place: Place | undefined): Problem {
  return {
    place,
    cause: `This formula cannot be set in print: ${tex.trim()}`,
    remedy:
      'Check its spelling. If it is right, give print another version, in ::: {.content-visible unless-format="html"}.',
  };
}
