import { expect, test } from "vitest";
import { cellSplitter, PIPE_RULE } from "../../src/formats/markdown/pipe-table.ts";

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

test("a rule has a bar, and dashes in each cell, which spaces or tabs may pad", () => {
  const lines = ["|-|", ":-- | --:", "|\t---\t|\t:-:\t|", "|--+--|", "---", "| a | - |", "| | - |"];
  expect(lines.filter((line) => PIPE_RULE.test(line))).toEqual(lines.slice(0, 4));
});
