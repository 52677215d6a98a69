// LaTeX's commands within a line. They mean the same in Markdown's prose and in LaTeX's own.
import { printTex } from "../../formats/tex/parse.ts";
import type { TexCursor } from "../../formats/tex/rewrite.ts";
import { type Inlines, inlines, inStyle, paragraph, separated, span } from "../nodes.ts";
import type { CitedItem, Inline, ReferenceForm, Style } from "../tree.ts";
import { chemical } from "./chemistry.ts";
import { lengthOf } from "./lengths.ts";
import { ACCENTS, accented, DINGBATS } from "./signs.ts";
import { number, quantity, refuseRounding, unit } from "./units.ts";

export interface Call {
  /** Those in braces. */
  given: string[];
  /** Those in brackets. */
  options: string[];
  /** Reads an argument as the text around it is read. */
  read(text?: string): Inline[];
}

export interface Command {
  /** How many arguments in braces. */
  takes: number;
  make(call: Call): Inlines;
}

const taking = (takes: number, make: Command["make"]): Command => ({ takes, make });
const style = (type: Style): Command =>
  taking(1, ({ given, read }) => {
    const content = read(given[0]);
    return content.length > 0 && { type, content };
  });
const refer = (form: ReferenceForm): Command =>
  taking(1, ({ given }) =>
    separated(
      given[0].split(",").map((label) => ({ type: "reference", label: label.trim(), form, content: [] })),
      ", ",
    ),
  );
const cite = (mode: CitedItem["mode"]): Command =>
  taking(1, ({ given, options, read }) => ({
    type: "citation",
    content: [],
    items: given[0].split(",").map((key, index, keys) => ({
      key: key.trim(),
      mode: mode === "AuthorInText" && index > 0 ? "NormalCitation" : mode,
      prefix: index === 0 ? read(options.at(-2)) : [],
      suffix: index === keys.length - 1 && options.at(-1) ? inlines(", ", read(options.at(-1))) : [],
    })),
  }));
/** One that only sizes, frames or colours its last argument. */
const showingLast = (takes: number): Command => taking(takes, ({ given, read }) => read(given.at(-1)));
const unescaped = (text: string): string => text.replace(/\\([_%&#$~])(\{\})?/g, "$1");

function picture({ given: [url], options }: Call): Inline {
  const sizes = [...(options[0] ?? "").matchAll(/(?:^|,)\s*(width|height)\s*=([^,]+)/g)].map(([, name, size]) => [
    name,
    lengthOf(size),
  ]);
  const known = sizes.filter(([, size]) => !size.includes("\\"));
  const edits = [...(options[0] ?? "").matchAll(/(?:^|,)\s*(angle|trim|viewport|page)\s*=([^,]*)/g)]
    .map(([, name, value]) => [name, value.replace(/[{}]/g, " ").trim()])
    .filter(([name, value]) => /[1-9]/.test(value) && `${name}=${value}` !== "page=1");
  // With both, LaTeX's authors mean the picture to fit within them.
  return {
    type: "image",
    url: unescaped(url).replace(/[{}"]/g, "").trim(),
    alt: "",
    attributes: Object.fromEntries(known.slice(0, 1)),
    ...(edits.length > 0 && { edits: Object.fromEntries(edits) }),
  };
}

const BY_NAMES: Record<string, Command> = {
  "emph textit textsl": style("emph"),
  textbf: style("strong"),
  textsc: style("smallCaps"),
  "underline uline ul": style("underline"),
  "sout st": style("strikeout"),
  textsubscript: style("subscript"),
  "textsuperscript tnote sym TblrNote": style("superscript"),
  hl: taking(1, ({ given, read }) => span({ classes: ["mark"] }, read(given[0]))),
  enquote: taking(1, ({ given, read }) => ["“", read(given[0]), "”"]),
  "mbox hbox fbox makebox text textrm textsf textup textmd textnormal centerline llap rlap smash pkg proglang":
    showingLast(1),
  "textcolor colorbox rotatebox raisebox parbox": showingLast(2),
  texorpdfstring: taking(2, ({ given, read }) => read(given[0])),
  "texttt code path": taking(1, ({ given }) => ({ type: "code", text: unescaped(given[0]) })),
  url: taking(1, ({ given }) => ({ type: "link", url: unescaped(given[0]), content: inlines(unescaped(given[0])) })),
  href: taking(2, ({ given, read }) => ({ type: "link", url: unescaped(given[0]), content: read(given[1]) })),
  doi: taking(1, ({ given }) => ({
    type: "link",
    url: `https://doi.org/${unescaped(given[0])}`,
    content: inlines(`doi:${unescaped(given[0])}`),
  })),
  "footnote thanks tablefootnote": taking(1, ({ given, read }) => ({
    type: "note",
    content: [paragraph(read(given[0]))],
  })),
  ensuremath: taking(1, ({ given }) => ({ type: "math", tex: given[0] })),
  includegraphics: taking(1, picture),
  ding: taking(1, ({ given }) => DINGBATS[given[0].trim()] ?? "•"),
  nicefrac: taking(2, ({ given, read }) => [
    inStyle("superscript", read(given[0])),
    "⁄",
    inStyle("subscript", read(given[1])),
  ]),
  "num numprint tablenum": taking(1, ({ given, read }) =>
    given[0].includes("{{") ? read(given[0]) : number(given[0]),
  ),
  "si unit": taking(1, ({ given }) => unit(given[0])),
  "SI qty": taking(2, ({ given: [amount, written], read }) =>
    amount.includes("{{") ? [read(amount), quantity("", written)] : quantity(amount, written),
  ),
  numrange: taking(2, ({ given }) => [number(given[0]), "–", number(given[1])]),
  "SIrange qtyrange": taking(3, ({ given }) => [number(given[0]), "–", quantity(given[1], given[2])]),
  ang: taking(1, ({ given }) => given[0].split(";").map((part, at) => part && [number(part), "°′″"[at]])),
  sisetup: taking(1, ({ given }) => void refuseRounding(given[0])),
  "ce ch": taking(1, ({ given }) => chemical(given[0])),
  "ref subref": refer("number"),
  hyperref: taking(1, ({ given, options, read }) => ({ type: "link", url: `#${options[0]}`, content: read(given[0]) })),
  eqref: refer("bracketed"),
  "autoref nameref cref Cref": refer("named"),
  "cite citep parencite autocite": cite("NormalCitation"),
  "citet textcite": cite("AuthorInText"),
  citeyearpar: cite("SuppressAuthor"),
  ...Object.fromEntries(
    [...ACCENTS.keys()].map((accent) => [accent, taking(1, ({ given }) => accented(given[0], accent))]),
  ),
};

/** Each key lists names, parted by spaces. */
export function byName<Value>(lists: Record<string, Value>): Map<string, Value> {
  return new Map(
    Object.entries(lists).flatMap(([names, value]) =>
      names
        .trim()
        .split(/\s+/)
        .map((name) => [name, value] as const),
    ),
  );
}

export const COMMANDS = byName(BY_NAMES);

/** These say nothing, and only space, size, rule or colour the printed page. Each has so many arguments. */
export const SETTINGS = byName({
  [`noindent indent center centering raggedright raggedleft RaggedRight justifying arraybackslash bigskip medskip smallskip hfill
    vfill hfil FloatBarrier singlespacing doublespacing onehalfspacing tiny scriptsize footnotesize small normalsize large
    Large LARGE huge Huge selectfont normalfont rmfamily sffamily ttfamily upshape mdseries rm sf tt boldmath begingroup
    endgroup relax protect strut xspace unskip ignorespaces nobreak allowbreak nopagebreak sloppy raggedbottom leavevmode
    makeatletter makeatother hline toprule midrule bottomrule addlinespace morecmidrules hdashline showrowcolors
    hiderowcolors ContinuedFloat phantomsection insertTableNotes linenumbers nolinenumbers null notag
    flushbottom onecolumn twocolumn singlespace doublespace maketitle tableofcontents listoftables listoffigures printbibliography`]: 0,
  [`hspace vspace phantom hphantom vphantom color cellcolor rowcolor arrayrulecolor noalign captionsetup setstretch
    linespread pagestyle thispagestyle pagenumbering index cline cmidrule hhline cdashline Xhline extracolsep needspace
    bibliography bibliographystyle graphicspath usepackage SetRow SetCell`]: 1,
  "setlength addtolength setcounter addtocounter fontsize rule newcolumntype floatplacement counterwithin numberwithin": 2,
  "specialrule addcontentsline rowcolors definecolor": 3,
});

/** A command's star, its options and so many arguments. */
export function takeCall(after: TexCursor, takes: number, name: string = ""): { given: string[]; options: string[] } {
  const call = { given: [] as string[], options: [] as string[] };
  const takeOptions = (): void => {
    for (let option = after.option(); option; option = after.option()) call.options.push(printTex(option));
  };
  if (takes > 0) after.token(/^\*$/);
  if (/rule$|^addlinespace$/.test(name) && takes === 0) after.option(/^[\d.\s]+([a-z]{2}|\\\w+)$|^\\\w+$/);
  while (call.given.length < takes) {
    takeOptions();
    call.given.push(printTex(after.argument() ?? []));
  }
  refuseRounding(call.options.join());
  return call;
}
