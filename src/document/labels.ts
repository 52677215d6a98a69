/** What can be numbered and referred to, by the prefix of its label. The prefixes are Quarto's, and `asm`. */
const KINDS = {
  section: { sec: "section" },
  equation: { eq: "equation" },
  float: { fig: "figure", tbl: "table", lst: "listing" },
  theorem: {
    thm: "theorem",
    lem: "lemma",
    cor: "corollary",
    prp: "proposition",
    cnj: "conjecture",
    def: "definition",
    asm: "assumption",
    exm: "example",
    exr: "exercise",
    sol: "solution",
    rem: "remark",
    alg: "algorithm",
  },
  callout: { nte: "note", tip: "tip", wrn: "warning", cau: "caution", imp: "important" },
};

export interface LabelKind {
  family: keyof typeof KINDS;
  kind: string;
}

const BY_PREFIX = new Map(
  Object.entries(KINDS).flatMap(([family, kinds]) =>
    Object.entries(kinds).map(([prefix, kind]) => [prefix, { family, kind } as LabelKind]),
  ),
);

/** pandoc-crossref writes a colon after its few prefixes, as in `fig:name`. LaTeX's authors call a table `tab:name`. */
const PREFIX = /^(?:([a-z]+)-|(sec|eq|fig|tbl|tab|lst):)./;

export function labelKind(label: string = ""): LabelKind | undefined {
  const [, hyphenated, withColon] = PREFIX.exec(label) ?? [];
  return BY_PREFIX.get(hyphenated ?? withColon?.replace("tab", "tbl"));
}

export function kindsOf(family: LabelKind["family"]): string[] {
  return Object.values(KINDS[family]);
}
