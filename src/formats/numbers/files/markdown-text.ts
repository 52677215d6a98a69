import { htmlToText } from "./html.ts";
import { texToText } from "./tex-text.ts";

/** Escaped signs and code are set aside as characters of private use, so that no later rule takes them for markup. */
const ASIDE = 0xe000;
const aside = (text: string): string =>
  text.replace(/[!-/:-@[-`{-~]/g, (sign) => String.fromCharCode(ASIDE + sign.charCodeAt(0)));

/** What a line of Markdown shows. The stars after a number stay, as those that open an emphasis never follow a digit. */
export function markdownToText(source: string): string {
  if (!/[\\`$*_<&[^]/.test(source)) return source;
  const text = source
    .replace(/(?<!\\)\$(?![\d,.]+(?:\s|$)|\s)([^$]*[^$\s\\])\$(?!\d)|\$(-|[<>])\$/g, (_, formula, sign) =>
      aside(texToText(formula ?? sign)),
    )
    .replace(/\\(\W|_)|`([^`]+)`/g, (_, sign, code) => aside(sign ?? code))
    .replace(/!?\[([^\][]*)\]\([^)\s]*[a-z#/][^)]*\)(?:\{[^}]*\})?/g, "$1")
    .replace(/(?<![\w*)\]])(\*{1,3}|_{1,2})(?=[^\s*])(?!p\s*[<≤&])(.{1,500}?)(?<!\s)\1(?!\w)/g, "$2")
    .replace(/\^([^\s^]+)\^/g, "^$1");
  const shown = /<[a-z/!]|&[#a-z]/i.test(text)
    ? htmlToText(text.replace(/<(?![a-z/!][^<>]*>|NA>)|<(?=NA>)/gi, "&lt;"))
    : text;
  return shown.replace(/[\ue000-\ue07f]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - ASIDE));
}
