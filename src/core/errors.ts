/** A position in one of the user's files. Lines and columns count from 1. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
}

/** Something that the user can put right: where it is, what is wrong, and what to do. */
export interface Problem {
  place?: Place;
  cause: string;
  remedy?: string;
  /** How the build can go on, such as "It is left out." In a page written for Quarto or R Markdown, this makes it a warning. */
  instead?: string;
}

/** An expected failure. The command line prints its problems without a stack trace. */
export class UserError extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem | Problem[]) {
    const list = [problems].flat();
    super(list.map(describeProblem).join("\n"));
    this.problems = list;
  }
}

export function describePlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(":");
}

export function describeProblem({ place, cause, remedy }: Problem): string {
  return `${place ? `${describePlace(place)}: ` : ""}${cause}${remedy ? `\n  ${remedy}` : ""}`;
}

/** Problems in the order in which an author would meet them. */
export function byPlace({ place: a }: Problem, { place: b }: Problem): number {
  const [first, second] = [a?.file ?? "", b?.file ?? ""];
  return first === second ? (a?.line ?? 0) - (b?.line ?? 0) : first < second ? -1 : 1;
}

/**
 * Runs `action`, adding its problems to the list instead of throwing, so that all can be shown in one go.
 * Those with no place of their own get `place`.
 */
export function collect<T>(problems: Problem[], action: () => T, place?: Place): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    for (const problem of error.problems) problems.push({ ...problem, place: problem.place ?? place });
    return undefined;
  }
}

export function throwIfAny(problems: Problem[]): void {
  const distinct = new Map(problems.map((problem) => [describeProblem(problem), problem]));
  if (distinct.size > 0) throw new UserError([...distinct.values()]);
}

const SYSTEM_REMEDIES: Record<string, string> = {
  ENOSPC: "Free some disk space and run again; finished results are kept.",
  EACCES: "Check the file's permissions.",
  EADDRINUSE: "Choose another port with --port.",
};

/** A fault in the user's input or system. Only a bug in recount gets a stack trace. */
export function describeFailure(error: unknown): Problem {
  if (error instanceof UserError) return error.problems[0];
  const { syscall, code = "", message, stack } = error as NodeJS.ErrnoException;
  return syscall ? { cause: message, remedy: SYSTEM_REMEDIES[code] } : { cause: stack ?? String(error) };
}

export function explainFailure(error: unknown): string {
  return error instanceof UserError ? error.message : describeProblem(describeFailure(error));
}
