// Word's tables and formulas are kept from one export to the next.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { project } from "../support/project.ts";

const PAGE = `# Paper

Prose with $x^2$ and a note.[^1]

| Dose | Effect |
|---|---|
| low $a$ | 1.5 |

| Source | Remark |
|---|---|
| [A link](https://example.org) | Noted.^[In a cell.] |

[^1]: With $y_1$.
`;

test("an export after edits is the same as a first one", () => {
  const paper = project({ "content/index.md": PAGE });
  const exported = () => {
    paper.succeed("export docx");
    return readFileSync(join(paper.root, "site/report.docx"));
  };
  exported();
  paper.edit("content/index.md", "Prose with", "An earlier note,^[Earlier.] $z$ and");
  const afterProse = exported();
  expect(readdirSync(join(paper.root, ".recount/word"))).toHaveLength(1);
  rmSync(join(paper.root, ".recount"), { recursive: true });
  expect(exported().equals(afterProse)).toBe(true);

  paper.edit("content/index.md", "1.5", "2.5");
  const parts = unzipSync(exported());
  const [text, notes] = ["document", "footnotes"].map((name) => strFromU8(parts[`word/${name}.xml`]));
  expect(text.match(/>\d\.5</g)).toEqual([">2.5<"]);
  expect([text, notes].map((xml) => xml.match(/<m:oMath>/g).length)).toEqual([3, 1]);
  expect(text + notes).not.toContain("<!--");
});
