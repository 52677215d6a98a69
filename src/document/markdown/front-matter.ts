// A page's YAML header, with the keys of Pandoc and Quarto: https://quarto.org/docs/authoring/front-matter.html

import type { MarkdownIt } from "markdown-it";
import * as z from "zod/mini";
import { HEADER } from "../../config/pages/metadata.ts";
import { type Locate, parseYamlByKey } from "../../config/yaml.ts";
import { collect, type Place, UserError } from "../../core/errors.ts";
import { takeDefinitions } from "../../formats/tex/macros.ts";
import { withoutTexComments } from "../../formats/tex/text.ts";
import { withoutCounterChanges } from "../latex/counters.ts";
import { withoutLineCommands } from "../latex/lines.ts";
import { refuseRounding } from "../latex/units.ts";
import type { FrontMatter } from "../report.ts";
import type { Inline } from "../tree.ts";
import { authorFields, readAuthors } from "./authors.ts";
import { type Switches, switchesIn } from "./conditions.ts";
import type { HeaderReader } from "./header-fields.ts";
import { barsAsLineBreaks, flag, phrase, reportUnused, several } from "./header-fields.ts";
import { layoutFields, type PageLayout, readLayout } from "./layout-keys.ts";
import { blockRule } from "./reader.ts";

/** Pandoc's older header: a title, authors and a date, each after a per cent sign. */
const TITLE_BLOCK = /^%(.*)\n(?:%(.*)\n)?(?:%(.*)\n)?(?=\n)/;

const PLAIN_KEYS = ["description", "keywords"] as const;
const UNREAD_MARKUP = /\{\{|\]\{|<!--/;

const schema = z.partial(
  z.looseObject({
    title: z.nullable(phrase),
    subtitle: z.nullable(phrase),
    ...authorFields,
    ...layoutFields,
    date: z.nullable(phrase),
    "date-modified": phrase,
    "date-format": phrase,
    abstract: z.nullable(phrase),
    keywords: z.nullable(
      several(
        z.union([
          phrase,
          z.pipe(
            z.object({ keyword: phrase }),
            z.transform(({ keyword }) => keyword),
          ),
        ]),
      ),
    ),
    description: phrase,
    doi: phrase,
    thanks: phrase,
    draft: flag,
    mask: flag,
    "anonymous-except": several(phrase),
    appendix: flag,
    "number-sections": flag,
    lang: z.string(),
    bibliography: several(z.string()),
    csl: z.string(),
    nocite: several(z.string()),
    "header-includes": several(z.string()),
  }),
);

export interface Header {
  title?: Inline[];
  /** Its dates are as written. */
  front: FrontMatter;
  dateFormat?: string;
  layout: PageLayout;
  isDraft?: boolean;
  /** The phrases that may name an author even in an anonymous report. */
  anonymousExcept: string[];
  isAppendix?: boolean;
  numbersSections?: boolean;
  lang?: string;
  /** As written, and so relative to the page. */
  bibliography: { path: string; place: Place }[];
  csl?: { path: string; place: Place };
  nocite: string[];
}

/** Splits off the header. Blank lines stand in for it, so that every line keeps its number. */
export function splitHeader(text: string): { yaml: string; body: string } {
  const [whole = "", inside = ""] = HEADER.exec(text) ?? [];
  const blanks = (part: string): string => part.replace(/[^\n]/g, "");
  const [block, title, authors = "", date = ""] = TITLE_BLOCK.exec(text) ?? [];
  if (block) {
    const author = authors.split(";").flatMap((name) => name.trim() || []);
    return {
      yaml: JSON.stringify({ title, author, date: date.trim() }),
      body: blanks(block) + text.slice(block.length),
    };
  }
  return {
    yaml: `${blanks(whole.slice(0, whole.indexOf("---")))}\n${inside}`,
    body: blanks(whole) + text.slice(whole.length),
  };
}

/** Pandoc takes a header anywhere. Read as Markdown it would be a rule and a heading, and publish what it holds. */
export function laterHeaders(md: MarkdownIt): void {
  blockRule(md, { before: "code" }, (lines) => {
    if (lines.at(0)?.trimEnd() !== "---" || !/^[a-z][\w-]*:( |$)/.test(lines.at(1) ?? "")) return undefined;
    const last = lines.find(1, (text) => /^(---|\.\.\.)\s*$/.test(text));
    if (lines.at(last) === undefined) return undefined;
    const remedy = "Move its keys to the front matter at the very top of the file.";
    return { length: last + 1, build: (reader, line) => reader.refuse(line, "Front matter must come first.", remedy) };
  });
}

export function readHeader(yaml: string, file: string, reader: HeaderReader): Header {
  const { data, locate, faults } = parseYamlByKey(yaml, file, schema);
  for (const [key, problems] of faults) {
    const instead = key === "draft" ? undefined : `"${key}" is left out.`;
    reader.problems.push(...problems.map((problem) => ({ ...problem, instead })));
  }
  reportUnused(
    data,
    [...Object.keys(schema.shape), ...Object.keys(data).filter(reader.isQuoted)],
    locate,
    reader.warnings,
  );
  const inlines = (key: "title" | "subtitle" | "thanks"): Inline[] =>
    reader.inlines(barsAsLineBreaks(data[key] ?? ""), locate(key));
  const place = locate("header-includes");
  const preamble = withoutTexComments(data["header-includes"]?.join("\n") ?? "");
  collect(reader.problems, () => refuseRounding(preamble), place);
  if (withoutCounterChanges(withoutLineCommands(takeDefinitions(preamble, place, reader.macros))).trim()) {
    reader.warnings.push({
      place,
      cause: 'Of "header-includes", only macros, numbering and line spacing have an effect in recount.',
    });
  }
  for (const key of PLAIN_KEYS.filter((each) => UNREAD_MARKUP.test(JSON.stringify(data[each] ?? "")))) {
    const cause = `"${key}" is plain text, so a value, comment or condition in it would be published as it is typed.`;
    throw new UserError({ place: locate(key), cause, remedy: "Write just the words." });
  }
  const dated = (text?: string | null) =>
    text ? { text: barsAsLineBreaks(text).replace(/\\\n|<br>/g, " ") } : undefined;
  // Reading the date refuses one that R was meant to fill in.
  reader.inlines(data.date ?? "", locate("date"));
  return {
    title: data.title ? inlines("title") : undefined,
    front: {
      subtitle: inlines("subtitle"),
      ...readAuthors(data, locate, reader),
      date: dated(data.date),
      modified: dated(data["date-modified"]),
      abstract: reader.blocks(data.abstract ?? "", firstLineOf("abstract", yaml, locate)),
      keywords: (data.keywords ?? [])
        .flatMap((words, _, all) => (all.length > 1 ? words : words.split(/\s*[,;]\s*/)))
        .map(withoutMarkup),
      description: data.description?.trim(),
      doi: data.doi?.replace(/^(https?:\/\/(dx\.)?doi\.org\/|doi:)/, ""),
      thanks: inlines("thanks"),
    },
    layout: readLayout(data, preamble),
    dateFormat: data["date-format"],
    isDraft: data.draft,
    anonymousExcept: data["anonymous-except"] ?? [],
    isAppendix: data.appendix,
    numbersSections: data["number-sections"],
    lang: data.lang,
    bibliography: (data.bibliography ?? []).map((path) => ({ path, place: locate("bibliography") })),
    csl: data.csl === undefined ? undefined : { path: data.csl, place: locate("csl") },
    nocite: (data.nocite ?? []).flatMap((keys) => keys.match(/(?<=@)[^\s,;\]]+/g) ?? []),
  };
}

/** Keywords are plain text, as they also go into metadata: *E. coli* and PM~2.5~ lose their marks. */
function withoutMarkup(keyword: string): string {
  return keyword.replace(/(\*\*?|[~^])(\S(?:.*?\S)?)\1/g, "$2");
}

export function switchesOf(yaml: string, file: string): Switches {
  return switchesIn(parseYamlByKey(yaml, file, schema).data);
}

/** As it was typed, so that a version 1.10 keeps its zero. Quarto counts a list's items from 1. */
export function metaValue(yaml: string, file: string, path: string): string | undefined {
  let found: unknown = parseYamlByKey(yaml, file, schema).written;
  for (const key of path.split(".")) {
    found = Array.isArray(found)
      ? found[Number(key) - 1]
      : new Map(Object.entries(found instanceof Object ? found : {})).get(key);
  }
  const items = [found].flat();
  return items.every((item) => typeof item === "string") ? items.join(", ").trim() : undefined;
}

/** Text in a block starts on the line after its key. */
function firstLineOf(key: string, yaml: string, locate: Locate): Place {
  const { file, line = 1 } = locate(key);
  return { file, line: /:\s*([|>][-+]?)?\s*$/.test(yaml.split("\n")[line - 1]) ? line + 1 : line };
}
