// What only Stata does to a log.

/** The shortest width at which a log is usually broken. */
const NARROWEST = 72;
const DRAWN: Record<string, string> = { "|": "|", "-(": "{", ")-": "}", "S|": "$", "-": "-" };

/** Joins the lines that Stata broke at the edge of its window. `numbers` then has the place of each in the log. */
export function unwrapped(written: string[]): { lines: string[]; numbers?: number[] } {
  const goesOn = (line: string, at: number): boolean => line.startsWith("> ") && written[at - 1]?.length >= NARROWEST;
  if (!written.some((line) => line.startsWith(". ")) || !written.some(goesOn)) return { lines: written };
  const [lines, numbers]: [string[], number[]] = [[], []];
  for (const [at, line] of written.entries()) {
    if (goesOn(line, at)) lines[lines.length - 1] += line.slice(2);
    else {
      lines.push(line);
      numbers.push(at);
    }
  }
  return { lines, numbers };
}

/** A log in Stata's markup, as its viewer shows it: https://www.stata.com/manuals/psmcl.pdf */
export function withoutSmcl(text: string): string {
  return text.replace(/^.*$/gm, (line) =>
    line
      .split(/(\{(?:[^{}]|\{[^{}]*\})*\})/)
      .reduce((shown, part, at) => shown + (at % 2 ? directive(part, shown.length) : part), ""),
  );
}

function directive(written: string, column: number): string {
  const [, name = "", argument = "", content = ""] = /^\{(\S+?)(?: ([^:]*))?(?::(.*))?\}$/.exec(written) ?? [];
  const count = Math.min(Number(argument) || 0, 999);
  const text = withoutSmcl(content);
  if (name === "col") return " ".repeat(Math.max(0, count - 1 - column));
  if (name === "space") return " ".repeat(count);
  if (name === "hline" || name === ".-") return "-".repeat(count || NARROWEST);
  if (name === "c") return DRAWN[argument] ?? "+";
  if (name === "ralign") return text.padStart(count);
  if (name === "center" || name === "rcenter") return text.padStart((count + text.length) / 2).padEnd(count);
  return name === "lalign" ? text.padEnd(count) : text;
}
