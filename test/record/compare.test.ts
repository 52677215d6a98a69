import { expect, test } from "vitest";
import { compareFiles } from "../../src/record/compare-files.ts";
import { compareValues } from "../../src/record/compare-values.ts";

test.each([
  [1e-30, 1e-20],
  [1e12, 1e12 + 1],
  [0, 1e-9],
  [[1], [1, 2]],
  [{ a: 1 }, { b: 1 }],
  [Infinity, 1e308],
  ["1", 1],
])("%o and %o are different", (recorded, now) => {
  expect(compareValues(recorded, now, "unpublished").status).toBe("different");
});

test.each([
  [0, 0.1 + 0.2 - 0.3],
  [-2e-16, 3e-17],
  [3, 3.0000000000000004],
  [6.6e-34, 6.600000000001e-34],
])("%o and %o are within rounding", (recorded, now) => {
  expect(compareValues(recorded, now, "unpublished").status).toBe("within rounding");
});

test.each([
  [3e-13, 8e-20, "different"],
  [0, 1e-16, "different"],
  [3e-13, 3.0000000000001e-13, "within rounding"],
])("published, %o and %o are %s", (recorded, now, status) => {
  expect(compareValues(recorded, now, "published").status).toBe(status);
});

const compare = (path, theirs, ours) => compareFiles(Buffer.from(theirs), Buffer.from(ours), path);

test.each([
  ["a.csv", "x\n1\n", "x\n1\n", "identical", undefined],
  ["a.csv", '"k";"x"\r\n"a";0,30\r\n', "k,x\na,0.3\n", "within rounding", "only its layout differs"],
  ["a.csv", "k,x\na,0.3\n", "k,x\na,0.30000000000000004\n", "within rounding", "at line 2, column x"],
  ["a.csv", "k,x\na,0.3\nb,2\n", "k,x\na,0.3\nb,2.5\n", "different", "at line 3, column x: theirs 2, ours 2.5"],
  ["a.csv", "k\n007\n", "k\n7\n", "different", "at line 2, column k"],
  ["a.csv", "x\n1\n", "x\n1\n2\n", "different", "the number of rows: theirs 2, ours 3"],
  ["a.json", '{"a":[1,2],"b":1}', '{"b": 1, "a": [1, 3]}', "different", "at a.1: theirs 2, ours 3"],
  ["a.json", '{"a": NaN, "b": 0.0}', '{"a": NaN, "b": 1e-17}', "within rounding", "at line 1"],
  ["a.txt", "Fit\nslope 0.51\n", "Fit\nslope 0.52\n", "different", "at line 2: theirs 0.51, ours 0.52"],
  ["a.txt", "a\nb\nc\n", "a\nnew\nb\nc\n", "different", 'at line 2: theirs "b", ours "new"'],
  ["a.tex", "% Tue Jan 1 10:00:01 2019\n1 & 2", "% Fri May 3 09:12:44 2024\n1 & 2", "within rounding", "layout"],
  ["a.pdf", "%PDF /CreationDate (D:2019) x", "%PDF /CreationDate (D:2024) x", "within rounding", "time stamp"],
  ["a.png", "\0one", "\0two", "not comparable", "bytes differ"],
  ["a.html", "<p>2019-01-02<p>0.51", "<p>2024-05-03<p>0.52", "different", "its number 1: theirs 0.51, ours 0.52"],
  ["a.bin", "\0one", "\0two", "different", "from byte 2"],
])("%s: %j against %j is %s", async (path, theirs, ours, status, detail) => {
  expect(await compare(path, theirs, ours)).toEqual({ status, detail: detail && expect.stringContaining(detail) });
});
