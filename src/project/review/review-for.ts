import type { Review } from "../../audit/review.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { looksUnseen } from "../../core/looks.ts";
import type { Results } from "../../runner/results.ts";

const reviews = new WeakMap<Results, Promise<Review>>();

/** Undefined unless the pipeline has adopted steps, so that no other project loads what compares them. */
export async function reviewFor(pipeline: Pipeline, results: Results): Promise<Review | undefined> {
  if (![...pipeline.steps.values()].some(({ isAdopted }) => isAdopted)) return undefined;
  // It walks the whole package.
  looksUnseen();
  const { reviewOf } = await import("./review.ts");
  if (!reviews.has(results)) reviews.set(results, reviewOf(pipeline, results));
  return reviews.get(results);
}
