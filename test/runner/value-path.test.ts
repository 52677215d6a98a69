import fc from "fast-check";
import { expect, test } from "vitest";
import { parseValuePath, spellValuePath } from "../../src/runner/value-path.ts";
import { project } from "../support/project.ts";

const fieldsIn = (path) => parseValuePath(path, (name) => name === "sim").fields;

test.each([
  ["coef[term=dose].est", [[["term", "dose"]], "est"]],
  ["sim[n=5][term=dose].est", [[["term", "dose"]], "est"]],
  ["fit.rows[ ci.lb = 0.5 ]['a b']", ["rows", [["ci.lb", "0.5"]], "a b"]],
  ["coef[term=C(arm)[T.drug]].est", [[["term", "C(arm)[T.drug]"]], "est"]],
  ["coef[term=poly(x, 2)1].est", [[["term", "poly(x, 2)1"]], "est"]],
  ['coef[m=2,term="a,b=]"][0]', [Object.entries({ m: "2", term: "a,b=]" }), "0"]],
])("%s is read", (path, fields) => {
  expect(fieldsIn(path)).toEqual(fields);
});

test("any label survives being spelt and read again", () => {
  const word = fc.string({ unit: fc.constantFrom(..."ab 1.,=[]()|'") });
  fc.assert(
    fc.property(fc.array(fc.tuple(word, word), { minLength: 1, maxLength: 3 }), (labels) => {
      expect(fieldsIn(spellValuePath({ task: "coef", fields: [labels, "est"] }))).toEqual([labels, "est"]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

const COEFFICIENTS = "model,term,est\n1,(Intercept),1.5\n1,dose,0.25\n2,dose,0.75\n2,low|high,4.5\n";
const withPage = (text, claims = "") =>
  project({
    "pipeline/pipeline.yaml": `experiments: { coef: { file: coef.csv }, fits: { file: fits.json } }\n${claims}`,
    "pipeline/coef.csv": COEFFICIENTS,
    "pipeline/fits.json": '[{ "name": "first", "rows": [{ "term": "dose", "est": 0.25 }] }]',
    "pipeline/printed.csv": "term,est\ndose,0.25\n",
    "content/index.md": `# Paper\n\n${text}\n`,
  });

test("a value stays with its row when another is added above, wherever it is quoted", () => {
  const dose = "coef[model=1,term=dose].est";
  const paper = withPage(
    `A {{ ${dose} | fixed(2) }} and $b = {{ ${dose} }}$ and {{ coef[term=low|high].est | fixed(1) }}.\n\n![At {{ ${dose} }}](dot.svg)`,
    `claims:\n  a: { numbers: { "${dose} | percent": "25" } }\n  b: { printed: printed.csv, against: "fits[name=first].rows" }`,
  );
  paper.write({ "content/dot.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' });
  paper.succeed("verify --update");
  paper.edit("pipeline/coef.csv", "1,dose", "1,age,9\n1,dose");
  expect(paper.succeed("verify")).toMatch(/without effect +coef/);
  expect(paper.succeed("audit")).toContain("Claims: 2 reproduced.");
  paper.succeed("build");
  expect(paper.read("site/dist/index.html")).toMatch(/>0\.25<.*b = \{0\.25\}.*>4\.5<.*alt="At 0\.25"/s);
  paper.succeed("export latex --output out");
  expect(paper.read("out/values.tex")).toContain(`\\recountdefine{${dose}|fixed(2)}{0.25}`);
});

test.each([
  ["coef[term=dos].est", /has no row whose term is "dos".*Did you mean "dose"/s],
  ["coef[term=dose].est", /matches 2 rows.*as in \[term=dose,model=1\]/s],
  ["coef[trem=dose].est", /has no column "trem".*Did you mean "term"/s],
  ["fits.0[term=dose].est", /has no rows to pick \[term=dose\] from/],
])("%s is an error with its line", (path, message) => {
  const stderr = withPage(`{{ ${path} }}`).fail("build");
  expect(stderr).toContain("content/index.md:3");
  expect(stderr).toMatch(message);
});
