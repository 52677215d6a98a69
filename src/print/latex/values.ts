import { inlines } from "../../document/nodes.ts";
import type { Quote } from "../../document/report.ts";
import { findAll } from "../../document/walk.ts";
import type { Element } from "../../formats/pandoc/ast.ts";
import { allNodes } from "../manuscript.ts";
import type { PandocWriter } from "../writer.ts";
import { rawBlocks } from "./source.ts";

const MACROS = String.raw`% The values that the text quotes, each as \recount{PATH|FORMAT}. It works in text and in formulas.
\providecommand{\recount}[1]{\ifcsname recount:\detokenize{#1}\endcsname\csname recount:\detokenize{#1}\expandafter\endcsname
  \else\PackageError{recount}{values.tex has no value \detokenize{#1}}{Quote it in a page, and export again.}\fi}
\providecommand{\recountdefine}[2]{\expandafter\def\csname recount:\detokenize{#1}\endcsname{#2}}
`;

/** As a page writes it, less the spaces and with a code for each sign that TeX would act on. */
export function valueKey({ path, format }: { path: string; format?: string }): string {
  const key = [path, format?.replace(/\s/g, "")].filter(Boolean).join("|");
  return key.replace(/[%#\\{}^]|\s(?=\s)|\p{Cc}/gu, (sign) => `<${sign.charCodeAt(0).toString(16)}>`);
}

export function valueDefinitions(writer: PandocWriter): Element[] {
  const inText = new Map(findAll(allNodes(writer.manuscript), "value").map((node) => [valueKey(node), node.content]));
  const { quotes } = writer.manuscript.report;
  const byKey = new Map<string, Quote>(quotes.map((quote) => [valueKey(quote), quote]));
  // A path alone stands for the first format that it is quoted in.
  for (const quote of quotes)
    if (!byKey.has(valueKey({ path: quote.path }))) byKey.set(valueKey({ path: quote.path }), quote);
  const definitions = [...byKey].flatMap(([key, quote]) => {
    const shown = writer.inlines(inText.get(valueKey(quote)) ?? inlines(quote.shown));
    const body = /^[\d.]+$/.test(quote.shown) ? [shown] : ["\\TextOrMath{", shown, `}{${quote.tex}}`];
    return [`\\recountdefine{${key}}{`, ...body, "}\n"];
  });
  return rawBlocks([MACROS, ...definitions]);
}
