import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { JSDOM } from "jsdom";
import { expect, test } from "vitest";
import { folder, recount, writeFiles } from "../support/cli.ts";

const TRIALS = 'study,ai,n1i,ci,n2i\n=1+1,15,100,5,100\n"<b>&\x01",0,10,0,200\nLost,NA,9,1,9\nZero,0,10,4,10\n';

test("a typed table is printed with its method, constant and direction", () => {
  const { stdout } = recount(["estimate", "15/100", "5/100", "--c", "0.5"]);
  expect(stdout).toMatch(/Odds ratio, group 1 \(15 of 100\) over group 2 \(5 of 100\)\nAmended with c = 0.5/);
  expect(stdout).toMatch(/3\.15 +1\.14 +8\.69/);
});

test("by default a relative risk finds no difference where Fisher's test finds none", () => {
  const { stdout } = recount(["estimate", "20/20", "96/100", "--measure", "rr"]);
  expect(stdout).toMatch(/no constant; 95% limits from each risk's mid-p limits.* 1\.04 +0\.895 +1\.10/s);
});

// Windows lets only some users make a link.
test.skipIf(process.platform === "win32")("a plot never replaces the input, whatever it is called", () => {
  const cwd = folder({ "t.csv": TRIALS, "data.svg": TRIALS });
  symlinkSync("t.csv", join(cwd, "link.svg"));
  for (const [input, plot] of [
    ["t.csv", "t.csv"],
    ["data.svg", "data.svg"],
    ["t.csv", "link.svg"],
  ]) {
    const { status, stderr } = recount(["estimate", input, "--plot", plot], { cwd });
    expect([status, readFileSync(join(cwd, input), "utf8")]).toEqual([1, TRIALS]);
    expect(stderr).toMatch(/was not replaced/);
  }
});

test("a plot is replaced, until someone edits it", () => {
  const cwd = folder({ "t.csv": TRIALS });
  const plot = () => recount(["estimate", "t.csv", "--plot", "f.svg"], { cwd });
  expect([plot().status, plot().status]).toEqual([0, 0]);
  const edited = readFileSync(join(cwd, "f.svg"), "utf8").replace("<text", "<text fill='red'");
  writeFiles(cwd, { "f.svg": edited });
  expect([plot().status, readFileSync(join(cwd, "f.svg"), "utf8")]).toEqual([1, edited]);
});

test("stdin gives one JSON object a row, and missing rows are named on stderr", () => {
  const { stdout, stderr } = recount(["estimate", "--method", "exact", "--json"], { input: TRIALS });
  expect(JSON.parse(stdout)).toMatchObject([
    { study: "=1+1", estimate: expect.closeTo(3.333857393434, 9), p: expect.closeTo(0.031720039086, 9) },
    { estimate: null, informative: false },
    { estimate: 0, lower: 0, yi: "-Inf" },
  ]);
  expect(stderr).toBe('stdin:4: Left out "Lost": no value for ai.\n');
});

test("labels stay text in the CSV and in the forest plot", () => {
  const cwd = folder({ "t.csv": TRIALS });
  const { stdout } = recount(["estimate", "t.csv", "--csv", "--method", "midp", "--plot", "f.svg"], { cwd });
  expect(stdout).toMatch(/^study,estimate,lower,upper,yi,vi,.*\n'=1\+1,3\.27008737/);
  const { document } = new JSDOM(readFileSync(join(cwd, "f.svg")), { contentType: "image/svg+xml" }).window;
  const texts = [...document.querySelectorAll("text")].map((text) => text.textContent.trim());
  expect(texts).toEqual(expect.arrayContaining(["<b>&", "uninformative", "3.27 [1.20, 10.6]"]));
});

test.each([
  [["t.csv", "--method", "bayes", "--c", "0"], /t.csv:5: .*no posterior/],
  [["t.csv", "--level", "95"], /such as 0.95/],
  [["t.csv", "--plot", "new.csv"], /does not end in .svg/],
  [["t.csv", "--measure", "irr"], /no column of rates/],
  [["absent.csv"], /does not exist/],
])("%j fails with its cause and no output", (args, message) => {
  const { status, stdout, stderr } = recount(["estimate", ...args], { cwd: folder({ "t.csv": TRIALS }) });
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(message);
});
