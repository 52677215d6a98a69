// The writer leaves little but formulas for Pandoc to translate, and their translations are kept by content. So a PDF
// whose formulas have not changed is made without loading Pandoc.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { throwIfAny } from "../../core/errors.ts";
import { CACHE_FOLDER, Store } from "../../core/store.ts";
import { documentJson, type Element, element } from "../../formats/pandoc/ast.ts";
import { convertOnce } from "../../formats/pandoc/cached.ts";
import { type Formula, unreadFormulas } from "../maths/plain-tex.ts";
import { decodePassed } from "../maths/typst.ts";

const SEPARATOR = "\ufdd1";
const FUNCTIONS: Record<string, string> = {
  Emph: "emph",
  Strong: "strong",
  Strikeout: "strike",
  Underline: "underline",
  Subscript: "sub",
  Superscript: "super",
  SmallCaps: "smallcaps",
};
const NUMERALS: Record<string, string> = {
  Decimal: "1",
  LowerAlpha: "a",
  UpperAlpha: "A",
  LowerRoman: "i",
  UpperRoman: "I",
};
const DELIMITERS: Record<string, string> = { Period: "#.", OneParen: "#)", TwoParens: "(#)" };

/** Each formula's Typst, with no dollar signs, by the TeX that Pandoc is given. */
export type Translations = Map<string, string>;

export function hasTranslations(root: string): boolean {
  return !new Store(root, "formulas").isEmpty;
}

export async function translate(root: string, formulas: Formula[]): Promise<Translations> {
  const given = [...new Set(formulas.map((formula) => formula.given))].sort();
  mkdirSync(join(root, CACHE_FOLDER, "formulas"), { recursive: true });
  if (given.length === 0) return new Map();
  const line = given.flatMap((tex) => [
    element("Math", [element("DisplayMath"), tex]),
    element("RawInline", ["typst", SEPARATOR]),
  ]);
  const job = {
    options: { from: "json", to: "typst", wrap: "none" },
    input: documentJson({}, [element("Plain", line)]),
  };
  const conversion = await convertOnce(new Store(root, "formulas"), job);
  if (conversion.error) throw new Error(conversion.error);
  throwIfAny(unreadFormulas(conversion, formulas));
  const written = decodePassed(conversion.text).split(SEPARATOR);
  return new Map(given.map((tex, index) => [tex, written[index].trim().slice(1, -1).trim()]));
}

export function quoted(text: string | undefined): string {
  if (text === undefined) return "none";
  return `"${text.replace(/["\\\p{Cc}]/gu, (sign) => `\\u{${sign.charCodeAt(0).toString(16)}}`)}"`;
}

export function toSource(elements: Element[], translations: Translations): string {
  const write = (some: Element[]): string => some.map(one).join("");
  const content = (some: Element[]): string => `[${write(some).trim()}]`;
  const items = (list: Element[][]): string => {
    const isTight = list.every(([first]) => first?.t !== "Para");
    return [`tight: ${isTight}`, ...list.map(content)].join(", ");
  };
  function one({ t, c }: Element): string {
    switch (t) {
      case "RawInline":
        return c[0] === "typst" ? c[1] : "";
      case "RawBlock":
        return c[0] === "typst" ? `${c[1]}\n\n` : "";
      case "Plain":
        return `${write(c)}\n`;
      case "Para":
        return `\n${write(c)}\n\n`;
      case "Math":
        return c[0].t === "InlineMath"
          ? `$${translations.get(c[1])?.replace(/\\$/, "")}$`
          : `$ ${translations.get(c[1])} $`;
      case "Code":
        return `#raw(${quoted(c[1])});`;
      case "CodeBlock":
        return `#raw(block: true, lang: ${quoted(c[0][1][0])}, ${quoted(c[1])})\n\n`;
      case "Link":
        return `#link(${c[2][0].startsWith("#") ? `<${c[2][0].slice(1)}>` : quoted(c[2][0])}, [${write(c[1])}]);`;
      case "Note":
        return `#footnote(${content(c)});`;
      case "BlockQuote":
        return `#quote(block: true, ${content(c)})\n\n`;
      case "BulletList":
        return `#list(${items(c)})\n\n`;
      case "OrderedList": {
        const [[start, numeral, delimiter], list] = c;
        return `#enum(start: ${start}, numbering: "${DELIMITERS[delimiter.t].replace("#", NUMERALS[numeral.t])}", ${items(list)})\n\n`;
      }
      case "DefinitionList":
        return `#terms(${c.map(([term, meanings]: [Element[], Element[][]]) => `terms.item(${content(term)}, [${meanings.map((each) => write(each).trim()).join("\n\n")}])`).join(", ")})\n\n`;
      case "HorizontalRule":
        return "#horizontalrule\n\n";
      default:
        if (t in FUNCTIONS) return `#${FUNCTIONS[t]}[${write(c)}];`;
        throw new Error(`The Typst writer left a ${t} element.`);
    }
  }
  return write(elements);
}
