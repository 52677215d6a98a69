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
