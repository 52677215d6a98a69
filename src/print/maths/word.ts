// LibreOffice reads an equation as an expression, and shows an error at a bracket or operator that lacks its partner.
import { GROUP } from "./plain-tex.ts";

const TOKENS = new RegExp(
  String.raw`\\(?:text(?!style)[a-z]*|begin|end)\s*${GROUP}(?:(?<=begin\{array\})${GROUP})?|\\sqrt\[[^\]]*\]|\\\\(?:\[[^\]]*\])?|\\(?:left|right|middle)(?![a-z])\s*(?:\\[a-zA-Z]+|\\.|.)|\\[a-zA-Z]+|\\.|.`,
  "gs",
);
const OPENERS = ["(", "[", "\\{", "\\lvert", "\\lVert", "\\langle"];
const CLOSERS = [")", "]", "\\}", "\\rvert", "\\rVert", "\\rangle"];
const BARS = ["|", "\\|", "\\vert", "\\Vert"];

/** Makes each pair of brackets one object, as Word itself does when they are typed. */
export function withPairedBrackets(tex: string): string {
  const tokens = tex.replace(/\\[bB]igg?[lrm]?(?![a-zA-Z])/g, "").match(TOKENS) ?? [];
  /** For each group that is open, the positions of its brackets that are. */
  const groups: number[][] = [[]];
  for (const [at, token] of tokens.entries()) {
    const open = groups[groups.length - 1];
    const isScript = /[_^]/.test(tokens[at - 1] ?? "");
    const partner = partnerOf(
      token,
      open.map((each) => tokens[each]),
    );
    if (/^(\{|\\begin|\\left(?![a-z]))/.test(token)) groups.push([]);
    else if (/^(\}|\\end|\\right(?![a-z]))/.test(token) && groups.length > 1) groups.pop();
    else if (token === "&" || token.startsWith("\\\\")) open.length = 0;
    else if (isScript) continue;
    else if (partner >= 0) {
      const [start] = open.splice(partner);
      tokens[start] = `\\left${tokens[start]}`;
      tokens[at] = `\\right${token}`;
    } else if (OPENERS.includes(token) || BARS.includes(token)) open.push(at);
  }
  return tokens.join("");
}

/** Which of the open brackets the token closes, or -1. A half-open interval's are a pair too. */
function partnerOf(token: string, open: string[]): number {
  if (CLOSERS.includes(token)) return open.findLastIndex((each) => OPENERS.includes(each));
  return BARS.includes(token) && open.at(-1) === token ? open.length - 1 : -1;
}

const runOf = (signs: string): string => `<m:r>(?:<m:rPr><m:sty m:val="p" ?/></m:rPr>)?<m:t>(${signs})</m:t></m:r>`;
const BINARY = "&lt;|&gt;|[=*/×⋅·÷≤≥≠≈∼∈∝→∣∘∩∪]";
const ANY = `${BINARY}|[+−±]`;
const PART = "e|sub|sup|num|den|lim|oMath";
const LONE_SIGN = new RegExp(
  [
    runOf(String.raw`[()[\]{}|‖]`),
    `(?<=<m:(?:${PART})>)${runOf(BINARY)}`,
    `${runOf(ANY)}(?=(?:${runOf(`${ANY}|\u200b`)})*</m:(?:${PART})>)`,
  ].join("|"),
  "g",
);

/** Marks as text each sign that has no partner, such as the plus of a marginal total. */
export function withLoneSignsAsText(xml: string): string {
  return xml.replace(
    LONE_SIGN,
    (_, ...signs) => `<m:r><m:rPr><m:nor/></m:rPr><m:t>${signs[0] ?? signs[1] ?? signs[2]}</m:t></m:r>`,
  );
}
