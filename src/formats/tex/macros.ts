// recount expands authors' macros itself, as Pandoc does. Every writer then gets plain TeX, and a macro may take a
// name that KaTeX or LaTeX already uses.
import { type Place, UserError } from "../../core/errors.ts";
import { type Argument, joinTex, matchAt, readArgument, readGroup, replaceCommands } from "./scan.ts";

/** Far more than any formula needs, and few enough to stop a macro that calls itself at once. */
const DEEPEST = 40;
const LONGEST = 100_000;

export const DEFINING_COMMAND =
  /\\(?:(?:new|renew|provide)command|DeclareMathOperator|DeclarePairedDelimiter|g?def|let)(?![a-zA-Z])/y;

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

/** Reads the definition that starts at `start`. */
function readDefinition(tex: string, start: number, place: Place): { macro: Macro; end: number } {
  const command = matchAt(DEFINING_COMMAND, tex, start)?.[0] ?? "";
  const isStarred = tex[start + command.length] === "*";
  let end = start + command.length + Number(isStarred);
  const take = (argument: Argument | undefined): string | undefined => {
    end = argument?.end ?? end;
    return argument?.text;
  };
  const required = (): string => {
    const text = take(readArgument(tex, end));
    if (text !== undefined) return text;
    const remedy = "Write it as in \\newcommand{\\name}[1]{…#1…}, with every brace closed.";
    throw new UserError({ place, cause: `This ${command} is incomplete.`, remedy });
  };
  const skip = (pattern: RegExp): string => {
    const skipped = matchAt(pattern, tex, end)?.[0] ?? "";
    end += skipped.length;
    return skipped;
  };
  const macro: Macro = { name: required().trim().slice(1), body: "", parameters: 0, place };
  if (command === "\\DeclareMathOperator") macro.body = `\\operatorname${isStarred ? "*" : ""}{${required()}}`;
  else if (command === "\\DeclarePairedDelimiter") {
    Object.assign(macro, { parameters: 1, isDelimiter: true, body: `\\left${required()} #1\\right${required()}` });
  } else if (command === "\\let") {
    skip(/\s*=/y);
    Object.assign(macro, { isAlias: true, body: required() });
  } else if (command.endsWith("def")) {
    macro.parameters = skip(/\s*(?:#\d)*/y).trim().length / 2;
    macro.body = required();
  } else {
    macro.parameters = Number(take(readGroup(tex, end, "[")) ?? 0);
    macro.firstByDefault = take(readGroup(tex, end, "["));
    macro.body = required();
  }
  macro.body = replaceCommands(macro.body, (name, after) => withoutTextOnly(macro.body, name, after));
  return { macro, end };
}

/** Macros that also serve in LaTeX's prose wrap their bodies in these. */
function withoutTextOnly(tex: string, name: string, end: number): Argument | undefined {
  return name === "ensuremath" ? readGroup(tex, end) : name === "xspace" ? { text: "", end } : undefined;
}

/** Moves the definitions in `tex` to `macros`, and gives what is left. */
export function takeDefinitions(tex: string, place: Place, macros: Macro[]): string {
  return replaceCommands(tex, (name, after) => {
    const start = after - name.length - 1;
    if (!matchAt(DEFINING_COMMAND, tex, start)) return undefined;
    const { macro, end } = readDefinition(tex, start, place);
    macros.push(macro);
    return { text: "", end };
  });
}

export function expandMacros(tex: string, find: (name: string) => Macro | undefined, depth: number = 0): string {
  return replaceCommands(tex, (name, after) => {
    let macro = find(name);
    if (!macro) return undefined;
    if (depth > DEEPEST || tex.length > LONGEST) {
      throw new UserError({ cause: `The macro \\${name} never stops expanding.`, remedy: "Define it without itself." });
    }
    if (macro.isAlias) {
      const meant = find(macro.body.slice(1));
      const isEarlier = meant && (meant.place.line ?? 0) < (macro.place.line ?? 0);
      if (!isEarlier) return { text: macro.body, end: after };
      macro = meant;
    }
    const { values, end } = readArguments(tex, after, macro);
    // Every second part is the number of a parameter.
    const parts = macro.body.split(/(?<!\\)#(\d)/);
    const filled = parts.map((part, index) => (index % 2 ? (values[Number(part) - 1] ?? "") : part));
    return { text: expandMacros(filled.reduce(joinTex), find, depth + 1), end };
  });
}

function readArguments(tex: string, start: number, macro: Macro): { values: string[]; end: number } {
  const values: string[] = [];
  const size = macro.isDelimiter ? matchAt(/\*|\[[^\]]*\]/y, tex, start)?.[0] : undefined;
  let end = start + (size?.length ?? 0);
  while (values.length < macro.parameters) {
    const byDefault = values.length === 0 ? macro.firstByDefault : undefined;
    const argument =
      byDefault === undefined ? readArgument(tex, end) : (readGroup(tex, end, "[") ?? { text: byDefault, end });
    if (!argument) {
      throw new UserError({ cause: `\\${macro.name} lacks an argument.`, remedy: `It takes ${macro.parameters}.` });
    }
    values.push(argument.text);
    end = argument.end;
  }
  return { values, end };
}
