/** Commands that KaTeX has and LaTeX's usual packages lack. */
const DEFINITIONS: Record<string, string> = {
  R: "\\mathbb{R}",
  reals: "\\mathbb{R}",
  Reals: "\\mathbb{R}",
  N: "\\mathbb{N}",
  natnums: "\\mathbb{N}",
  Z: "\\mathbb{Z}",
  Complex: "\\mathbb{C}",
  argmax: "\\operatorname*{arg\\,max}",
  argmin: "\\operatorname*{arg\\,min}",
  plim: "\\operatorname*{plim}",
  lt: "<",
  gt: ">",
  infin: "\\infty",
  isin: "\\in",
  exist: "\\exists",
  plusmn: "\\pm",
  rarr: "\\rightarrow",
  larr: "\\leftarrow",
  Rarr: "\\Rightarrow",
  lang: "\\langle",
  rang: "\\rangle",
  degree: "{}^{\\circ}",
  omicron: "o",
  llbracket: "[\\![",
  rrbracket: "]\\!]",
  ...Object.fromEntries(
    Object.entries({
      Alpha: "A",
      Beta: "B",
      Epsilon: "E",
      Zeta: "Z",
      Eta: "H",
      Iota: "I",
      Kappa: "K",
      Mu: "M",
      Nu: "N",
      Rho: "P",
      Tau: "T",
      Chi: "X",
    }).map(([name, letter]) => [name, `\\mathrm{${letter}}`]),
  ),
};
const PACKAGES: Record<string, string> = {
  mathscr: "mathrsfs",
  set: "braket",
  Set: "braket",
  bra: "braket",
  ket: "braket",
  braket: "braket",
};

/** For a format that can be given no definitions. */
export function katexDefinition(token: string): string | undefined {
  return token.startsWith("\\") && Object.hasOwn(DEFINITIONS, token.slice(1)) ? DEFINITIONS[token.slice(1)] : undefined;
}

/** Defines those that the texts use. */
export function katexCommands(texts: string[]): string {
  const used = new Set(texts.flatMap((text) => text.match(/(?<=\\)[A-Za-z]+/g) ?? []));
  const lines = [
    ...Object.entries(PACKAGES).flatMap(([name, source]) =>
      used.has(name) ? `\\ifdefined\\${name}\\else\\usepackage{${source}}\\fi\n` : [],
    ),
    ...Object.entries(DEFINITIONS).flatMap(([name, tex]) =>
      used.has(name) ? `\\providecommand{\\${name}}{${tex}}\n` : [],
    ),
  ];
  // amssymb's \mathbb has no digits, and the fonts that have them are not in every installation.
  const doubled = ["mathds", "mathbbm"]
    .filter((name) => used.has(name))
    .map(
      (name) =>
        `\\ifdefined\\${name}\\else\\IfFileExists{dsfont.sty}{\\usepackage{dsfont}}{\\providecommand{\\mathds}{\\mathbf}}\\providecommand{\\${name}}{\\mathds}\\fi\n`,
    );
  return [...lines, ...doubled].join("");
}
