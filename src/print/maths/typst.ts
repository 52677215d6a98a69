// Pandoc's Typst gets TeX's spaces, sized brackets and arrays wrong. Each is sent through it as text that spells the right
// Typst in hexadecimal, and is decoded afterwards.
import { GROUP } from "./plain-tex.ts";

/** A noncharacter, which no text holds. */
const MARK = "\ufdd2";
const DELIMITERS: Record<string, string> = Object.fromEntries(
  String.raw`(( )) [[ ]] // || {\{ }\} ‖\| ⟨< ⟩> ⟨\langle ⟩\rangle ⌊\lfloor ⌋\rfloor ⌈\lceil ⌉\rceil {\lbrace }\rbrace
  [\lbrack ]\rbrack |\vert |\lvert |\rvert ‖\Vert ‖\lVert ‖\rVert \\backslash ↑\uparrow ↓\downarrow`
    .split(/\s+/)
    .map((pair) => [pair.slice(1), `\\u{${pair.charCodeAt(0).toString(16)}}`]),
);
const MATRICES = ["array", "matrix", "smallmatrix", "aligned", "gathered", "split"];
const SIZES: Record<string, number> = { big: 120, Big: 180, bigg: 240, Bigg: 300 };
const CLASSES: Record<string, string> = { l: "opening", r: "closing", m: "relation" };
const SINGLES: Record<string, string> = {
  "\\!": "#h(-0.167em)",
  "\\:": "med",
  "\\>": "med",
  "\\;": "thick",
  "{,}": 'class("normal", \\,)',
  "\\|": 'class("normal", ‖)',
  "\\Vert": 'class("normal", ‖)',
  "\\lVert": 'class("opening", ‖)',
  "\\rVert": 'class("closing", ‖)',
  "|": 'class("normal", \\|)',
  "\\vert": 'class("normal", \\|)',
  "\\lvert": 'class("opening", \\|)',
  "\\rvert": 'class("closing", \\|)',
  // Pandoc escapes these, and then runs their scripts on into what follows: (x)^i n would become (x)^in.
  ...Object.fromEntries([..."()[],;/"].map((sign) => [sign, `\\${sign}`])),
  ...Object.fromEntries([..."{}#_$&"].map((sign) => [`\\${sign}`, `\\${sign}`])),
  "\\mid": 'class("relation", \\|)',
};
const TOKENS = new RegExp(
  [
    String.raw`\\(?<sizer>left|right|middle|[bB]igg?)(?<side>[lrm]?)(?![a-zA-Z])\s*(?<delimiter>\\[a-zA-Z]+|\\.|.)`,
    String.raw`\\operatorname(?<star>\*?)\s*\{(?<name>(?:[a-zA-Z ]|\\[,; ])+)\}`,
    String.raw`(?<fraction>\\[td]frac\s*(?:${GROUP}|\w)\s*(?:${GROUP}|\w))`,
    String.raw`\\begin\{(?<opened>\w+)\}(?:(?<=array\})\s*\{(?<columns>[^{}]*)\})?`,
    String.raw`\\(?:text(?!style)[a-z]*|operatorname\*?|substack|end)\s*${GROUP}|\\\\(?:\[[\d.]+\w+\])?|\{,\}|\\(?:sqrt|x\w+arrow)\[[^\]]*\]|\\[a-zA-Z]+|\\.|[&|()[\],;/]`,
  ].join("|"),
  "gs",
);

function passed(typst: string): string {
  return `\\text{${MARK}${Buffer.from(typst).toString("hex")}}`;
}

interface Environment {
  name: string;
  /** An array's, such as "l|cc". */
  columns?: string;
  isMatrix: boolean;
  rows: number;
  /** The rows that a rule lies under. */
  rules: number[];
}

function withinEnvironment(token: string, environment: Environment): string | undefined {
  const { name, columns = "", isMatrix, rows, rules } = environment;
  if (!isMatrix) return token === "&" && name === "cases" ? "& \\quad " : undefined;
  if (token === "&") return passed(name === "aligned" || name === "split" ? "&" : ",");
  if (token.startsWith("\\\\")) {
    environment.rows++;
    return passed(";");
  }
  if (token === "\\hline") {
    rules.push(rows);
    return "";
  }
  if (!token.startsWith("\\end{")) return undefined;
  const letters = columns.replace(/[^lcr|]/g, "");
  const uprights = [...letters.matchAll(/(?<=\w)\|(?=\|*\w)/g)].map(
    ({ index }) => letters.slice(0, index).replace(/\|/g, "").length,
  );
  const list = (positions: number[]): string => `(${positions.map((at) => `${at},`).join("")})`;
  const augment = `#(hline: ${list(rules.filter((at) => at > 0 && at <= rows))}, vline: ${list(uprights)})`;
  return passed(
    `; align: #${/^[l|]+$/.test(letters) ? "left" : /^[r|]+$/.test(letters) ? "right" : "center"}, augment: ${augment})`,
  );
}

export function forTypst(tex: string): string {
  const environments: Environment[] = [];
  // Lines that make up the whole formula are Typst's own.
  const isWhole = /^\s*\\begin\{(aligned|gathered|split)\}(?:(?!\\begin\{\1\}).)*\\end\{\1\}[\s.,;]*$/s.test(tex);
  return (
    tex
      .replace(/\\\\(?:\s|\\hline)*(?=\\end)/g, "")
      // After an operator, an empty group asks for the space that would follow it.
      .replace(/\{\}\s*$/, () => `{${passed('class("normal", zws)')}}`)
      .replace(TOKENS, (token, ...rest) => {
        const { sizer, side, delimiter, star, name, fraction, opened, columns } = rest.at(-1);
        const current = environments.at(-1);
        if (opened) {
          const isMatrix = MATRICES.includes(opened) && !(isWhole && !current);
          environments.push({ name: opened, columns, isMatrix, rows: 0, rules: [] });
          return isMatrix ? passed("mat(delim: #none,") : token;
        }
        if (token.startsWith("\\end{")) environments.pop();
        const written = current && withinEnvironment(token, current);
        if (written !== undefined) return written;
        if (name)
          return passed(`op("${name.replace(/\\[,; ]/g, "\u2009").replace(/ /g, "")}", limits: #${star === "*"})`);
        if (fraction) {
          const style = fraction[1] === "t" ? "inline" : "display";
          return `{${passed(`${style}(`)}\\frac ${forTypst(fraction.slice("\\tfrac".length))}${passed(")")}}`;
        }
        if (token.startsWith("\\substack")) return `\\substack${forTypst(token.slice("\\substack".length))}`;
        if (!sizer) return token in SINGLES ? passed(SINGLES[token]) : token;
        const sign = DELIMITERS[delimiter] ?? (delimiter === "." ? "zws" : `"${delimiter}"`);
        if (sizer === "left") return passed(`lr(class("opening", ${sign})`);
        if (sizer === "right") return passed(`class("closing", ${sign}))`);
        if (sizer === "middle") return passed(`mid(${sign})`);
        return passed(`class("${CLASSES[side] ?? "normal"}", stretch(${sign}, size: #${SIZES[sizer]}%))`);
      })
  );
}

export function decodePassed(typst: string): string {
  const passedText = new RegExp(String.raw`((?<!\\) )?upright\("${MARK}(\w*)"\)( )?`, "g");
  return typst.replace(passedText, (whole, before = "", hex, after = "", at) => {
    const code = Buffer.from(hex, "hex").toString();
    // An escaped sign needs no spaces around it, and beside text they would show.
    if (code.startsWith("\\")) return code;
    const followsText = code.startsWith("class") && typst.endsWith('")', at);
    const precedesText = code.startsWith("class") && typst.startsWith("upright(", at + whole.length);
    return (followsText ? "" : before) + code + (precedesText ? "" : after);
  });
}
