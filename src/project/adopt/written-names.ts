// What a script would write, told from its text. That is all there is to go by where it fails, or is never run.
import { literalsIn, withoutComments, wordsIn } from "../../runner/code.ts";

/** A call, with its arguments to a depth of three brackets. */
const ARGUMENTS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const READING = new RegExp(
  String.raw`\b(?:[\w.]*(?:read|load|import|include|image)[\w.]*|source|scan|file\.exists|exists|isfile)\s*${ARGUMENTS}`,
  "gi",
);
const WRITING = new RegExp(
  String.raw`(?<![\w.])(?![\w.]*\.write\()(?:[\w.]*(?:write|save|dump|export|\.to_)[\w.]*|sink|dput|png|pdf|jpeg|tiff|svg)\s*${ARGUMENTS}` +
    String.raw`|\)\.to_\w+${ARGUMENTS}|\bopen\s*\((?:[^()]|\([^()]*\))*,\s*(?:mode\s*=\s*)?["'][wax]|\b(?:file|out)\s*=\s*["'][^"'\n]+\.(?:tex|txt)["']`,
  "gi",
);
/** A call within another, which makes what is written, unless it puts a path together. */
const INNER_CALL = new RegExp(
  String.raw`(?<=[(,=]\s*)(?![\w.:]*(?:path|paste|here|join|open|file))[\w.:]+${ARGUMENTS}`,
  "gi",
);
/** In a shell, a Makefile or Stata. */
const WRITING_LINE =
  /(?<![-=%|<])>>? *("[^"\n]+"|[\w./-]+\.\w+)|^\s*(?:save|graph export|(?:esttab|outreg2|log).*using) +("[^"\n]+"|[^\s,]+)/gm;
/** Scripts make such files, and seldom read them. */
const FOR_PEOPLE = /\.(tex|pdf|png|jpe?g|svg|eps|tiff?|html|docx)$/i;

export function namesWrittenBy(whole: string): string[] {
  const code = whole.replace(READING, "");
  const calls = (code.match(WRITING) ?? []).map((call) => call.replace(INNER_CALL, ""));
  const variables = new Set(
    calls.flatMap((call) => call.replace(/"[^"]*"|'[^']*'/g, "").match(/[A-Za-z][\w.]*/g) ?? []),
  );
  const assigned = [
    ...code.matchAll(/^[\s#]*([\w.]+)\s*(?:<-|=)\s*((?:[\w.:]*(?:path|paste0?|here|join)\w*\(|["']).*)/gim),
  ];
  const texts = [...calls, ...assigned.flatMap(([, name, value]) => (variables.has(name) ? value : []))];
  const targets = [...code.matchAll(WRITING_LINE)].map(([, shell, stata]) => (shell ?? stata).replaceAll('"', ""));
  const isMarkdownPicture = (name: string): boolean => whole.includes(`](${name}`);
  const shown = literalsIn(code).filter((name) => FOR_PEOPLE.test(name) && !isMarkdownPicture(name));
  return [...new Set([...texts.flatMap(literalsIn), ...targets, ...shown])].filter((name) => /\.\w+$/.test(name));
}

/** Of a script that writes at all: the words from which it could put the name of an output together. */
export function wordsForOutputs(whole: string): string[] {
  const code = withoutComments(whole).replace(READING, "");
  return code.search(WRITING) >= 0 || code.includes(">") ? wordsIn(code) : [];
}
