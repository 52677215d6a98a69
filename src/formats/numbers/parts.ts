// Where a long file may be cut, so that memory holds one part at a time. Each part has at least `size` characters.

type Text = string | Buffer;

/** A quotation mark that stays open for more lines is a stray one. */
const MOST_LINES_IN_CELL = 1000;

/** At the end of a line that is not within quotation marks. */
export function endOfRows(text: Text, start: number, size: number): number {
  const first = endOfLine(text, start + size);
  let [end, quotes] = [first, countOf(text, '"', start, first)];
  for (let lines = 0; quotes % 2 === 1; lines++) {
    if (lines === MOST_LINES_IN_CELL) return first;
    const next = endOfLine(text, end);
    quotes += countOf(text, '"', end, next);
    end = next;
  }
  return end;
}

/** At an empty line if there is one soon, since a table has none. */
export function endOfLog(bytes: Buffer, start: number, size: number): number {
  const gap = /\n\r?\n/.exec(bytes.toString("latin1", start + size, start + 1.25 * size));
  return gap ? start + size + gap.index + gap[0].length : endOfLine(bytes, start + size);
}

export function countOf(text: Text, character: string, from: number = 0, to: number = text.length): number {
  const part = typeof text === "string" ? text.slice(from, to) : text.toString("latin1", from, to);
  let count = 0;
  for (let at = part.indexOf(character); at >= 0; at = part.indexOf(character, at + 1)) count++;
  return count;
}

function endOfLine(text: Text, from: number): number {
  return text.indexOf("\n", from) + 1 || text.length;
}
