import { plugins } from "@citation-js/core";
import "@citation-js/plugin-bibtex";
import katex from "katex";
import { markup } from "../html.ts";
import type { Template } from "../template.ts";

interface Name {
  family?: string;
  given?: string;
  literal?: string;
  "non-dropping-particle"?: string;
  "dropping-particle"?: string;
}

interface RawEntry {
  type: string;
  label: string;
  properties: Record<string, string>;
}

/** A cited work. `title`, `container` and `details` are markup; the rest is text. */
export interface Source {
  key: string;
  line: number;
  authors: { family: string; given: string }[];
  year: string;
  title: string;
  container: string;
  details: string;
  url?: string;
}

// Only these are decoded: an exported abstract or file path often holds TeX that does not parse.
const PRINTED_FIELDS =
  /^(author|editor|title|subtitle|journal|journaltitle|booktitle|volume|number|pages|publisher|school|institution|organization|howpublished|doi|url)$/;
const FORMULA = /(?<!\\)\$((?:\\.|[^\\$])+)\$/g;
const THESES: Record<string, string> = { mastersthesis: "Master’s thesis", phdthesis: "PhD thesis" };

export function parseBibtex(text: string): { sources: Source[]; problems: Template["problems"] } {
  const sources: Source[] = [];
  const problems: Template["problems"] = [];
  let strings = "";
  let nextLine = 1;
  // An entry at a time, so that each has a line and one fault does not hide the next.
  for (const chunk of text.replace(/^[ \t]*%.*/gm, "").split(/^(?=[ \t]*@\w+\s*[{(])/m)) {
    const line = nextLine;
    nextLine += chunk.split("\n").length - 1;
    if (/^\s*@string/i.test(chunk)) strings += chunk;
    if (!/^\s*@(?!string|comment|preamble)/i.test(chunk)) continue;
    try {
      const entries = plugins.input.data<RawEntry>(strings + chunk, "@biblatex/text");
      sources.push(...entries.map((entry) => toSource(entry, line)));
    } catch (error) {
      const cause = `This BibTeX entry cannot be read: ${(error as Error).message.split(/ at line |\n/)[0]}.`;
      problems.push({ line, cause, remedy: "Check its braces, and the commas between its fields." });
    }
  }
  return { sources, problems };
}

function toSource({ type, label, properties }: RawEntry, line: number): Source {
  // The parser would flatten a formula, so each is set aside and typeset.
  const formulas: string[] = [];
  const setAside = (_: string, tex: string): string =>
    `⟦${formulas.push(katex.renderToString(tex, { strict: false })) - 1}⟧`;
  const fields = Object.entries(properties)
    .filter(([name]) => PRINTED_FIELDS.test(name))
    .map(([name, value]) => [name, name.includes("title") ? String(value).replace(FORMULA, setAside) : value]);
  const entry: RawEntry = { type, label, properties: Object.fromEntries(fields) };
  const [csl] = plugins.input.data<Record<string, string> & Record<"author" | "editor", Name[]>>(
    entry,
    "@biblatex/entry+object",
  );
  const styled = (value = ""): string =>
    markup(String(value).replace(/<\/?span[^>]*>/g, ""))
      .replace(/&lt;(i|b|sub|sup)&gt;(.*?)&lt;\/\1&gt;/g, "<$1>$2</$1>")
      .replace(/⟦(\d+)⟧/g, (_, index) => formulas[index]);
  const volume = `${csl.volume ?? ""}${csl.issue ? `(${csl.issue})` : ""}`;
  const url = csl.DOI ? `https://doi.org/${csl.DOI.replace(/^https?:\/\/(dx\.)?doi\.org\//, "")}` : csl.URL;
  return {
    key: label,
    line,
    authors: (csl.author ?? csl.editor ?? []).map((name) => ({
      family: [name["non-dropping-particle"], name["dropping-particle"], name.family ?? name.literal]
        .filter(Boolean)
        .join(" "),
      given: name.given ?? "",
    })),
    year: String(properties.year ?? properties.date?.slice(0, 4) ?? "n.d.").replace(/[{}]/g, ""),
    title: styled(csl.title),
    container: styled(csl["container-title"]),
    details: styled(
      [volume, csl.page && String(csl.page).replace(/-+/g, "–"), THESES[type], csl.publisher]
        .filter(Boolean)
        .join(", "),
    ),
    url: /^https?:\/\//.test(url) ? url.replace(/\\(?=[_%#&])/g, "") : undefined,
  };
}
