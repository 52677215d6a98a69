import { encode } from "fast-png";
import { expect, test } from "vitest";
import * as picture from "../../src/displays/steps/picture.ts";
import * as table from "../../src/displays/steps/table.ts";

const file = (path, content) => ({ path, bytes: () => Buffer.from(content), text: () => String(content) }) as never;
const png = encode({ width: 3, height: 2, data: new Uint8Array(24) });
// The markers of a JPEG of 64 by 48 pixels: its start, JFIF header, frame header and end.
const jpeg = Buffer.from(
  "ffd8 ffe000104a46494600010100000100010000 ffc0000b080030004001011100 ffd9".replaceAll(" ", ""),
  "hex",
);

test("a table keeps only its columns", async () => {
  const rows = [{ name: "PRIVATE", age: 41 }];
  const columns = [{ key: "age" }];
  expect(await table.wrap(() => ({ rows, columns, extra: "PRIVATE" }))({} as never)).toEqual({
    rows: [{ age: 41 }],
    columns,
  });
  expect(table.fromFile(file("a.json", JSON.stringify(rows)), { columns }).rows).toEqual([{ age: 41 }]);
  expect(() => table.fromFile(file("a.csv", "age\n1"), { columns: [{ key: "aeg" }] })).toThrow('column key "aeg"');
});

test.each([
  ["r.csv", '"","estimate","p"\n"intrcpt",0.25,"<0.001"\n"ablat",-0.03,0.2\n', "column1"],
  ["r.json", '[{"estimate":0.25,"p":"<0.001","_row":"intrcpt"}]', "_row"],
])("the row names of %s come first, under no heading", (path, content, key) => {
  const { rows, columns } = table.fromFile(file(path, content));
  expect(columns).toEqual([{ key, label: "" }, { key: "estimate" }, { key: "p" }]);
  expect(rows[0]).toEqual({ [key]: "intrcpt", estimate: 0.25, p: "<0.001" });
});

test.each([
  ["png", png, 3, 2],
  ["jpeg", jpeg, 64, 48],
  ["svg", `<?xml version="1.0"?><!-- ${"licence ".repeat(200)} --><svg width="72pt" height="36pt"></svg>`, 96, 48],
  ["svg", "\ufeff<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 504 360'></svg>", 504, 360],
  ["svg", '<svg width="100%" height="100%" viewBox="0,0,40,30"/>', 40, 30],
])("a %s is known by its content, with its size", (type, content, width, height) => {
  expect(picture.fromFile(file("figure.img", content), { alt: "A." }).picture).toEqual({
    path: "figure.img",
    type,
    width,
    height,
  });
});

test.each([
  ["%PDF-1.4", "unfinished PDF"],
  ["", "is empty"],
  ["<html><svg></svg></html>", "is not a picture"],
  ["<!DOCTYPE html><html><svg width='1' height='1'></svg></html>", "is not a picture"],
  [png.slice(0, 40), "unfinished PNG"],
])("a bad picture is refused with the cause", (content, cause) => {
  expect(() => picture.fromFile(file("a.png", content), { alt: "A." })).toThrow(cause);
});
