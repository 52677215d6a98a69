// A claim without code has no step of its own: it reads the results of the experiments that it names.
import type { Place, Problem } from "../core/errors.ts";
import { suggest } from "../core/suggest.ts";
import { codeSpan } from "../core/text.ts";
import type { Claim } from "./claim.ts";
import { experimentNames, withNeeds } from "./graph.ts";
import { type Step, stepId } from "./step.ts";

/** The experiments that `numbers` or `against` names. */
export function experimentsOf(claim: Claim): string[] {
  return [...new Set(namedIn(claim).map(({ name }) => name))];
}

/** The id of the claim's own step, which it has only if it has code, and those of its experiments. */
export function examinedIds(claim: Claim): string[] {
  return [stepId("claim", claim.name), ...experimentsOf(claim)];
}

/** The steps whose results a claim examines. */
export function examinedSteps(claim: Claim, steps: Map<string, Step>): Step[] {
  return examinedIds(claim).flatMap((id) => steps.get(id) ?? []);
}

/** Those, with all that they rest on. */
export function stepsUnder(claim: Claim, steps: Map<string, Step>): Step[] {
  return withNeeds(steps, examinedSteps(claim, steps));
}

/** A result that came with a package must never pass for one that was recomputed. */
export function assumingShipped(claim: Claim, steps: Map<string, Step>): Claim {
  const takers = stepsUnder(claim, steps).filter(takesShippedResult);
  if (takers.length === 0) return claim;
  const names = takers.map(({ id }) => codeSpan(id)).join(" and ");
  const shipped = `That the package’s own copy of a result is right. It was not recomputed, and ${names} took it as shipped.`;
  return { ...claim, assumes: [claim.assumes, shipped].join(" ").trim(), affects: [] };
}

/** A notebook that its own step overwrites is listed as shipped, but it is code and no result. */
export function takesShippedResult({ shipped }: Step): boolean {
  return shipped.some(({ written }) => !/\.ipynb$/i.test(written));
}

/** Finds the names of experiments that are not declared. */
export function checkClaims(claims: Claim[], steps: Map<string, Step>): Problem[] {
  const experiments = experimentNames(steps);
  return claims
    .flatMap(namedIn)
    .filter(({ name }) => !experiments.includes(name))
    .map(({ name, path, place }) => ({
      place,
      cause: `There is no experiment "${path.includes("/") ? path : name}".`,
      remedy: path.includes("/")
        ? `To read a file, declare an experiment such as NAME: { file: ${path} }, and name that. For a table that a script lays out, write against: SCRIPT and output: ${path}`
        : suggest(name, experiments),
    }));
}

function namedIn({ numbers, printed, locate }: Claim): { name: string; path: string; place: Place }[] {
  const paths = [...(numbers?.keys() ?? [])].map((path) => ({ path, place: locate("numbers", path) }));
  if (printed?.against) paths.push({ path: printed.against, place: locate("against") });
  return paths.map(({ path, place }) => ({ name: path.split(/[.[|\s]/)[0], path, place }));
}
