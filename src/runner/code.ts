// What can be told from a script's text, for where no tracer sees what it does.
import { readFileSync } from "node:fs";
import { statOf } from "../core/files.ts";

/** R and Python, which report what they look for. */
const TRACED = /\.(r|rmd|rnw|qmd|py|ipynb|smk)$|(^|\/)(\.Rprofile|Snakefile)$/i;
const UNTRACED = /\.(sh|bash|zsh|mk|jl|m|do|ado|sas|[cm]?[jt]s|pl|rb|awk)$|(^|\/)(GNU)?makefile$/i;
/** A larger file is data, whatever its name. A notebook may hold its pictures. */
const LARGEST_CODE = { script: 2_000_000, notebook: 100_000_000 };

const QUOTED = /"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'/g;
/** How code asks whether a file is there, or goes on without it. */
const GOES_ON = /\s-[efdrsx]\s|exist|is_?(file|dir)|wildcard|2>|\|\||\b(try|except|capture|confirm)\b|catch/i;
const READS_TIMES = /(?<!as)[mc]time|file[._]info|\bls +-\w*t|\s-(nt|ot|newer)\s|\bstat +-|\bdatenum\b/i;

export function isTraced(path: string): boolean {
  return TRACED.test(path);
}

export function isTracedProgram(program: string): boolean {
  return /(^|[/\\])(python[\d.]*|Rscript|R)(\.exe)?$/.test(program);
}

export function isCode(path: string): boolean {
  return TRACED.test(path) || UNTRACED.test(path);
}

/** The code in the file that `path` names, whose bytes lie at `file`. Of a notebook, that is its code cells. */
export function readCode(path: string, file: string): string {
  const isNotebook = /\.ipynb$/i.test(path);
  if ((statOf(file)?.size ?? Infinity) > LARGEST_CODE[isNotebook ? "notebook" : "script"]) return "";
  const text = readFileSync(file, "utf8");
  return isNotebook ? codeCells(text) : text;
}

interface Cell {
  cell_type: string;
  source?: string | string[];
  /** In format 3. */
  input?: string | string[];
}

function codeCells(json: string): string {
  try {
    const { cells, worksheets } = JSON.parse(json);
    const code = ((cells ?? worksheets[0].cells) as Cell[]).filter((cell) => cell.cell_type === "code");
    return code.map(({ source, input }) => [source ?? input ?? ""].flat().join("")).join("\n");
  } catch {
    // Jupyter will say what is wrong with it.
    return "";
  }
}

export function withoutComments(code: string): string {
  return code.replace(/^[ \t]*(#|\/\/|%|\* ).*/gm, "");
}

/** The texts between quotation marks, as they are written. */
export function literalsIn(code: string): string[] {
  return [...code.matchAll(QUOTED)].map(([, double, single]) => double ?? single);
}

/** Digits are left out, since a loop may count through them. */
export function wordsIn(text: string): string[] {
  return [...new Set(text.toLowerCase().match(/\p{L}+/gu))];
}

/** Among words, this stands for all. */
export const ANY_WORD = "*";

/** Whether code with these words could put this name together. */
export function isSpelled(name: string, words: ReadonlySet<string>): boolean {
  return words.has(ANY_WORD) || wordsIn(name).every((word) => words.has(word));
}

export function mayGoOnWithoutAFile(code: string): boolean {
  return GOES_ON.test(code);
}

export function mayReadTimes(code: string): boolean {
  return READS_TIMES.test(code);
}

/** A file may be called after a patient, unless its author has typed every word of its path. Short numbers tell nothing. */
export function isTyped(path: string, typed: ReadonlySet<string>): boolean {
  return tellingWords(path.replace(/\.\w+$/, "")).every((word) => typed.has(word));
}

export function tellingWords(text: string): string[] {
  return text.match(/\p{L}+|\d{3,}/gu) ?? [];
}
