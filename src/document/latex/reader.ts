// LaTeX's text as nodes. What it does not know is refused with its line, where Pandoc would drop it.
import { collect, type Place } from "../../core/errors.ts";
import { countLines } from "../../core/text.ts";
import { expandMacros, type Macro, takeDefinitions } from "../../formats/tex/macros.ts";
import { environmentName, parseTex, printTex, type Tex, type TexGroup, tokensWith } from "../../formats/tex/parse.ts";
import { TexCursor } from "../../formats/tex/rewrite.ts";
import { withoutTexCommentLines } from "../../formats/tex/text.ts";
import { asLine, isBlock, PARAGRAPH_END } from "../flow.ts";
import { MATH_ENVIRONMENTS } from "../markdown/equations.ts";
import { type Excerpt, type Reader, readWithin } from "../markdown/reader.ts";
import { inlines, joinedTexts } from "../nodes.ts";
import type { Inline, Node, Style } from "../tree.ts";
import { BLOCK_COMMANDS, ENVIRONMENTS } from "./blocks.ts";
import { byName, COMMANDS, SETTINGS, takeCall } from "./commands.ts";
import { asPlainFigures } from "./formulas.ts";
import { SIGNS } from "./signs.ts";

/** A computed value has spaces within its braces, which tells it from a group within a group. */
const VALUE = /\{\{ [\w-]+[.[][^{}]* \}\}/;
const TOKENS = tokensWith(
  /\\(?:begin|end) ?\{[^{}]*\}/,
  /\$\$(?:\\.|[^\\$])+\$\$|\$(?:\\.|[^\\$])+\$|\\\(.*?\\\)|\\\[.*?\\\]/,
  /\\\\\*?(?:\s*\[\s*-?[\d.]+\s*(?:[a-z]{2}|\\[a-z]+)\s*\])?/,
  /\\cmidrule(?:\[[^\]]*\])?\s*\([^)]*\)|\\(?:[hv]skip|kern)\s*-?[\d.]+\s*[a-z]{2}/,
  /\\(?:tabcolsep|arrayrulewidth|parindent|LT[a-z]+)\s*=?\s*[\d.]+\s*[a-z]{2}/,
  /\\@ref\([^()\s]+\)|\\verb(?<bar>[^a-zA-Z*]).*?\k<bar>/,
  VALUE,
  /---?|``|''/,
);
const CHARACTERS: Record<string, string> = {
  "~": "\u00a0",
  "--": "–",
  "---": "—",
  "``": "“",
  "''": "”",
  "`": "‘",
  "'": "’",
};
const ESCAPES: Record<string, string> = {
  ",": "\u202f",
  ";": " ",
  ":": " ",
  "\n": " ",
  "!": "",
  "-": "",
  "/": "",
  "@": "",
};
/** These hold for the rest of their group. */
const SWITCHES = byName<Style>({
  "bfseries bf": "strong",
  "itshape it em slshape sl": "emph",
  "scshape sc": "smallCaps",
});

export const LATEX_REMEDY =
  "Write it in Markdown, put maths between dollar signs, or keep it for LaTeX alone in a ```{=latex} block. " +
  "For a backslash, write \\\\.";

/** What a figure, table or theorem is told by the commands within it. */
export interface Scope {
  kind?: "figure" | "table";
  caption?: Inline[];
  label?: string;
  isUnnumbered?: boolean;
}

export class LatexReader {
  readonly page: Reader;
  scope: Scope = {};
  readonly #excerpt: Excerpt;

  constructor(excerpt: Excerpt, page: Reader) {
    this.#excerpt = excerpt;
    this.page = page;
  }

  /** The whole excerpt, with the page's macros and its own expanded. */
  all(): Node[] {
    const read = (): Node[] => {
      const own: Macro[] = [];
      const source = takeDefinitions(withoutTexCommentLines(this.#excerpt.text), this.placeOf(), own);
      const macros = [...this.page.macros, ...own];
      const find = (name: string): Macro | undefined =>
        COMMANDS.has(name) && /^(sym|[^a-z])$/i.test(name)
          ? undefined
          : macros.findLast((macro) => macro.name === name);
      return this.read(this.parse(macros.length > 0 ? printTex(expandMacros(source, find)) : source));
    };
    return collect(this.page.problems, read, this.placeOf()) ?? [];
  }

  parse(source: string): Tex {
    return parseTex(source, TOKENS);
  }

  /** Of the first place where this is written. */
  placeOf(written: string = ""): Place {
    return this.page.placeOf(this.#lineOf(written));
  }

  refuse(written: string, cause: string, remedy: string): never[] {
    return this.page.refuse(this.#lineOf(written), cause, remedy);
  }

  line(tex: Tex | undefined): Inline[] {
    return asLine(this.read(tex ?? []));
  }

  /** Reads with a scope of its own, and gives that too. */
  within(kind: Scope["kind"], tex: Tex): Scope & { nodes: Node[] } {
    const outer = this.scope;
    this.scope = { kind };
    const nodes = this.read(tex);
    const inner = this.scope;
    this.scope = outer;
    return { ...inner, nodes };
  }

  read(tex: Tex): Node[] {
    return readWithin(this.page, "span", this.#excerpt.line, () => {
      const cursor = new TexCursor(tex);
      const parts: Node[][] = [];
      for (let node = cursor.next(); node !== undefined; node = cursor.next())
        parts.push(typeof node === "string" ? this.#token(node, cursor) : this.#group(node));
      return joinedTexts(parts.flat());
    });
  }

  #lineOf(written: string): number {
    const { text, line } = this.#excerpt;
    return line + countLines(text.slice(0, Math.max(0, text.indexOf(written))));
  }

  #markdown(text: string): Inline[] {
    return this.page.inlines({ text, line: this.#lineOf(text) });
  }

  #group(group: TexGroup): Node[] {
    const name = environmentName(group);
    if (name === undefined) return this.read(group.content);
    const base = name.replace("*", "");
    if (MATH_ENVIRONMENTS.includes(base)) return this.#markdown(printTex([group]));
    const read = ENVIRONMENTS.get(base);
    return read ? read(new TexCursor(group.content), this, name) : this.#unknownEnvironment(group);
  }

  /** Its text is shown if all of that is understood, and else its source. */
  #unknownEnvironment(group: TexGroup): Node[] {
    const { problems } = this.page;
    const [before, cursor] = [problems.length, new TexCursor(group.content)];
    cursor.option();
    const nodes = this.read(cursor.rest());
    const isUnderstood = problems.splice(before).length === 0;
    this.#unknown(group.open, isUnderstood ? "Only the text within it is shown." : "Its source is shown.");
    return isUnderstood ? nodes : [{ type: "codeBlock", text: printTex([group]), classes: ["latex"] }];
  }

  #unknown(written: string, instead: string): never[] {
    return this.page.refuse(this.#lineOf(written), `recount cannot show the LaTeX ${written}.`, LATEX_REMEDY, instead);
  }

  #token(token: string, after: TexCursor): Node[] {
    if (/^\s/.test(token)) return /\n\s*\n/.test(token) ? [PARAGRAPH_END] : inlines(" ");
    if (/^(\$\$|\\\[|\{\{|\\@ref)./s.test(token)) return this.#markdown(token.replace(/^\\\[(.*)\\\]$/s, "$$$$$1$$$$"));
    const formula = /^\$(.+)\$$|^\\\((.*)\\\)$/s.exec(token);
    if (formula) {
      const tex = (formula[1] ?? formula[2]).trim();
      return inlines(asPlainFigures(tex) ?? { type: "math", tex, place: this.placeOf(token) });
    }
    if (token === "{" || token === "}" || /^\\(begin|end) ?\{/.test(token))
      return this.refuse(token, `This ${token} has no partner.`, "Close what is opened.");
    if (token.startsWith("\\\\")) return [{ type: "lineBreak" }];
    return token.startsWith("\\") ? this.#command(token, after) : inlines(CHARACTERS[token] ?? token);
  }

  #command(token: string, after: TexCursor): Node[] {
    const name = /^\\([a-zA-Z]+|.?)/s.exec(token)?.[1] ?? "";
    const isWord = /^[a-zA-Z]/.test(name);
    if (name === "verb") return [{ type: "code", text: token.slice(6, -1) }];
    if (/[\d.]\s*[a-z]{2}$/.test(token)) return [];
    if (isWord) after.spaces();
    // How much a break is wanted, as in kableExtra's \pagebreak[0].
    if (/^(no)?(page|line)break$/.test(name)) after.option(/^[0-4]$/);
    const block = BLOCK_COMMANDS.get(name);
    if (block) return block(after, this, name);
    const switched = SWITCHES.get(name);
    if (switched) return styled(switched, this.read(after.rest()));
    if (SIGNS.has(name)) return inlines(SIGNS.get(name));
    const [command, setting] = [COMMANDS.get(name), SETTINGS.get(name)];
    if (!command && setting === undefined)
      return isWord ? this.#unknown(`\\${name}`, "It is left out.") : inlines(ESCAPES[name] ?? name);
    const call = takeCall(after, command?.takes ?? setting ?? 0, name);
    if (!command) return name === "hspace" && /^\s*[\d.]*[1-9]/.test(call.given[0]) ? inlines("\u2003") : [];
    const place = this.placeOf(token);
    const make = () => inlines(command.make({ ...call, read: (text = "") => this.line(this.parse(text)) }));
    return (collect(this.page.problems, make, place) ?? []).map((node) => withPlace(node, place));
  }
}

export function withPlace(node: Inline, place: Place): Inline {
  return /^(math|link|image|note|citation|reference)$/.test(node.type) ? ({ place, ...node } as Inline) : node;
}

function styled(type: Style, nodes: Node[]): Node[] {
  if (nodes.some(isBlock)) return nodes.flatMap((node) => (isBlock(node) ? node : styled(type, [node])));
  const isBlank = nodes.every((node) => node.type === "text" && !node.text.trim());
  return isBlank ? nodes : [{ type, content: nodes as Inline[] }];
}
