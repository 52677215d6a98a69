// Code that asks when, where or from which commit it runs. What it only reports differs in every run, and is no result.
import type { CodeCell } from "./parts.ts";

export const READS_CLOCK = /\b(Sys\.(Date|time)|today|now|date)\(\s*\)/;
/** A chunk that takes the time, and not the date, is nearly always timing itself. */
const READS_DATE = /\b(Sys\.Date|today)\(\s*\)|\b(Date|date|year)\((Sys\.time|now)\(\)|\bnow\(\)\.(date|year)\b/;
const READS_GIT = /\b(git2r|gert|gitr|GitPython)\b|\bimport git\b|["'!]git[ "']/;
const DESCRIBES_MACHINE = /\bsession_?info\b|%(load_ext )?watermark/i;

/** All that it takes to read the clock, subtract two readings, and print that. */
const CLOCK_WORDS = new Set(
  `Sys Date time timezone today now date datetime dt pd Timestamp lubridate base format strftime isoformat year month day
  difftime round as character numeric paste paste0 toupper sub gsub trimws str f TRUE FALSE T F total_seconds`.split(
    /\s+/,
  ),
);
const YEAR = /\b(19|20)\d\d\b/;
const STRING = /"[^"]*"|'[^']*'/g;
const COMMENT = /^\s*#.*|\s#\s.*/gm;
const ASSIGNMENT = /^\s*([\w.]+)\s*(?:<-|=(?!=))/;
const SETS_UP = /^\s*(library|require|options|import|from)\b/;

export function readsGit(cells: CodeCell[]): boolean {
  return cells.some(({ code }) => READS_GIT.test(code));
}

/** Whether a result, such as an age, may be another tomorrow. */
export function dependsOnToday(cells: CodeCell[]): boolean {
  return cells.some(
    (cell) => (cell.type === "inline" ? READS_CLOCK : READS_DATE).test(cell.code) && !describesRun(cell, cells),
  );
}

/** Whether it tells of the run, and of nothing else. `cells` are all of its page's. */
export function describesRun({ type, code }: CodeCell, cells: CodeCell[]): boolean {
  const asksOfMachine = (text: string): boolean => READS_GIT.test(text) || DESCRIBES_MACHINE.test(text);
  if (type === "inline")
    return asksOfMachine(code) || (READS_CLOCK.test(code) && onlyTellsTime(code, clockVariablesIn(cells)));
  if (!asksOfMachine(code)) return false;
  const variables = new Set<string>();
  return statementsOf(code).every((statement) => {
    const isOfRun = asksOfMachine(statement) || namesIn(statement).some((name) => variables.has(name));
    if (isOfRun) variables.add(ASSIGNMENT.exec(statement)?.[1] ?? "");
    // An assignment prints nothing, so it hides no result.
    return isOfRun || ASSIGNMENT.test(statement) || SETS_UP.test(statement) || onlyTellsTime(statement, new Set());
  });
}

function onlyTellsTime(code: string, variables: Set<string>): boolean {
  const isOfClock = (name: string): boolean =>
    variables.has(name) || name.split(".").every((word) => CLOCK_WORDS.has(word) || variables.has(word));
  return READS_CLOCK.test(code) && !YEAR.test(code) && namesIn(code).every(isOfClock);
}

/** As `start` is after `start <- Sys.time()`. */
function clockVariablesIn(cells: CodeCell[]): Set<string> {
  const lines = cells.flatMap(({ code }) => code.split("\n"));
  return new Set(lines.flatMap((line) => (onlyTellsTime(line, new Set()) && ASSIGNMENT.exec(line)?.[1]) || []));
}

/** Without the names of arguments, or of what is assigned to. */
function namesIn(code: string): string[] {
  const bare = code.replace(STRING, "").replace(/[\w.]+\s*(<-|=(?!=))/g, "");
  return bare.match(/[a-z][\w.]*/gi) ?? [];
}

/** A statement goes on while a bracket is open, or its line ends in an operator. */
function statementsOf(code: string): string[] {
  const statements = [""];
  let depth = 0;
  for (const line of code.replace(COMMENT, "").split(/[\n;]/)) {
    const bare = line.replace(STRING, "");
    depth += bare.split(/[([{]/).length - bare.split(/[)\]}]/).length;
    statements[statements.length - 1] += `${line}\n`;
    if (depth <= 0 && !/[-+>%,]\s*$/.test(bare)) statements.push("");
  }
  return statements.filter((statement) => statement.trim());
}
