import { collect } from "../core/errors.ts";
import { readGrid } from "../formats/csv/grid.ts";
import { parseNumber } from "../formats/numbers/number.ts";
import { type Agreement, type Difference, differences, show, summarise } from "./compare-values.ts";
import { contentOf, variesByItself } from "./file-content.ts";
import { textIn, wordsAndNumbers } from "./text-content.ts";

/**
 * Whether our copy of a file is identical to theirs, equal within rounding or different, and where. A picture or a
 * program's own format is `not comparable` when it has the same numbers but does not look the same.
 */
export async function compareFiles(theirs: Buffer, ours: Buffer, path: string): Promise<Agreement> {
  if (theirs.equals(ours)) return { status: "identical" };
  if (variesByItself(path)) return compareLooks(theirs, ours, path);
  const [before, now] = [theirs, ours].map((bytes) => textIn(bytes, path));
  if (before === undefined || now === undefined) {
    const at = theirs.findIndex((byte, index) => byte !== ours[index]);
    return { status: "different", detail: `from byte ${(at < 0 ? theirs.length : at) + 1}` };
  }
  let structured: Difference[] | undefined;
  if (/\.json$/i.test(path)) structured = inJson(before, now);
  else if (/\.[ct]sv$/i.test(path)) structured = inTables(theirs, ours, path);
  const agreement = summarise(structured ?? inLines(before, now), ({ path: place, before, now }) => {
    return `at ${place.join(", ")}: theirs ${show(before)}, ours ${show(now)}`;
  });
  return agreement.status === "identical"
    ? { status: "within rounding", detail: "only its layout differs" }
    : agreement;
}

async function compareLooks(theirs: Buffer, ours: Buffer, path: string): Promise<Agreement> {
  const [before, now] = await Promise.all(
    [theirs, ours].map((bytes) => contentOf(bytes, path, "unknown", "unpublished")),
  );
  if (before.looks?.some((look) => now.looks?.includes(look))) {
    return { status: "within rounding", detail: "only its time stamp or its packing differs" };
  }
  const [old, numbers] = [before, now].map(({ says = [] }) => [...says]);
  const agreement = summarise(differences(old, numbers, "unpublished"), ({ path: [at], before, now }) => {
    const place = at === "length" ? "the count of its numbers" : `its number ${Number(at) + 1}`;
    return `at ${place}: theirs ${show(before)}, ours ${show(now)}`;
  });
  if (agreement.status === "different") return agreement;
  return { status: "not comparable", detail: "its bytes differ, as they may in this format for the same results" };
}

function inJson(theirs: string, ours: string): Difference[] | undefined {
  try {
    return [...differences(JSON.parse(theirs), JSON.parse(ours), "unpublished")].map((one) => ({
      ...one,
      path: [one.path.join(".") || "its root"],
    }));
  } catch {
    // Python writes NaN, which is not JSON. Such a file is compared as text.
    return undefined;
  }
}

function inTables(theirs: Buffer, ours: Buffer, path: string): Difference[] | undefined {
  const [before, now] = [theirs, ours].map((bytes) => collect([], () => readGrid(bytes, path).rows));
  if (!before || !now) return undefined;
  if (before.length !== now.length)
    return [...differences(before.length, now.length, "unpublished", ["the number of rows"])];
  const read = (cell?: string): unknown =>
    cell === undefined || /^0\d|^\d{16}/.test(cell) ? cell : (parseNumber(cell) ?? cell);
  return before.flatMap(({ line, cells }, row) => {
    const other = now[row].cells;
    return (cells.length > other.length ? cells : other).flatMap((_, column) => {
      if (cells[column] === other[column]) return [];
      const place = [`line ${line}`, `column ${before[0].cells[column] || column + 1}`];
      return [...differences(read(cells[column]), read(other[column]), "unpublished", place)];
    });
  });
}

function* inLines(theirs: string, ours: string): Generator<Difference> {
  const [before, now] = [theirs.split("\n"), ours.split("\n")];
  for (let index = 0; index < Math.max(before.length, now.length); index++) {
    if (before[index] === now[index]) continue;
    const path = [`line ${index + 1}`];
    const found = [
      ...differences(wordsAndNumbers(before[index] ?? "\0"), wordsAndNumbers(now[index] ?? "\0"), "unpublished"),
    ];
    const areNumbers = found.every((one) => typeof one.before === "number" && one.path[0] !== "length");
    if (areNumbers) yield* found.map((one) => ({ ...one, path }));
    else yield { path, before: before[index], now: now[index], isRounding: false };
    // Past a line that was added or lost, every other would differ too.
    if (!areNumbers && before.length !== now.length) return;
  }
}
