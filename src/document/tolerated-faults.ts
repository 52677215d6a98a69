// Quarto and R Markdown finish a draft that has a dead reference, or LaTeX that they cannot show. So a page that was
// written for them builds too, with a warning for each such fault and a mark in its place.
import { type Project, WITH_CODE } from "../config/root.ts";
import type { Problem } from "../core/errors.ts";

export function isForAnotherTool({ manuscript }: Project, file: string = ""): boolean {
  return manuscript !== undefined || WITH_CODE.test(file);
}

export function sortOutProblems(project: Project, all: Problem[]): { problems: Problem[]; warnings: Problem[] } {
  const isTolerated = ({ instead, place }: Problem): boolean => !!instead && isForAnotherTool(project, place?.file);
  return {
    problems: all.filter((problem) => !isTolerated(problem)),
    warnings: all.filter(isTolerated).map(({ place, cause, instead }) => ({ place, cause: `${cause} ${instead}` })),
  };
}
