// Where a number that no output computes was typed.
import { rangeBefore } from "./conversions.ts";
import { stemsOf } from "./labels.ts";
import type { Sought } from "./sought.ts";
import { ECHOED, type Source, type Sources } from "./sources.ts";

/** A number that is less likely by chance has three digits that tell. */
export const TELLING = 0.002;
const ONE_DIGIT = 0.016;
const MOST_TRIED = 2000;

/** A short number that some output also computes is taken for an echo only beside the same word. */
export function echoOf(
  { reading, conversions, paper }: Sought,
  sources: Sources,
  isAlsoComputed: boolean,
): Source | undefined {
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
  if (reading.chance < TELLING) return echoes.find(isBesideWord) ?? echoes[0];
  // Any script has a 12 or a 15 somewhere.
  if (Number.isInteger(reading.number.value) && paper.cell) return undefined;
  return echoes.find(isBesideWord) ?? (isAlsoComputed ? undefined : echoes[0]);
}
