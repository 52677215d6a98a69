// A page with code, woven and parsed.

import { join, posix } from "node:path";
import type { Metadata } from "../../config/pages/metadata.ts";
import { programOf } from "../../config/pages/program.ts";
import { type CodePage, readCodePage } from "../../config/pages/read-page.ts";
import { collect, type Place, type Problem } from "../../core/errors.ts";
import { isFile, readText } from "../../core/files.ts";
import { type Macro, takeDefinitions } from "../../formats/tex/macros.ts";
import { withoutTexComments } from "../../formats/tex/text.ts";
import type { ParsedPage } from "../markdown/parse.ts";
import { inlines, span } from "../nodes.ts";
import { IN_PRINT, ON_THE_WEB } from "../parts.ts";
import type { FileSource } from "../passes/source.ts";
import type { Inline, Node } from "../tree.ts";
import { isConditional } from "../visibility.ts";
import { type Rewrite, rewrite } from "../walk.ts";
import { languageTag } from "../words.ts";
import { type InlineValue, unmarked } from "./inline-values.ts";
import { type Woven, weave } from "./weave.ts";

/** These say how to run the code, or how another tool is to lay the page out. */
const FOR_OTHER_TOOLS =
  /^(format|output|site|include-.*|execute|params|knitr?|jupyter|engine|editor.*|echo|eval|warning|message|error|cache|freeze|df-print|(fig|tbl|code|toc)(-.*)?|link-citations|always_allow_html|documentclass|classoption|geometry|fontsize|(main|sans|mono|math)font|fontfamily|colorlinks|\w+color|papersize|theme|embed-resources|self-contained|keep-\w+|pdf-engine)$/;

const PREFIXES = { figure: "fig", table: "tbl", listing: "lst", heading: "sec" };

export interface WovenPage extends Pick<Woven, "outputs" | "taken"> {
  parsed: ParsedPage;
  values: InlineValue[];
  files: string[];
}

export function readWovenPage(
  file: string,
  front: Metadata,
  from: FileSource,
  parse: (text: string) => ParsedPage,
): WovenPage {
  const page = pageAsRun(file, from);
  const preambles = page.settings.preambles
    .map((path) => posix.join(file, "..", path))
    .filter((path) => isFile(join(from.root, path)));
  const { lines, values, outputs, taken, ...own } = weave(page, front, from.results);
  const placeOf = (place: Place): Place =>
    (place.file === file && place.line ? lines[place.line - 1]?.place : undefined) ?? place;
  const { parsed, found } = unmarked(parse(lines.map(({ text }) => text).join("\n")), values, placeOf);
  return {
    parsed: {
      ...parsed,
      macros: [...macrosIn(preambles, from), ...parsed.macros],
      header: { ...parsed.header, lang: languageTag(parsed.header.lang) },
      blocks: rewrite(rewrite(parsed.blocks, labeller(page, own.problems)), linkInPrint),
      problems: [...own.problems, ...parsed.problems],
      warnings: [...own.warnings, ...parsed.warnings.filter(({ key = "" }) => !FOR_OTHER_TOOLS.test(key))],
    },
    values: found,
    outputs,
    taken,
    files: [...page.files, ...preambles],
  };
}

/** A preamble is for LaTeX, so a definition that cannot be read matters only where it is used. */
function macrosIn(files: string[], { root }: FileSource): Macro[] {
  const macros: Macro[] = [];
  for (const file of files)
    collect([], () => takeDefinitions(withoutTexComments(readText(root, file)), { file }, macros));
  return macros;
}

/** The page as it is now, unless its code has been edited since the pipeline was read. */
function pageAsRun(file: string, { root, pipeline }: FileSource): CodePage {
  const page = readCodePage(root, file);
  const action = pipeline.steps.get(file)?.action;
  return action?.type !== "page" || programOf({ ...action, page }) === programOf(action) ? page : action.page;
}

/** LaTeX and bookdown number whatever has a caption. They also go on after a label that is used twice. */
function labeller({ file, settings }: CodePage, problems: Problem[]): Rewrite {
  const taken = new Set<string>();
  const fresh = (prefix: string): string => `${prefix}:${file.replace(/\W+/g, "-")}-${taken.size}`;
  return (node) => {
    // Each format may have its own version under one label.
    if (node.type === "div" && isConditional(node)) return node;
    if (node.type !== "float" && node.type !== "heading") return undefined;
    const { id, place } = node;
    const isRepeated = id !== undefined && taken.has(id);
    if (isRepeated)
      problems.push({ place, cause: `Duplicate label "${id}".`, instead: "References lead to the first." });
    const isUnlabelled =
      !id && node.type === "float" && node.kind !== "listing" && node.caption.length > 0 && settings.numbersCaptions;
    const label = isRepeated || isUnlabelled ? fresh(PREFIXES[node.type === "float" ? node.kind : "heading"]) : id;
    if (label) taken.add(label);
    return { ...node, id: label };
  };
}

/** recount downloads nothing, so print has the address of a picture that is on another site. */
function linkInPrint(node: Node): Node[] | undefined {
  if (node.type !== "image" || !/^(https?:)?\/\//i.test(node.url)) return undefined;
  const { url, place } = node;
  const link: Inline = { type: "link", url, place, content: inlines(`[Picture at ${url}]`) };
  return [span(ON_THE_WEB, node), span(IN_PRINT, link)];
}
