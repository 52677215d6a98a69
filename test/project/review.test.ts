import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { encode } from "fast-png";
import { expect, test } from "vitest";
import { compareOutput } from "../../src/project/review/compare.ts";
import { runTimesIn } from "../../src/record/stamps.ts";

const TIMES = runTimesIn(
  ["2027-01-04T09:00", "2027-01-03T09:01", "2024-05-03T17:45"].map((time) => [0, 1].map(() => Date.parse(`${time}Z`))),
);
const compare = (path, theirs, ours) => compareOutput(Buffer.from(theirs), Buffer.from(ours), path, TIMES);
const png = (grey, text) =>
  Buffer.from(encode({ width: 8, height: 8, channels: 1, data: new Uint8Array(64).fill(grey), text }));
const page = (body) => `<!DOCTYPE html><html><body>${body}</body></html>`;
const notebook = (source, text) =>
  JSON.stringify(
    { nbformat: 4, metadata: {}, cells: [{ cell_type: "code", source, outputs: [{ output_type: "stream", text }] }] },
    null,
    1,
  );
/** A raw vector of three bytes. */
const rds = (version, value) =>
  gzipSync(Buffer.from(`X\n\0\0\0\x02\0${version}\0\0\0\x02\x03\0\0\0\0\x18\0\0\0\x03${value}`));

test.each([
  ["a.csv", "x\n1\n", "x\n1\n", "reproduced", "identical"],
  ["a.csv", '"k";"x"\r\n"a";0,30\r\n', "k,x\na,0.3\n", "reproduced", "agrees"],
  ["a.csv", "k,x\na,0.3\n", "k,x\na,0.30000000000000004\n", "reproduced", "agrees"],
  ["a.csv", "k,x\na,0.3\nb,2\n", "k,x\na,0.3\nb,2.5\n", "not-reproduced", "line 3: b, x 2 2.5"],
  ["a.csv", "k,x\na,1.5\nb,2.5\n", "k,x\nb,1.5\na,2.5\n", "not-reproduced", "b, x 2.5 1.5"],
  ["a.csv", "k,x\n007,1.5\n", "k,x\n7,1.5\n", "not-reproduced", "other words"],
  ["a.csv", "day,x\n2020-01-02,1.5\n", "day,x\n2020-01-03,1.5\n", "not-reproduced", "2020-01-03|03"],
  ["a.csv", "x\n1\n", "x\n1\n2\n", "not-reproduced", "1 line only in ours"],
  ["a.csv", "n\n12345678\n", "n\n12345679\n", "not-reproduced", "12345679"],
  ["a.json", '{"a":[1,2],"b":1}', '{"a": [1, 3], "b": 1}', "not-reproduced", " 2 3 "],
  ["a.txt", "Fit\nslope 0.51\n", "Fit\nslope -0.51\n", "not-reproduced", "a change of sign"],
  ["a.txt", "Begun at 10:02:11\nslope 0.51\n", "Begun at 17:45:09\nslope  0.51\n", "reproduced", "agrees"],
  ["a.txt", "Sat Jan  2 14:40:19 UTC 2027\n1\n", "Sun Jan  3 09:01:20 UTC 2027\n1\n", "reproduced", "agrees"],
  [
    "a.txt",
    "Date:   Sat, 02 Jan 2027   AIC:   51.2\nTime:   14:40:19   BIC:   53.9\n",
    "Date:   Mon, 04 Jan 2027   AIC:   51.2\nTime:   09:00:01   BIC:   53.9\n",
    "reproduced",
    "agree",
  ],
  ["a.txt", "median finish 1:11:07\n", "median finish 1:25:07\n", "not-reproduced", "25"],
  ["a.tex", "\\newcommand{\\effect}{0.11}", "\\newcommand{\\effect}{0.25}", "not-reproduced", "0.11 0.25"],
  ["a.txt", "Converged: TRUE\nslope 0.51\n", "Converged: FALSE\nslope 0.51\n", "not-reproduced", "FALSE"],
  ["a.txt", "effect 0.51 **\n", "effect 0.51 *\n", "partly", "other words"],
  ["a.tex", "% Tue Jan 1 10:00:01 2019\n1.5 & 2", "% Fri May 3 09:12:44 2024\n1.5 & 2", "reproduced", "agree"],
  ["a.html", page("<p>2019-01-02<p>t = 0.51"), page("<p>2024-05-03<p>t = 0.52"), "not-reproduced", "0.51 0.52"],
  [
    "a.html",
    page('<script type="application/json">{"y":[1.5]}</script>'),
    page('<script type="application/json">{"y":[2.5]}</script>'),
    "not-reproduced",
    "1.5 2.5",
  ],
  [
    "a.ipynb",
    notebook("print(1)", "mean 4.25\n"),
    notebook("print(2)", "mean 4.75\n"),
    "not-reproduced",
    "Its one number differs.*4.25 4.75",
  ],
  ["a.png", png(9, { by: "one" }), png(9, { by: "two" }), "reproduced", "Every pixel"],
  ["a.png", png(9), png(250), "not-checkable", "100% of its pixels"],
  ["a.rds", rds("\x03", "one"), rds("\x04", "one"), "reproduced", "packing"],
  ["a.rds", rds("\x03", "one"), rds("\x03", "two"), "not-checkable", "bytes differ"],
  ["a.rds", "\x1f\0one", "\x1f\0two", "not-checkable", "bytes differ"],
  ["a.rds", "\0", "\0\0", "not-checkable", "bytes differ"],
  ["a.docx", "PK cut short", "PK cut shorter", "not-checkable", "bytes differ"],
  ["a.bin", "\0one", "\0two", "not-reproduced", "bytes differ"],
])("%s (%#)", async (path, theirs, ours, verdict, words) => {
  const [comparison] = await compare(path, theirs, ours);
  const said = [comparison.found, ...comparison.differences.flatMap(Object.values)].join(" ");
  expect([comparison.verdict, said]).toEqual([verdict, expect.stringMatching(words)]);
});

test("a picture in a knitted page is judged apart from its numbers, and shown with the difference", async () => {
  const knitted = (grey) => page(`<p>b = 0.5</p><img src="data:image/png;base64,${png(grey).toString("base64")}">`);
  const [numbers, pictures] = await compare("a.html", knitted(9), knitted(250));
  expect([numbers.verdict, pictures.verdict]).toEqual(["reproduced", "not-checkable"]);
  expect(Object.keys(pictures.pictures[0])).toEqual(expect.arrayContaining(["theirs", "ours", "difference"]));
});

test("so is a drawing that stands in the page itself", async () => {
  const drawn = (height) => page(`<svg width="9" height="9"><rect width="9" height="${height}"/></svg>`);
  expect((await compare("a.html", drawn(2), drawn(7)))[1].verdict).toBe("not-checkable");
});

test("no altered number is reproduced, in any layout", async () => {
  const layouts = {
    "a.csv": (rows) => `name,x,y\n${rows.map((row) => row.join()).join("\n")}`,
    "a.log": (rows) => rows.map((row) => row.join("   ")).join("\n"),
    "a.tex": (rows) => `\\begin{tabular}{lrr}\n${rows.map((row) => row.join(" & ")).join(" \\\\\n")}\n\\end{tabular}`,
    "a.html": (rows) => page(`<table>${rows.map((row) => `<tr><td>${row.join("<td>")}`).join("")}</table>`),
  };
  const value = fc.integer({ min: -9999, max: 9999 });
  const table = fc.array(fc.tuple(value, value), { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(table, fc.nat(), fc.constantFrom(...Object.keys(layouts)), async (cells, at, path) => {
      const text = (bump) =>
        layouts[path](
          cells.map((row, index) => [
            "term",
            ...row.map((n, column) =>
              ((n + (2 * index + column === at % (2 * cells.length) ? bump : 0)) / 100).toFixed(2),
            ),
          ]),
        );
      expect((await compare(path, text(0), text(1)))[0].verdict).toBe("not-reproduced");
    }),
    { seed: 1, numRuns: 200 },
  );
});
