// Numbers that an output only echoes. One that was typed in the code, or in a knitted document's prose, is no evidence.
import type { Place } from "../../core/errors.ts";
import { type LocatedNumber, passagesOf } from "../../formats/numbers/blocks.ts";
import { readBlocks } from "../../formats/numbers/read.ts";
import type { OutputRow } from "../match/search/output-rows.ts";
import { workedOut } from "./arithmetic.ts";

export interface Code {
  file: string;
  text: string;
}

interface Literal {
  size: number;
  place: Place;
  line: string;
}

export const SCRIPT = /\.(?:r|rmd|qmd|rnw|py|do|ado|sas|sps|m|jl|sh|ts|[cm]js|rb|pl|stan|sql|c|cpp|f90)$/i;
const LITERAL = /(?<![\w.])(?:\d{1,3}(?:,\d{3})+(?![\d,])(?:\.\d+)?|\d*\.?\d+(?:e[-+]?\d+)?)/gi;
/** Whole lines only: a # within a line may be in a string. */
const COMMENTS: [RegExp, RegExp][] = [
  [/\.(?:r|py|sh|jl|rb|pl)$/i, /^\s*#.*|\s#[^"']*$/],
  [/\.(?:do|sas|[cm]?[jt]s)$/i, /^\s*(?:\/?\*|\/\/).*|\s\/\/[^"'`]*$/],
  [/\.(?:m|tex)$/i, /^\s*%.*/],
];
/** With as many, a computed value is hardly ever a typed one by chance. */
const TELLING_DIGITS = 3;

/** With a word and a decimal. Rows of bare data, and counts, may recur by chance. */
const RESULT_LINE = /^(?=.*\p{L}{2})(?=.*\.\d\d)/u;

export class Typed {
  private readonly literals: Literal[];
  private readonly givenLines: Map<string, Place>;

  /** `given` are files that the code reads, and may print lines of. */
  constructor(code: Code[], given: Code[] = []) {
    this.literals = code.flatMap(literalsIn).sort((a, b) => a.size - b.size);
    this.givenLines = new Map(
      given.flatMap(({ file, text }) =>
        text
          .split("\n")
          .flatMap((line, at) => (RESULT_LINE.test(line) ? [[essenceOf(line), { file, line: at + 1 }]] : [])),
      ),
    );
  }

  /**
   * For each number of a row, where it was typed, if it was. A short one may equal a literal by chance, so it counts as
   * computed in a table's row with others that are, unless the code has it on a line with that row's label.
   */
  placesIn({ numbers, block, label, passages }: OutputRow): (Place | undefined)[] {
    const copied =
      this.givenLines.size > 0 && this.givenLines.get(essenceOf(passages.map(({ text }) => text).join("")));
    if (copied) return numbers.map(() => copied);
    const found = numbers.map((number) => this.find(number));
    const isComputedRow = block.kind === "table" && found.some((literal) => !literal);
    return found.map((literal, at) => {
      const isTelling = digitsOf(numbers[at]) >= TELLING_DIGITS && !Number.isInteger(numbers[at].value);
      return isTelling || !isComputedRow || (label.length > 3 && literal?.line.includes(`${label} `))
        ? literal?.place
        : undefined;
    });
  }

  private find(number: LocatedNumber): Literal | undefined {
    const size = Math.abs(number.value);
    // The code may have rounded what was typed.
    const half = digitsOf(number) >= 2 && !number.bound && /\./.test(number.text) ? (number.high - number.low) / 2 : 0;
    const mayBePercent = half > 0 && size < 100 && digitsOf(number) >= TELLING_DIGITS;
    const share = mayBePercent ? this.near(size / 100, half / 100) : undefined;
    // Any script has a 0.05 or a 0.25, which a computed 5.00 or 25.0 must not be taken for.
    return this.near(size, half) ?? (share && /\.\d{3}/.test(String(share.size)) ? share : undefined);
  }

  private near(size: number, half: number): Literal | undefined {
    const { literals } = this;
    let [from, to] = [0, literals.length];
    while (from < to) {
      const middle = (from + to) >> 1;
      if (literals[middle].size < size - half) from = middle + 1;
      else to = middle;
    }
    return literals[from]?.size <= size + half ? literals[from] : undefined;
  }
}

/** Without its spacing and rules, which reading it as a table drops. */
function essenceOf(line: string): string {
  return line.replace(/[^\p{L}\d]/gu, "");
}

function digitsOf({ text }: { text: string }): number {
  return text.replace(/e.*|\D/gi, "").replace(/^0+/, "").length;
}

function literalsIn({ file, text }: Code): Literal[] {
  // A notebook also holds what it printed when it was last run.
  if (/\.ipynb$/i.test(file)) {
    const passages = [...readBlocks(Buffer.from(text), file)].flatMap((block) =>
      block.role === "output" ? [] : passagesOf(block),
    );
    return passages.flatMap(({ numbers, text: line }) =>
      numbers.map(({ value, position }) => ({ size: Math.abs(value), place: { file, line: position.line }, line })),
    );
  }
  const comment = COMMENTS.find(([name]) => name.test(file))?.[1];
  const lines = text.split(/\r?\n/).map((line) => (comment ? line.replace(comment, "") : line));
  const results = SCRIPT.test(file) ? workedOut(lines) : [];
  return lines.flatMap((line, at) => {
    // In c(100,200) a comma parts two numbers, and in "1,308 patients" it does not.
    const texts = (line.match(LITERAL) ?? []).flatMap((digits) =>
      digits.includes(",") ? [digits.replaceAll(",", ""), ...digits.split(",")] : digits,
    );
    const telling = (results[at] ?? []).filter((value) => digitsOf({ text: String(value) }) >= TELLING_DIGITS);
    const sizes = new Set([...texts.map(Number), ...telling.map(Math.abs)]);
    return [...sizes].map((size) => ({ size, place: { file, line: at + 1 }, line }));
  });
}
