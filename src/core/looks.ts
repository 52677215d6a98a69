// What a piece of work saw of the disk, of git and of the calendar. It need not be done again while all that looks the same.

/** Each question, as JSON, with a summary of its answer. */
export type Looks = [question: string, answer: string][];

/** No answer is ever this, so work that has noted it is always done again. */
const UNKNOWN = "unknown";

const answerers = new Map<string, (...args: never[]) => string>();
const watches = new Set<Map<string, string>>();

/** Makes `ask` a question that a watch takes note of. Its arguments, and what `summarise` gives, must be JSON. */
export function watchable<Args extends unknown[], Answer>(
  name: string,
  ask: (...args: Args) => Answer,
  summarise: (answer: Answer) => unknown = (answer) => answer,
): (...args: Args) => Answer {
  const summary = (answer: Answer): string => JSON.stringify([summarise(answer)]);
  answerers.set(name, (...args) => summary(ask(...(args as unknown as Args))));
  return (...args) => {
    if (watches.size === 0) return ask(...args);
    let seen = UNKNOWN;
    try {
      const answer = ask(...args);
      seen = summary(answer);
      return answer;
    } finally {
      note(JSON.stringify([name, ...args.filter((arg) => arg !== undefined)]), seen);
    }
  };
}

/** For work that reads what no watch can see, as a native library does. */
export function looksUnseen(): void {
  note("[]", UNKNOWN);
}

/** Does the work, and adds to `seen` all that this process looks at meanwhile. */
export async function watching<Result>(seen: Map<string, string>, work: () => Result): Promise<Awaited<Result>> {
  watches.add(seen);
  try {
    return await work();
  } finally {
    watches.delete(seen);
  }
}

export function looksTheSame(looks: Looks): boolean {
  return looks.every(([question, answer]) => {
    const [name, ...args] = JSON.parse(question) as [string, ...never[]];
    try {
      return answerers.get(name)?.(...args) === answer;
    } catch {
      return false;
    }
  });
}

/** Two answers to one question mean that something changed during the work. */
function note(question: string, answer: string): void {
  for (const seen of watches) seen.set(question, (seen.get(question) ?? answer) === answer ? answer : UNKNOWN);
}
