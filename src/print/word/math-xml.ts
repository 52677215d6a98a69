// Mends the formulas that Pandoc has written, where Word or LibreOffice would show something else than the TeX means.

/** Starts the content of a brace that belongs beneath it. Pandoc writes only a brace above as one that stretches. */
export const BENEATH = "\ufdd0";
/** With six digits, it starts a colour, which Pandoc would drop. Alone, it ends the latest. */
export const COLOUR = "\ufdd1";

const runOf = (signs: string): string => `<m:r>(?:<m:rPr><m:sty m:val="p" ?/></m:rPr>)?<m:t>(${signs})</m:t></m:r>`;
const asText = (text: string): string => `<m:r><m:rPr><m:nor/></m:rPr><m:t xml:space="preserve">${text}</m:t></m:r>`;
const BINARY = "&lt;|&gt;|[=*/×⋅·÷≤≥≠≈∼∈∝→∣∘∩∪]";
const ANY = `${BINARY}|[+−±]`;
const COLOURS = `(?:<m:r>(?:<m:rPr>(?:<[^>]*/>)*</m:rPr>)?<m:t>${COLOUR}[^<]*</m:t></m:r>)*`;
const PART = "e|sub|sup|num|den|lim|oMath";
/** LibreOffice reads a formula as an expression. It stops at a sign that has no partner, and drops or slants the rest. */
const TEXT_RUN = new RegExp(
  [
    runOf(String.raw`[()[\]{}|‖#∖]|&amp;|[\u00a0\u2000-\u200b]+`),
    `(?<=<m:(?:${PART})>${COLOURS})${runOf(BINARY)}`,
    `${runOf(ANY)}(?=(?:${runOf(`${ANY}|\u200b`)})*${COLOURS}</m:(?:${PART})>)`,
    `<m:r><m:rPr><m:sty m:val="p" ?/></m:rPr><m:t>([A-Za-z]+)</m:t></m:r>`,
  ].join("|"),
  "g",
);
const BRACE_BENEATH = new RegExp(
  `<m:groupChrPr>(?:<m:\\w+ [^>]*>)*</m:groupChrPr><m:e><m:r>(?:<m:rPr>(?:<[^>]*/>)*</m:rPr>)?<m:t[^>]*>${BENEATH}</m:t></m:r>`,
  "g",
);
const STYLED_RUN = /(<m:rPr>((?:<m:(?:scr|sty) [^>]*>)+)<\/m:rPr><m:t>)([^<&]*)/g;

/** Where each of Unicode's mathematical alphabets has its A, its 0 and its capital alpha. */
const ALPHABETS: Record<string, { latin: number; digits?: number; greek?: number }> = {
  b: { latin: 0x1d400, digits: 0x1d7ce, greek: 0x1d6a8 },
  bi: { latin: 0x1d468, digits: 0x1d7ce, greek: 0x1d71c },
  script: { latin: 0x1d49c },
  fraktur: { latin: 0x1d504 },
  "double-struck": { latin: 0x1d538, digits: 0x1d7d8 },
  "sans-serif": { latin: 0x1d5a0, digits: 0x1d7e2 },
};
/** The letters that Unicode had before it had those alphabets. */
const EARLIER: Record<string, string> = { script: "ℬℰℱℋℐℒℳℛℯℊℴ", fraktur: "ℭℌℑℜℨ", "double-struck": "ℂℍℕℙℚℝℤ" };

export function withFormulasMended(xml: string): string {
  const mended = xml
    // LibreOffice draws only this stroke, and would show a cancelled term as if it counted.
    .replace(/(?:<m:strike(?:BLTR|TLBR) [^>]*>)+/g, '<m:strikeH m:val="1"/>')
    .replaceAll('<m:accPr><m:chr m:val="\u203e"', '<m:accPr><m:chr m:val="\u0305"')
    .replace(/.\u0338/g, (negated) => negated.normalize())
    .replace(/(<m:(?:beg|end)Chr m:val=")∣/g, "$1|")
    .replaceAll("<m:t>\\</m:t>", "<m:t>∖</m:t>")
    .replace(
      BRACE_BENEATH,
      '<m:groupChrPr><m:chr m:val="⏟"/><m:pos m:val="bot"/><m:vertJc m:val="top"/></m:groupChrPr><m:e>',
    )
    .replace(STYLED_RUN, (_, start, properties: string, text: string) => {
      const alphabet = /m:scr m:val="([^"]*)"/.exec(properties) ?? /m:sty m:val="([^"]*)"/.exec(properties);
      return start + [...text].map((letter) => inAlphabet(letter, alphabet?.[1] ?? "")).join("");
    })
    .replace(TEXT_RUN, (_, ...found) => asText(found[0] ?? found[1] ?? found[2] ?? found[4]))
    .replace(/<m:t>(?=\s|[^<]*\s<)/g, '<m:t xml:space="preserve">');
  return mended.includes(COLOUR) ? withColours(mended) : mended;
}

function withColours(xml: string): string {
  const open: string[] = [];
  return xml.replace(
    /(<m:r>(?:<m:rPr>.*?<\/m:rPr>)?)(<m:t\b[^>]*>([^<]*)<\/m:t><\/m:r>)/g,
    (run, start, end, text: string) => {
      if (!text.startsWith(COLOUR))
        return open.length > 0 ? `${start}<w:rPr><w:color w:val="${open.at(-1)}"/></w:rPr>${end}` : run;
      if (text === COLOUR) open.pop();
      else open.push(text.slice(1));
      return "";
    },
  );
}

/** LibreOffice takes no notice of a run's alphabet, and would show a vector or the real numbers as a plain letter. */
export function inAlphabet(letter: string, name: string): string {
  const { latin, digits, greek } = ALPHABETS[name] ?? {};
  const earlier = [...(EARLIER[name] ?? "")].find((each) => each.normalize("NFKC") === letter);
  const ranges = [
    [/[A-Z]/, latin, "A"],
    [/[a-z]/, latin && latin + 26, "a"],
    [/\d/, digits, "0"],
    [/[Α-Ω]/, greek, "Α"],
    [/[α-ω]/, greek && greek + 26, "α"],
  ] as const;
  const [, start, first = ""] = ranges.find(([range]) => range.test(letter)) ?? [];
  return earlier ?? (start ? String.fromCodePoint(start + letter.charCodeAt(0) - first.charCodeAt(0)) : letter);
}
