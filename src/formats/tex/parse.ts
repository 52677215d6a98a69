// TeX as a tree that prints back exactly as it was written, even if it is unbalanced, as a macro's body may be.

/** A token is a command, a parameter such as #1, a run of spaces or one character. */
export type TexNode = string | TexGroup;
export type Tex = TexNode[];

export interface TexGroup {
  /** Such as "{", "\\begin{cases}" or "\\left(". */
  open: string;
  content: Tex;
  close: string;
}

const TOKEN = /\\[a-zA-Z]+|\\.|#\d|\s+|./gsu;
/** In a formula, what lays it out is one token with its arguments. */
const FORMULA_TOKEN = tokensWith(
  /\\begin\s*\{(?:sub)?array\}\s*\{[^{}]*\}|\\(?:begin|end)\s*\{[^{}]*\}/,
  /\\(?:left|middle|right)(?![a-zA-Z])\s*(?:\\[a-zA-Z]+|\\.|[^{}])/,
  /\\\\\*?(?:\[[^\]]*\])?/,
);
const OPENING = /^(\{|\\begin\s*\{|\\left[^a-zA-Z])/;
const CLOSING = /^(\}|\\end\s*\{|\\right[^a-zA-Z])/;
/** Deeper groups stay tokens, so that no visitor runs out of stack. */
const DEEPEST = 200;

/** TeX's tokens, and some longer ones. One such as `\begin{name}` opens a group. */
export function tokensWith(...longer: RegExp[]): RegExp {
  return new RegExp([...longer, TOKEN].map(({ source }) => source).join("|"), TOKEN.flags);
}

/** With the usual tokens, as macros see it: only braces make groups. */
export function parseTex(source: string, tokens: RegExp = TOKEN): Tex {
  return [...texNodes(source, tokens)];
}

/** An environment is a group too, and so is `\left … \right`. */
export function parseFormula(source: string): Tex {
  return parseTex(source, FORMULA_TOKEN);
}

/** Reads no further than it is asked to. */
export function* texNodes(source: string, tokens: RegExp = TOKEN): Generator<TexNode> {
  const pending: Tex = [];
  const starts: number[] = [];
  for (const [token] of source.matchAll(tokens)) {
    const depth = CLOSING.test(token) ? starts.findLastIndex((at) => closes(token, pending[at] as string)) : -1;
    if (depth >= 0) {
      const [open, ...content] = pending.splice(starts.splice(depth)[0]);
      pending.push({ open: open as string, content, close: token });
    } else {
      if (OPENING.test(token) && starts.length < DEEPEST) starts.push(pending.length);
      pending.push(token);
    }
    if (starts.length === 0) yield* pending.splice(0);
  }
  yield* pending;
}

function closes(token: string, open: string): boolean {
  if (token.startsWith("\\end")) return nameIn(open) === nameIn(token);
  return open.startsWith(token === "}" ? "{" : "\\left");
}

function nameIn(token: string): string | undefined {
  return /^\\(?:begin|end)\s*\{(.*?)\}/.exec(token)?.[1];
}

export function texTokens(tex: Tex): string[] {
  return tex.flatMap((node) => (typeof node === "string" ? node : [node.open, ...texTokens(node.content), node.close]));
}

/** A space keeps a command apart from a letter that a rewrite has put after it. */
export function printTex(tex: Tex): string {
  const tokens = texTokens(tex).filter(Boolean);
  const runsOn = (at: number): boolean => /^[a-zA-Z]/.test(tokens[at]) && /\\[a-zA-Z]+$/.test(tokens[at - 1] ?? "");
  return tokens.map((token, at) => (runsOn(at) ? ` ${token}` : token)).join("");
}

export function braced(content: Tex): TexGroup {
  return { open: "{", content, close: "}" };
}

export function environment(name: string, content: Tex): TexGroup {
  return { open: `\\begin{${name}}`, content, close: `\\end{${name}}` };
}

export function environmentName(node: TexNode | undefined): string | undefined {
  return typeof node === "object" ? nameIn(node.close) : undefined;
}

export function isSpace(node: TexNode | undefined): boolean {
  return typeof node === "string" && node.trim() === "";
}

export function endsRow(node: TexNode): boolean {
  return typeof node === "string" && node.startsWith("\\\\");
}

/** The runs of nodes between the separators, which are dropped. */
export function splitTex(tex: Tex, isSeparator: (node: TexNode) => boolean): Tex[] {
  const runs: Tex[] = [[]];
  for (const node of tex) {
    if (isSeparator(node)) runs.push([]);
    else runs[runs.length - 1].push(node);
  }
  return runs;
}

export function rowsOf(tex: Tex): Tex[] {
  return splitTex(tex, endsRow).filter((row) => !row.every(isSpace));
}
