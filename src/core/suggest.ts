import { closest, distance } from "fastest-levenshtein";

const MOST_LISTED = 12;

/** The remedy for an unknown name: its nearest known neighbour, or else the choices. */
export function suggest(name: string, known: Iterable<string>): string {
  const choices = [...known];
  if (choices.length === 0) return "None is declared.";
  const nearest = closest(name.toLowerCase(), choices);
  if (distance(name.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, name.length / 3)) {
    return `Did you mean "${nearest}"?`;
  }
  const rest = choices.length > MOST_LISTED ? ", …" : ".";
  return `Choose from: ${choices.slice(0, MOST_LISTED).join(", ")}${rest}`;
}
