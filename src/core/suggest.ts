import { closest, distance } from "fastest-levenshtein";

const MOST_LISTED = 12;

/** The choice that a name may be a slip for. */
export function nearest(name: string, choices: string[]): string | undefined {
  const best = choices.length > 0 ? closest(name.toLowerCase(), choices) : undefined;
  return best && distance(name.toLowerCase(), best.toLowerCase()) <= Math.max(2, name.length / 3) ? best : undefined;
}

/** The remedy for an unknown name: its nearest known neighbour, or else the choices. */
export function suggest(name: string, known: Iterable<string>): string {
  const choices = [...known];
  if (choices.length === 0) return "None is declared.";
  const meant = nearest(name, choices);
  if (meant) return `Did you mean "${meant}"?`;
  const rest = choices.length > MOST_LISTED ? ", …" : ".";
  return `Choose from: ${choices.slice(0, MOST_LISTED).join(", ")}${rest}`;
}
