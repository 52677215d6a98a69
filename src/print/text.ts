import type { Place } from "../core/errors.ts";
import type { Node } from "../document/tree.ts";
import { walk } from "../document/walk.ts";
import { parseFormula, type Tex, texTokens } from "../formats/tex/parse.ts";

/** Text that is about as wide as the nodes are, with "\n" at each line break. */
export function measuredText(nodes: readonly Node[]): string {
  let text = "";
  walk(nodes, (node) => {
    if ("text" in node && !("format" in node)) text += node.text.replace(/\n/g, " ");
    else if (node.type === "math") text += visibleTex(parseFormula(node.tex));
    else if (node.type === "lineBreak") text += "\n";
    else if (node.type === "citation") text += measuredText(node.content);
    return node.type !== "note" && node.type !== "citation";
  });
  return text;
}

const UNSEEN =
  /^(?:\\(?:text[a-z]*|math[a-z]+|operatorname|boldsymbol|[bB]igg?[lr]?|hat|bar|tilde|[dt]?frac|(?:begin|end)\s*\{.*)|[\s{}^_&]+)$/s;

/** About as many characters as the formula is wide, with no spaces. */
export function visibleTex(tex: Tex): string {
  const shown = texTokens(tex).filter((token) => !UNSEEN.test(token));
  return shown.map((token) => (/^[=+<>-]/.test(token) ? "xx" : token.startsWith("\\") ? "x" : token)).join("");
}

/** Lets a word that might not fit a line, such as a hash or a path, break: after its signs, or else anywhere. */
export function breakable(text: string, longest: number = 40): string {
  return text.replace(new RegExp(`[!-~]{${longest},}`, "g"), (word) =>
    word.replace(/[^_/.,;&=-]{0,15}[_/.,;&=-]+(?!$)|.{16}(?!$)/g, "$&\u200b"),
  );
}

/** Where the text is first shown, as nearly as the tree knows: the line in a paragraph, or the float that holds it. */
export function placeOfText(nodes: readonly Node[], sought: string): Place | undefined {
  let current: Place | undefined;
  let found: Place | undefined;
  walk(nodes, (node) => {
    if (found) return false;
    if ("place" in node && node.place) current = node.place;
    const own = ownText(node);
    const at = own.indexOf(sought);
    const lines = node.type === "text" ? (at < 0 ? own : own.slice(0, at)).split("\n").length - 1 : 0;
    if (current?.line) current = { file: current.file, line: current.line + lines };
    if (at >= 0) found = current;
    return true;
  });
  return found;
}

function ownText(node: Node): string {
  if (node.type === "equation") return node.rows.map(({ tex }) => tex).join();
  if (node.type === "plot") return JSON.stringify(node.figure);
  return "text" in node ? node.text : "tex" in node ? node.tex : "";
}

/** Such as `"王" (U+738B)`, since the character itself may not show. */
export function describeCharacter(character: string): string {
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  return `${JSON.stringify(character)} (U+${code})`;
}
