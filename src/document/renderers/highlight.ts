import hljs from "highlight.js/lib/core";
import bash from "highlight.js/lib/languages/bash";
import c from "highlight.js/lib/languages/c";
import cpp from "highlight.js/lib/languages/cpp";
import css from "highlight.js/lib/languages/css";
import diff from "highlight.js/lib/languages/diff";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import fortran from "highlight.js/lib/languages/fortran";
import go from "highlight.js/lib/languages/go";
import haskell from "highlight.js/lib/languages/haskell";
import ini from "highlight.js/lib/languages/ini";
import java from "highlight.js/lib/languages/java";
import javascript from "highlight.js/lib/languages/javascript";
import json from "highlight.js/lib/languages/json";
import julia from "highlight.js/lib/languages/julia";
import latex from "highlight.js/lib/languages/latex";
import makefile from "highlight.js/lib/languages/makefile";
import markdown from "highlight.js/lib/languages/markdown";
import matlab from "highlight.js/lib/languages/matlab";
import perl from "highlight.js/lib/languages/perl";
import python from "highlight.js/lib/languages/python";
import r from "highlight.js/lib/languages/r";
import ruby from "highlight.js/lib/languages/ruby";
import rust from "highlight.js/lib/languages/rust";
import sas from "highlight.js/lib/languages/sas";
import scala from "highlight.js/lib/languages/scala";
import sql from "highlight.js/lib/languages/sql";
import stan from "highlight.js/lib/languages/stan";
import stata from "highlight.js/lib/languages/stata";
import typescript from "highlight.js/lib/languages/typescript";
import xml from "highlight.js/lib/languages/xml";
import yaml from "highlight.js/lib/languages/yaml";
import { toHtml } from "../../formats/html.ts";

// biome-ignore format: a list
const LANGUAGES = {
  bash, c, cpp, css, diff, dockerfile, fortran, go, haskell, ini, java, javascript, json, julia, latex, makefile,
  markdown, matlab, perl, python, r, ruby, rust, sas, scala, sql, stan, stata, typescript, xml, yaml,
};
/** Names and file extensions that highlight.js does not know itself. */
const ALIASES: Record<string, string> = { jl: "julia", m: "matlab", octave: "matlab", shell: "bash", bibtex: "latex" };

for (const [name, language] of Object.entries(LANGUAGES)) hljs.registerLanguage(name, language);

/** Coloured code, as HTML for each line. `language` is a name or a file's extension; an unknown one gets no colour. */
export function highlight(code: string, language: string): string[] {
  const name = Object.hasOwn(ALIASES, language) ? ALIASES[language] : language;
  const text = hljs.getLanguage(name) ? hljs.highlight(code, { language: name }).value : toHtml(code);
  // A comment or string may span lines, and each line must close what it opens. highlight.js gives only
  // HTML, but its only tags are spans and all else is escaped, so a pattern finds them safely.
  const open: string[] = [];
  return text.split("\n").map((line) => {
    const reopened = open.join("");
    for (const [tag] of line.matchAll(/<[^>]*>/g)) {
      if (tag.startsWith("</")) open.pop();
      else open.push(tag);
    }
    return reopened + line + "</span>".repeat(open.length);
  });
}
