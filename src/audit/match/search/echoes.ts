// Where a number that no output computes was typed.
import { hasDecimals } from "../../../formats/numbers/printed.ts";
import { rangeBefore } from "./conversions.ts";
import { stemsOf } from "./labels.ts";
import type { Sought } from "./sought.ts";
import { ECHOED, type Source, type Sources } from "./sources.ts";

/** A number that is less likely by chance has three digits that tell. */
export const TELLING = 0.002;
const ONE_DIGIT = 0.016;
const MOST_TRIED = 2000;

/** A script may have a short number for any reason, so that is taken for an echo only beside the same word. */
export function echoOf({ reading, conversions, paper }: Sought, sources: Sources): Source | undefined {
  const { low, high, bound } = reading.number;
  const { labels, headings, rowLabels, rows, origins } = sources;
  const words = stemsOf(paper.cell?.rowLabel ?? paper.before).slice(-2);
  const isBesideWord = (source: Source): boolean =>
    [headings[source], rowLabels[rows[source]]].some((label) =>
      stemsOf(labels.texts[label]).some((word) => words.includes(word)),
    );
  const echoes: Source[] = [];
  let tried = 0;
  for (const conversion of bound || reading.chance > ONE_DIGIT ? [] : conversions.filter(({ share }) => share > 0.1)) {
    sources.between(...rangeBefore(conversion, low, high), (source) => {
      if (origins[source] === ECHOED) echoes.push(source);
      return ++tried < MOST_TRIED;
    });
  }
  const isWhole = Number.isInteger(reading.number.value);
  // The zeros of 4.00 do not tell it from a script's 4.
  if (reading.chance < TELLING && !(isWhole && hasDecimals(reading.number)))
    return echoes.find(isBesideWord) ?? echoes[0];
  // Any script has a 12 or a 15 somewhere.
  return isWhole && paper.cell ? undefined : echoes.find(isBesideWord);
}
