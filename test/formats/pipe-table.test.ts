import { expect, test } from "vitest";
import { cellSplitter } from "../../src/formats/markdown/pipe-table.ts";

test.each([
  ["| a | b |", ["a", "b"]],
  ["a\t|\tb", ["a", "b"]],
  ["| | b | |", ["", "b", ""]],
  ["| `a|b` | c \\| d |", ["`a|b`", "c \\| d"]],
  ["|a\\\\|b|", ["a\\\\", "b"]],
  ["| <a|b> | c |", ["<a|b>", "c"]],
])("%j has the cells %j", (row, cells) => {
  expect(cellSplitter(/<.*?>/)(row)).toEqual(cells);
});
