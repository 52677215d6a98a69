// KaTeX and Pandoc's reader of bibliographies know few packages. Their commands are spelt out for those two.
import { parseTex, printTex } from "../../formats/tex/parse.ts";
import { rewriteTex } from "../../formats/tex/rewrite.ts";
import { texText } from "../../formats/tex/text.ts";
import { inlines, plainText } from "../nodes.ts";
import type { Inline } from "../tree.ts";
import { COMMANDS, takeCall } from "./commands.ts";
import { SIGNS } from "./signs.ts";

const OF_PACKAGES = /\\(ce|SI|si|num|SIrange|numrange|ang)(?![a-zA-Z])/;

const SYMBOLS: Record<string, string> = { µ: "\\mu", Ω: "\\Omega", "\u202f": "\\," };

function spelt(source: string, write: (node: Inline) => string, signOf?: (name: string) => string | undefined): string {
  const rewritten = rewriteTex(parseTex(source), (node, after) => {
    if (typeof node !== "string" || !node.startsWith("\\")) return undefined;
    const command = OF_PACKAGES.test(node) && COMMANDS.get(node.slice(1));
    if (command)
      return [
        `{${inlines(command.make({ ...takeCall(after, command.takes), read: (text) => inlines(text) }))
          .map(write)
          .join("")}}`,
      ];
    const sign = signOf?.(node.slice(1));
    if (sign) after.spaces();
    // In braces, a title's capitals leave it alone.
    return sign ? [/\p{L}/u.test(sign) ? `{${sign}${after.token(/^[a-zA-Z]$/) ?? ""}}` : sign] : undefined;
  });
  return printTex(rewritten);
}

export function plainFormula(tex: string): string {
  const write = (node: Inline): string => {
    // KaTeX has these only as symbols.
    const text = texText(node.type === "text" ? node.text : plainText([node])).replace(
      /[µΩ\u202f]/g,
      (sign) => `}${SYMBOLS[sign]}\\text{`,
    );
    return node.type === "text" ? text : `${node.type === "subscript" ? "_" : "^"}{${text}}`;
  };
  // A script at the very start, as of an isotope, or after another, needs something to stand on.
  return OF_PACKAGES.test(tex)
    ? spelt(tex, write)
        .replace(/(?<!\{)\\text\{\}/g, "")
        .replace(/(?<=\{)(?=[_^]\{\\text)/g, "{}")
    : tex;
}

export function plainEntry(bibtex: string): string {
  // Without braces of their own, a title's capitals would make 5 mg into 5 Mg.
  const write = (node: Inline): string =>
    node.type === "text"
      ? node.text.replaceAll("%", "\\%").replace(/\p{L}+/gu, "{$&}")
      : `\\text${node.type}{${plainText([node])}}`;
  // Pandoc knows the short names, which are letters.
  const signOf = (name: string): string | undefined =>
    name.length > 3 && /^[^\0-~]+$/.test(SIGNS.get(name) ?? "") ? SIGNS.get(name) : undefined;
  return spelt(bibtex, write, signOf);
}
