// recount expands authors' macros itself, as Pandoc does. Every writer then gets plain TeX, and a macro may take a
// name that KaTeX or LaTeX already uses.
import { type Place, UserError } from "../../core/errors.ts";
import { parseTex, printTex, type Tex } from "./parse.ts";
import { rewriteTex, type TexCursor, type TexVisitor } from "./rewrite.ts";

/** Far more than any formula needs, and few enough to stop a macro that calls itself at once. */
const DEEPEST = 40;
const LONGEST = 100_000;
const PARAMETER = /^#\d/;

export const DEFINING_COMMAND =
  /^\\(?:(?:new|renew|provide)command|DeclareMathOperator|DeclarePairedDelimiter|g?def|let)(?![a-zA-Z])/;

export interface Macro {
  name: string;
  body: string;
  parameters: number;
  /** The first argument is then optional. */
  firstByDefault?: string;
  /** Made by `\let`, so it means the command as it was before any macro of that name. */
  isAlias?: boolean;
  /** Made by `\DeclarePairedDelimiter`, so a star or a size may follow its name. */
  isDelimiter?: boolean;
  place: Place;
}

function readDefinition(command: string, after: TexCursor, place: Place): Macro {
  const required = (): string => {
    const argument = after.argument();
    if (argument) return printTex(rewriteTex(argument, withoutTextOnly));
    const remedy = "Write it as in \\newcommand{\\name}[1]{…#1…}, with every brace closed.";
    throw new UserError({ place, cause: `This ${command} is incomplete.`, remedy });
  };
  const star = after.token(/^\*/) ?? "";
  const macro = {
    name: printTex(after.argument() ?? [])
      .trim()
      .slice(1),
    parameters: 0,
    place,
  };
  if (command === "\\DeclareMathOperator") return { ...macro, body: `\\operatorname${star}{${required()}}` };
  if (command === "\\DeclarePairedDelimiter")
    return { ...macro, parameters: 1, isDelimiter: true, body: `\\left${required()} #1\\right${required()}` };
  if (command === "\\let") {
    after.token(/^=/);
    return { ...macro, isAlias: true, body: required() };
  }
  if (command.endsWith("def")) {
    while (after.token(PARAMETER)) macro.parameters++;
    return { ...macro, body: required() };
  }
  const [count = ["0"], first] = [after.option(), after.option()];
  return { ...macro, parameters: Number(printTex(count)), firstByDefault: first && printTex(first), body: required() };
}

/** Macros that also serve in LaTeX's prose wrap their bodies in these. */
const withoutTextOnly: TexVisitor = (node, after) =>
  node === "\\ensuremath" ? after.argument() : node === "\\xspace" ? [] : undefined;

/** Moves the definitions in `source` to `macros`, and gives what is left. */
export function takeDefinitions(source: string, place: Place, macros: Macro[]): string {
  const take: TexVisitor = (node, after) => {
    if (typeof node !== "string" || !DEFINING_COMMAND.test(node)) return undefined;
    macros.push(readDefinition(node, after, place));
    return [];
  };
  return printTex(rewriteTex(parseTex(source), take));
}

export function expandMacros(source: string, find: (name: string) => Macro | undefined, depth: number = 0): Tex {
  return rewriteTex(parseTex(source), (node, after) => {
    let macro = typeof node === "string" && node.startsWith("\\") ? find(node.slice(1)) : undefined;
    if (!macro) return undefined;
    if (depth > DEEPEST || source.length > LONGEST) {
      throw new UserError({ cause: `The macro ${node} never stops expanding.`, remedy: "Define it without itself." });
    }
    if (macro.isAlias) {
      const meant = find(macro.body.slice(1));
      const isEarlier = meant && (meant.place.line ?? 0) < (macro.place.line ?? 0);
      if (!isEarlier) return [macro.body];
      macro = meant;
    }
    const values = readArguments(macro, after);
    const filled = rewriteTex(parseTex(macro.body), (part) =>
      typeof part === "string" && PARAMETER.test(part) ? (values[Number(part[1]) - 1] ?? []) : undefined,
    );
    return expandMacros(printTex(filled), find, depth + 1);
  });
}

function readArguments({ name, parameters, firstByDefault, isDelimiter }: Macro, after: TexCursor): Tex[] {
  if (isDelimiter && !after.token(/^\*/)) after.option();
  return Array.from({ length: parameters }, (_, index) => {
    const value = index === 0 && firstByDefault !== undefined ? (after.option() ?? [firstByDefault]) : after.argument();
    if (!value) throw new UserError({ cause: `\\${name} lacks an argument.`, remedy: `It takes ${parameters}.` });
    return value;
  });
}
