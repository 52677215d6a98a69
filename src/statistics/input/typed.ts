import { UserError } from "../../core/errors.ts";
import type { TableKind } from "./columns.ts";
import { numberReader } from "./numbers.ts";
import type { TableInput } from "./tables.ts";

/** One table as typed: `a b c d` or `a/n1 c/n2`; for rates, `x1 t1 x2 t2` or `x1/t1 x2/t2`. */
export function typedTable(words: string[], kind: TableKind): TableInput {
  const text = words.join(" ").trim();
  const cells = text.split(words.length > 1 || /[\s/]/.test(text) ? /,?\s*[\s/]\s*/ : ",");
  const fractions = text.includes("/");
  if (cells.length !== 4 || (fractions && !/^[^\s/]+\s*\/\s*[^\s/]+\s+[^\s/]+\s*\/\s*[^\s/]+$/.test(text))) {
    throw new UserError({
      cause: `"${text}" is neither one file nor one table.`,
      remedy: "Type four cells, as in 3 7 0 12, or each group's events over its total, as in 3/10 0/12.",
    });
  }
  const names = kind === "rates" ? ["x1", "t1", "x2", "t2"] : fractions ? ["a", "n1", "c", "n2"] : ["a", "b", "c", "d"];
  const read = numberReader([], [], ",");
  const [a, first, c, second] = cells.map((cell, at) => {
    const value = read(cell, !names[at].startsWith("t"));
    if (typeof value === "number") return value;
    throw new UserError({ cause: `"${cell}", given for ${names[at]}, ${value}.` });
  });
  if (kind === "counts" && fractions && (a > first || c > second)) {
    throw new UserError({ cause: `In "${text}", the events are above the total.`, remedy: "Write events/total." });
  }
  const [b, d] = fractions ? [first - a, second - c] : [first, second];
  const table = kind === "rates" ? { x1: a, t1: first, x2: c, t2: second } : { a, b, c, d };
  const groups: TableInput["groups"] =
    kind === "rates" ? [`${a} in ${first}`, `${c} in ${second}`] : [`${a} of ${a + b}`, `${c} of ${c + d}`];
  return { kind, tables: [{ study: "1", ...table }], lines: [], groups, leftOut: [] };
}
