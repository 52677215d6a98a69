// A formula as a line of plain text, such as "(x + ½)/n₁". It is read from the MathML that KaTeX makes.
import katex from "katex";
import { grouped, lowered, raised } from "./small-letters.ts";

interface MathNode {
  type?: string;
  text?: string;
  attributes?: Record<string, string>;
  children?: MathNode[];
}

const FRACTIONS = new Map([..."½⅓⅔¼¾⅕⅙⅛"].map((sign) => [sign.normalize("NFKD").replace("⁄", "/"), sign]));
const ACCENTS: Record<string, string> = { "^": "\u0302", "~": "\u0303", ˉ: "\u0304", "‾": "\u0304", "˙": "\u0307" };
const SPACED = /^[=<>≤≥≠≈∼≡∝∈→×±+−]$/;
/** A sign with nothing to its left belongs to what follows it. */
const SIGN = /(?:(?<=^|[=<>≤≥≈,] )|(?<=[([]) ?)([−+±]) /g;
const APPLY_FUNCTION = "\u2061";

function mathml(tex: string): MathNode {
  const render = Reflect.get(katex, "__renderToDomTree") as (tex: string, options: katex.KatexOptions) => MathNode;
  // Typesetting reports bad TeX, and here it stays as it was written.
  return render(tex, { output: "mathml", displayMode: true, strict: false, throwOnError: false });
}

/** The characters that a formula shows, with nothing between them. */
export function mathmlText(tex: string): string {
  const characters = ({ type, text, children = [] }: MathNode): string =>
    type === "annotation" ? "" : (text ?? children.map(characters).join(""));
  return characters(mathml(tex));
}

export function formulaText(tex: string): string {
  const text = spell(mathml(tex)).replace(/\s+/g, " ").trim();
  return text.replace(SIGN, "$1").replace(/ (?=[),.;/^])|(?<=[(/]) /g, "");
}

function spell({ type, text, attributes, children = [] }: MathNode): string {
  if (text !== undefined) return text === APPLY_FUNCTION ? " " : text;
  const parts = children.map(spell);
  const [first, second, third] = parts.map((part) => part.trim());
  switch (type) {
    case "annotation":
    case "mphantom":
      return "";
    case "mi":
      // The name of a function, such as log.
      return /^\w\w/.test(first) ? ` ${first}` : first;
    case "mo":
      return SPACED.test(first) ? ` ${first} ` : first === "," ? ", " : parts.join("");
    case "mfrac":
      if (attributes?.linethickness === "0px") return `${first} choose ${second}`;
      return FRACTIONS.get(`${first}/${second}`) ?? `${grouped(first)}/${grouped(second)}`;
    case "msqrt":
      return `√${grouped(parts.join("").trim())}`;
    case "mroot":
      return `${raised(second)}√${grouped(first)}`;
    case "msup":
      return first + raised(second);
    case "mover":
      return grouped(first) + (ACCENTS[second] ?? raised(second));
    case "msub":
    case "munder":
      return first + lowered(second);
    case "msubsup":
    case "munderover":
      return first + lowered(second) + raised(third);
    case "mtable":
      return parts.join("; ");
    case "mtr":
      return parts.join(" ");
    default:
      return children.length > 0 ? parts.join("") : " ";
  }
}
