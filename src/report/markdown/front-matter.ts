// A page's YAML header, with the keys of Pandoc and Quarto: https://quarto.org/docs/authoring/front-matter.html
import * as z from "zod/mini";
import { type Locate, parseYaml } from "../../config/yaml.ts";
import type { Place } from "../../core/errors.ts";
import type { FrontMatter } from "../report.ts";
import type { Inline } from "../tree.ts";
import { authorFields, type HeaderReader, phrase, readAuthors, reportUnused, several } from "./authors.ts";

// A rule at the top of a page is followed by a blank line or by prose, and a header by a key or a comment.
const HEADER =
  /^\s*?---[ \t]*\n(?=(?:\s*#.*\n)*\s*(?:["']?[\w-]+["']? *:|---))([\s\S]*?\n)??(?:---|\.\.\.)[ \t]*(?=\n|$)/;

const schema = z.partial(
  z.looseObject({
    title: z.nullable(phrase),
    subtitle: z.nullable(phrase),
    ...authorFields,
    date: z.nullable(phrase),
    "date-modified": phrase,
    "date-format": phrase,
    abstract: z.nullable(phrase),
    keywords: z.nullable(several(phrase)),
    description: phrase,
    doi: phrase,
    thanks: phrase,
    draft: z.boolean(),
    appendix: z.boolean(),
    "number-sections": z.boolean(),
    lang: z.string(),
    bibliography: several(z.string()),
    csl: z.string(),
    nocite: several(z.string()),
  }),
);

export interface Header {
  title?: Inline[];
  /** Its dates are as written. */
  front: FrontMatter;
  dateFormat?: string;
  isDraft?: boolean;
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
  return {
    yaml: `${blanks(whole.slice(0, whole.indexOf("---")))}\n${inside}`,
    body: blanks(whole) + text.slice(whole.length),
  };
}

export function readHeader(yaml: string, file: string, reader: HeaderReader): Header {
  const { data, locate } = parseYaml(yaml, file, schema);
  reportUnused(data, Object.keys(schema.shape), locate, reader.warnings);
  const inlines = (key: "title" | "subtitle" | "thanks"): Inline[] =>
    reader.inlines((data[key] ?? "").trim(), locate(key));
  const dated = (text?: string | null) => (text ? { text } : undefined);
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
      keywords: (data.keywords ?? []).flatMap((words, _, all) => (all.length > 1 ? words : words.split(/\s*[,;]\s*/))),
      description: data.description?.trim(),
      doi: data.doi?.replace(/^(https?:\/\/(dx\.)?doi\.org\/|doi:)/, ""),
      thanks: inlines("thanks"),
    },
    dateFormat: data["date-format"],
    isDraft: data.draft,
    isAppendix: data.appendix,
    numbersSections: data["number-sections"],
    lang: data.lang,
    bibliography: (data.bibliography ?? []).map((path) => ({ path, place: locate("bibliography") })),
    csl: data.csl === undefined ? undefined : { path: data.csl, place: locate("csl") },
    nocite: (data.nocite ?? []).flatMap((keys) => keys.match(/(?<=@)[^\s,;\]]+/g) ?? []),
  };
}

/** Text in a block starts on the line after its key. */
function firstLineOf(key: string, yaml: string, locate: Locate): Place {
  const { file, line = 1 } = locate(key);
  return { file, line: /:\s*([|>][-+]?)?\s*$/.test(yaml.split("\n")[line - 1]) ? line + 1 : line };
}
