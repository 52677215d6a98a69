import { describe, expect, test } from "vitest";
import { numbersOf } from "../../src/formats/paper/numbers.ts";
import { readPaper } from "../../src/formats/paper/paper.ts";
import { folder } from "../support/cli.ts";
import { column, grid, pdfOf } from "../support/pdf.ts";

const open = (bytes) => readPaper(folder({ "paper.pdf": bytes }), "paper.pdf");
const read = async (...pages) => numbersOf(await open(pdfOf(pages)));
const sought = (numbers) => numbers.filter(({ skipped }) => !skipped);
const values = (numbers) => sought(numbers).map(({ number }) => number.value);
const reasons = (numbers) => numbers.flatMap(({ skipped }) => skipped ?? []);
const cells = (numbers) =>
  sought(numbers).map(({ number, cell, table }) => `${table.name}|${cell.rowLabel}|${cell.heading}|${number.text}`);

const TABLE = [
  ["", "Mean", "SD"],
  ["Age", "−41.25", "9.31"],
  ["Weight", "72.84", "11.06"],
];
const CELLS = [
  "Table 1|Age|Mean|−41.25",
  "Table 1|Age|SD|9.31",
  "Table 1|Weight|Mean|72.84",
  "Table 1|Weight|SD|11.06",
];
const filler = (count) => Array.from({ length: count }, () => "Some more words fill up this line of text,");

describe("layout", () => {
  const left = column(
    ["The first column gives a mean of 1.11 and", ...filler(6), "and ends with an interval that runs from 2.22"],
    50,
    100,
  );
  const right = column(
    ["to 3.33 at the top of the second column,", ...filler(6), "which ends with the number 4.44 in it."],
    320,
    100,
  );

  test.each([
    ["one after the other", [...left, ...right]],
    ["a line at a time", left.flatMap((line, at) => [line, right[at]])],
  ])("reads two columns that are drawn %s, and mends the sentence that they part", async (_, page) => {
    const numbers = await read(page);
    expect(values(numbers)).toEqual([1.11, 2.22, 3.33, 4.44]);
    expect(numbers[2].before).toMatch(/runs from 2.22 to $/);
  });

  test("skips line numbers, also on a last page with only two", async () => {
    const numbered = (lines, first) =>
      lines.flatMap((line, at) => [
        [String(first + at), 30, 100 + 20 * at],
        [line, 70, 100 + 20 * at],
      ]);
    const numbers = await read(
      numbered([...filler(4), "and the mean of them all was 5.25."], 31),
      numbered(filler(2), 36),
    );
    expect(values(numbers)).toEqual([5.25]);
    expect(reasons(numbers)).toEqual(Array(7).fill("a line number"));
  });

  test("a table's last row stays with it, though it is alone on the next page", async () => {
    const first = [["Table 1: The sample.", 100, 700], ...grid(TABLE.slice(0, 2), 100, 730)];
    const numbers = await read(first, [...grid(TABLE.slice(2), 100, 60), ...column(filler(3), 100, 120)]);
    expect(cells(numbers)).toEqual(CELLS);
    expect(sought(numbers).map(({ position }) => position.page)).toEqual([1, 1, 2, 2]);
  });

  test("a remark under several cells starts no other table", async () => {
    const rows = [...TABLE.slice(0, 2), ["", "imputed", "imputed"], TABLE[2]];
    expect(cells(await read([["Table 1: The sample.", 100, 100], ...grid(rows, 100, 130)]))).toEqual(CELLS);
  });

  test("skips the ticks of panels side by side, whose axes are not level", async () => {
    const axis = (x, y) => column([".4", ".3", ".2", ".1", "0"], x, y);
    const numbers = await read([
      ...axis(100, 100),
      ...axis(250, 113),
      ...axis(400, 100),
      ...column(filler(3), 100, 300),
    ]);
    expect(reasons(numbers)).toEqual(Array(15).fill("a tick on an axis"));
  });

  test.each([
    ["upright", grid(TABLE, 100, 130), {}],
    ["turned", grid(TABLE, 100, 130, { isTurned: true }), { isTurned: true }],
    ["drawn column by column", grid(TABLE, 100, 130).sort((a, b) => a[1] - b[1]), {}],
  ])("reads a table that is %s", async (_, table, options) => {
    expect(cells(await read([["Table 1: The sample.", 100, 100, options], ...table]))).toEqual(CELLS);
  });

  test("a table keeps its name on the next page, past running heads", async () => {
    const head = (page) => [`Made Journal 12 (2021) ${page + 100}`, 100, 40];
    const numbers = await read(
      [head(1), ["Table 1: The sample.", 100, 700], ...grid(TABLE.slice(0, 2), 100, 730)],
      [head(2), ...grid([TABLE[0], TABLE[2]], 100, 100)],
    );
    expect(cells(numbers)).toEqual(CELLS);
  });

  test("joins the lines of a cell that wraps", async () => {
    const row = (label, more, y) => [
      [label, 100, y],
      [more, 100, y + 12],
      ["1.24 (0.98 to", 220, y],
      ["1.57)", 220, y + 12],
      ["0.071", 340, y],
    ];
    const numbers = await read([
      ["Table 1: Odds.", 100, 80],
      ["OR", 220, 100],
      ["p", 340, 100],
      ...row("Body", "mass", 120),
      ...row("Days", "absent", 150),
    ]);
    expect(cells(numbers).slice(0, 4)).toEqual(
      ["1.24", "0.98", "1.57"].map((text) => `Table 1|Body mass|OR|${text}`).concat("Table 1|Body mass|p|0.071"),
    );
  });

  test("a raised star, citation or power is no digit of the number before it", async () => {
    const small = { size: 7 };
    const numbers = await read([
      ["The slope was 0.25", 50, 100],
      ["**", 135.1, 96.5, small],
      ["(in all of the groups that we saw), as it", 144, 100],
      ["was in 40.5", 50, 113],
      ["12", 101.2, 109.5, small],
      ["others, with p = 3 x 10", 112, 113],
      ["−8", 210.2, 109.5, small],
    ]);
    expect(sought(numbers).map(({ number }) => [number.value, number.stars])).toEqual([
      [0.25, 2],
      [40.5, undefined],
      [3e-8, undefined],
    ]);
  });

  test("skips the ticks of an axis, and quoted code, but not quoted output", async () => {
    const numbers = await read([
      ...["0.0", "0.5", "1.0", "1.5"].map((tick, at) => [tick, 100 + 60 * at, 200]),
      ...column(["> fit <- model(level = 0.123,", "    rate = 4.56)", "Residual standard error: 7.89"], 50, 300, {
        isFixed: true,
      }),
      ...column(filler(3), 50, 400),
    ]);
    expect(values(numbers)).toEqual([7.89]);
    expect(new Set(reasons(numbers))).toEqual(new Set(["a tick on an axis", "code"]));
  });

  test("each number has the box that holds it", async () => {
    const [{ position }] = await read([["1.25 was the mean of them all.", 100, 200]]);
    expect(position.page).toBe(1);
    expect(Object.values(position.box).map(Math.round)).toEqual([100, 192, 119, 202]);
  });
});

describe("refusals", () => {
  const text = column(filler(3), 50, 100);
  const picture = ["", 0, 0, { isPicture: true }];
  const key = (digit) => `<${digit.repeat(64)}>`;
  const lock = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key("1")} /U ${key("2")} >>`;

  test.each([
    ["a scan", pdfOf([[picture], [picture]]), /is a scan/],
    ["a locked file", pdfOf([text], lock), /locked with a password/],
    ["a file that is cut short", pdfOf([text]).subarray(0, 200), /damaged/],
    ["a web page under that name", "<html>Sign in</html>", /damaged, or is no PDF/],
    ["too many pages", pdfOf(Array(1001).fill([])), /1001 pages, and the limit is 1000/],
  ])("%s", async (_, bytes, cause) => {
    await expect(open(bytes)).rejects.toThrow(cause);
  });

  test("a page that is a picture is named", async () => {
    expect((await open(pdfOf([text, [picture], text]))).unreadPages).toEqual([2]);
  });
});
