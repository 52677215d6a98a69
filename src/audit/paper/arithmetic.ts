// What a script works out from typed numbers alone, as in `b <- 0.412` and then `exp(b)`. No data has a part in that.
import pow from "@stdlib/math-base-special-pow";

/** A name may be in a module, as np.exp is, in a data frame, or in the quotes of a Stata macro. */
const TOKEN = /\d*\.?\d+(?:e[-+]?\d+)?|[a-z_][\w.$]*|\*\*|<-|==|[^\s`']/gi;
const ASSIGNMENT = /^\s*(?:(?:local|global|scalar|const|let|var)\s+)?([a-z_][\w.]*)\s*(<-|[-+*/]?=(?!=))/i;
const FUNCTIONS = new Map([
  ["exp", Math.exp],
  ["log", Math.log],
  ["ln", Math.log],
  ["sqrt", Math.sqrt],
  ["abs", Math.abs],
]);
const POWER = 3;
const OPERATORS = new Map<string, [precedence: number, apply: (a: number, b: number) => number]>([
  ["+", [1, (a, b) => a + b]],
  ["-", [1, (a, b) => a - b]],
  ["*", [2, (a, b) => a * b]],
  ["/", [2, (a, b) => a / b]],
  ["^", [POWER, pow]],
  ["**", [POWER, pow]],
]);
/** A longer line holds data, and its brackets might nest too deeply. */
const LONGEST_LINE = 1000;

/** For each line of a script, the values of its expressions that need nothing but what was typed. */
export function workedOut(lines: string[]): number[][] {
  const known = new Map<string, number>();
  return lines.map((line) =>
    (line.length > LONGEST_LINE ? [] : line.split(";")).flatMap((statement) => {
      const [target = "", name, operator] = ASSIGNMENT.exec(statement) ?? [];
      const { whole, parts } = evaluate(statement.slice(target.length).match(TOKEN) ?? [], known);
      if (name) known.set(name, operator === "<-" || operator === "=" ? whole : Number.NaN);
      return parts.filter(Number.isFinite);
    }),
  );
}

/** Whatever is not known is NaN, and so is all that is computed from it. */
function evaluate(tokens: string[], known: Map<string, number>): { whole: number; parts: number[] } {
  const parts: number[] = [];
  let at = 0;

  /** The expressions up to a closing bracket. It has a value if there is just one. */
  function list(): number {
    const values: number[] = [];
    while (at < tokens.length && tokens[at] !== ")") values.push(expression(1));
    at++;
    parts.push(...values);
    return values.length === 1 ? values[0] : Number.NaN;
  }

  function expression(least: number): number {
    let value = operand();
    for (let next = OPERATORS.get(tokens[at]); next && next[0] >= least; next = OPERATORS.get(tokens[at])) {
      at++;
      value = next[1](value, expression(Math.min(POWER, next[0] + 1)));
    }
    return value;
  }

  function operand(): number {
    const token = tokens[at++] ?? "";
    if (token === "-") return -expression(POWER);
    if (token === "(") return list();
    if (!/^[a-z_]/i.test(token)) return /\d/.test(token) ? Number(token) : Number.NaN;
    if (tokens[at] !== "(") return known.get(token) ?? Number.NaN;
    at++;
    const argument = list();
    return FUNCTIONS.get(token.replace(/.*\./, ""))?.(argument) ?? Number.NaN;
  }

  let whole = list();
  // A line may close brackets that an earlier one opened.
  for (; at <= tokens.length; list()) whole = Number.NaN;
  return { whole, parts };
}
