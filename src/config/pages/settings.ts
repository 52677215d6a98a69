// What the front matter of Quarto and R Markdown asks for. The code runs once for all formats, with the options of the first.
import type { Problem } from "../../core/errors.ts";
import { isRecord } from "../../core/result.ts";
import { asFlag, type Metadata, mappingAt, merged, picked, textsIn } from "./metadata.ts";
import type { CodeCell } from "./parts.ts";

const CHUNK_OPTIONS = [
  ...["eval", "echo", "output", "warning", "message", "error", "include", "cache", "df-print"],
  ...["fig-width", "fig-height", "fig-asp", "fig-format", "fig-dpi", "fig-align"],
  ...["code-fold", "code-summary", "code-line-numbers"],
];
/** The keys of the front matter that may also be given for a whole project, or under a format. */
const SHARED_KEYS = [
  "bibliography",
  "csl",
  "nocite",
  "crossref",
  "lang",
  "number-sections",
  "date-format",
  "linestretch",
  "line-numbers",
  "linenumbers",
  "lineno",
  "fig-cap-location",
  "tbl-cap-location",
  "cap-location",
];
const TITLE_KEYS = ["title", "subtitle", "author", "authors", "affiliations", "date", "abstract", "keywords", "doi"];

const KNOWN_FORMAT =
  /^(html5?|pdf|latex|typst|docx|odt|gfm|markdown|jats|epub|((rmarkdown|bookdown)::)?((html|pdf|latex|word|odt|rtf|md|github)_(document2?|notebook|vignette|book)|gitbook))$/;
/** In inches, as each tool has them. */
const FIGURE_SIZES: [format: RegExp, width: number, height: number][] = [
  [/(pdf|latex)_/, 6.5, 4.5],
  [/pdf|latex|typst/, 5.5, 3.5],
  [/word_|docx|odt/, 5, 4],
  [/./, 7, 5],
];

export interface Settings {
  engine: "knitr" | "jupyter";
  /** Of the kernel. */
  language: string;
  kernel?: string;
  /** R Markdown and Quarto differ in their defaults, and in how a figure gets its label. */
  dialect: "quarto" | "rmarkdown";
  /** In Quarto's spelling, or as they are given under `knitr`. */
  chunkOptions: Metadata;
  knitOptions: Metadata;
  /** Whether code runs in the folder of _quarto.yml, and not in the page's. */
  runsInProject: boolean;
  /** A journal's R Markdown format, whose package may have its own way of writing numbers. */
  format?: string;
  /** The YAML of `params`, which may hold R code. */
  params: string;
  /** YAML of what packages may look up in the front matter. It has the prose only if the code asks for that. */
  metadata: string;
  /** Whether R Markdown's captions get numbers, as they do from LaTeX and bookdown. */
  numbersCaptions: boolean;
  /** What the page's front matter lacks, and has from its project or its format. */
  inherited: Metadata;
  environment: object;
  /** LaTeX files that its formats put before the text, from the page. They may define macros. */
  preambles: string[];
  isDraft: boolean;
  warnings: Problem[];
}

export interface Described {
  file: string;
  /** The front matter, with the keys that its project adds. */
  data: Metadata;
  /** Without those. */
  own: Metadata;
  /** As it was typed. */
  text: string;
  kernel?: string;
  cells: CodeCell[];
  /** Quarto calls a section by its number, even where it shows none. */
  refersToSections: boolean;
  environment?: object;
}

export function settingsOf(page: Described): Settings {
  const { file, data, own, text, cells } = page;
  const dialect = /\.rmd$/i.test(file) ? "rmarkdown" : "quarto";
  const formats = formatsIn(
    dialect === "quarto" ? (own.format ?? data.format) : data.output,
    mappingAt(data, "format"),
  );
  const [format, formatOptions] = formats[0] ?? ["html", {}];
  const all = merged(data, formatOptions);
  const unknown = formats.map(([name]) => name).filter((name) => !KNOWN_FORMAT.test(name));
  const journal = dialect === "rmarkdown" && unknown.includes(format) ? format : undefined;
  const projectType = mappingAt(data, "project").type;
  // A journal's format may hide code in ways that cannot be seen from here.
  const hidesCode = projectType === "manuscript" || journal !== undefined;
  const [, width, height] = FIGURE_SIZES.find(([pattern]) => pattern.test(format)) ?? [];
  const chunkOptions = merged(
    { "fig-width": width, "fig-height": height },
    hidesCode ? { echo: false, ...(journal && { message: false }) } : {},
    picked(merged(all, mappingAt(all, "execute")), [...CHUNK_OPTIONS, "dev"]),
    mappingAt(all, "knitr", "opts_chunk"),
  );
  const isNumbered = projectType === "book" || /2$|book$/.test(format) || page.refersToSections;
  const ofFormats = merged(...formats.map(([, options]) => options).reverse());
  const given = merged({ "number-sections": isNumbered }, data, ofFormats);
  const inherited = picked(given, [...SHARED_KEYS, ...(projectType === "manuscript" ? TITLE_KEYS : [])]);
  const included = (place: string, ...keys: string[]): string[] =>
    [mappingAt(given, "includes")[place], ...keys.map((key) => given[key])]
      .flat()
      .flatMap((item) => textsIn(mappingAt(item).file ?? item));
  const around = [...included("before_body", "include-before-body"), ...included("after_body", "include-after-body")];
  return {
    ...engineOf(page, dialect),
    dialect,
    chunkOptions: Object.fromEntries(Object.entries(chunkOptions).map(([key, value]) => [key, asFlag(value)])),
    format: journal,
    knitOptions: mappingAt(all, "knitr", "opts_knit"),
    runsInProject: mappingAt(data, "project")["execute-dir"] === "project",
    params: /^params:.*(\n+[ \t].*)*/m.exec(text)?.[0] ?? (data.params ? JSON.stringify({ params: data.params }) : ""),
    metadata: cells.some(({ code }) => /\brmarkdown:::?metadata\b|\bmetadata\$/.test(code))
      ? text
      : JSON.stringify(journal ? flagsIn(own) : {}),
    numbersCaptions: formats.some(
      ([name]) => !/(html|word|odt|rtf|md|github)(_(document|notebook|vignette))?$/.test(name),
    ),
    inherited: Object.fromEntries(Object.entries(inherited).filter(([key]) => !(key in own))),
    environment: page.environment ?? {},
    preambles: included("in_header", "include-in-header").filter((path) => /\.(tex|sty)$/.test(path)),
    isDraft: asFlag(own.draft) === true,
    warnings: [
      ...unknown.map((name) => ({
        place: { file },
        cause: `recount does not know the format ${name}, and uses its own layout.`,
        remedy: "A journal's LaTeX template can be given to: recount export latex --template FILE",
      })),
      ...around.map((path) => ({
        place: { file },
        cause: `${path}, which its format puts before or after the text, is left out.`,
        remedy: `To show it, write {{< include ${path} >}} there.`,
      })),
    ],
  };
}

function flagsIn(header: Metadata): Metadata {
  const entries = Object.entries(header).map(([key, value]) => [key, asFlag(value)]);
  return Object.fromEntries(entries.filter(([key, value]) => key === "lang" || typeof value === "boolean"));
}

/** Each with its options, in Quarto's spelling. */
function formatsIn(given: unknown, shared: Metadata): [name: string, options: Metadata][] {
  const names = [given].flat().flatMap((item) => (isRecord(item) ? Object.keys(item) : textsIn(item)));
  return names.map((name) => {
    const written = merged(mappingAt(shared, name), ...[given].flat().map((item) => mappingAt(item, name)));
    const options = Object.entries(written).map(([key, value]) => [key.replaceAll("_", "-"), asFlag(value)]);
    const { "code-folding": folding, ...rest } = Object.fromEntries(options);
    return [name, { ...rest, ...((folding === "hide" || folding === "show") && { "code-fold": folding }) }];
  });
}

function engineOf(
  { file, data, kernel, cells }: Described,
  dialect: Settings["dialect"],
): Pick<Settings, "engine" | "language" | "kernel"> {
  const chunks = cells.filter(({ type }) => type === "chunk");
  const languages = (chunks.length > 0 ? chunks : cells).map(({ language }) => language.toLowerCase());
  const asksForJupyter = /\.ipynb$/i.test(file) || data.engine === "jupyter" || data.jupyter !== undefined;
  const isKnitr = dialect === "rmarkdown" || data.engine === "knitr" || (!asksForJupyter && languages.includes("r"));
  if (isKnitr) return { engine: "knitr", language: "r" };
  const named = textsIn(data.jupyter)[0] ?? textsIn(mappingAt(data, "jupyter", "kernelspec").name)[0];
  return { engine: "jupyter", language: languages[0] ?? "python", kernel: named ?? kernel };
}
