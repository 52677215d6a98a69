import { expect, test } from "vitest";
import { ofShownOutput } from "../../src/record/page-outputs.ts";

const hashOf = (text) =>
  ofShownOutput({ step: "a", name: "a", place: { file: "a" }, outputs: [{ type: "html", text }] }, "unknown").exact;

test.each([
  ['<td><svg><path d="M0,0 L9,1"/></svg>', "L9,1", "L9,7", false],
  ['<td><img src="data:image/png;base64,AAAA">', "AAAA", "BBBB", false],
  ['<td id="one">5<svg><path fill="url(#one)" d="M0,0"/></svg>', "one", "two", true],
])("in a chunk's %s, a change of %s to %s leaves the record as it is: %s", (markup, from, to, isSame) => {
  expect(hashOf(markup) === hashOf(markup.replaceAll(from, to))).toBe(isSame);
});
