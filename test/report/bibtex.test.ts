import { expect, test } from "vitest";
import { parseBibtex } from "../../src/report/bibliography/parse.ts";

test("entries as Zotero and Google Scholar export them are read", () => {
  const { sources, problems } = parseBibtex(String.raw`% Exported by someone@example.org
@string{bka = "Biometrika"}
@comment{jabref-meta: x}

@article{gart_bias_1967,
	title = {On the {Bias} of $\frac{1}{2}$ \& \textit{more} <script>},
	journal = bka, volume = {54}, number = {1/2}, pages = {181--187},
	author = {Gart, John J. and M{\"u}ller, J{\'e}r{\^o}me and van der Berg, A. and {World Health Organization} and 王, 小明},
	month = jun, year = {1967}, doi = {10.1/a_b},
	abstract = {50% of $ things _ #},
	file = {PDF:C\:\\Users\\x\\a.pdf:application/pdf},
}
@ONLINE{page:2, title={A page}, date={2020-01-02}, url={javascript:alert(1)}}
@mastersthesis{chen, title={Ratios}, author={Dandan Chen}, year=2006, school={ETSU}}`);
  expect(problems).toEqual([]);
  expect(sources[0]).toMatchObject({
    line: 5,
    year: "1967",
    container: "Biometrika",
    details: "54(1/2), 181–187",
    url: "https://doi.org/10.1/a_b",
  });
  expect(sources[0].authors.map(({ family }) => family)).toEqual([
    "Gart",
    "Müller",
    "van der Berg",
    "World Health Organization",
    "王",
  ]);
  expect(sources[0].title).toMatch(/^On the Bias of <span class="katex">.*<mfrac>.* &amp; <i>more<\/i> (?!<script)/s);
  expect(sources[1]).toMatchObject({ key: "page:2", year: "2020", url: undefined });
  expect(sources[2].details).toBe("Master’s thesis, ETSU");
});

test("a broken entry is placed, and does not hide the next", () => {
  const { sources, problems } = parseBibtex("\n@article{a,\n title={x,\n year=2}\n@book{b,title={y}}");
  expect(problems).toMatchObject([{ line: 2 }]);
  expect(sources).toMatchObject([{ key: "b", line: 5 }]);
});
