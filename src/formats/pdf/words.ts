// The words of a page with their places, in the order in which the file draws them.
import type { Box } from "../numbers/blocks.ts";
import { heapOf, type Pdfium, topOf, withMemory } from "./pdfium.ts";

/** Its place is measured along and across its own direction, so turned text reads as upright text does. */
export interface Word {
  /** What is raised follows a ^, and what is lowered a _. */
  text: string;
  left: number;
  right: number;
  /** Its baseline, which grows down the page. */
  base: number;
  size: number;
  /** Quarter turns from upright, anticlockwise. */
  turns: number;
  /** Where each character of `text` starts. */
  starts: number[];
  /** Set if it stands for a whole cell of a table: the words of each line of that cell. */
  lines?: Word[][];
}

interface Font {
  base: number;
  size: number;
  /** Undefined for slanting text, such as a watermark. */
  turns?: number;
}

const COSINES = [1, 0, -1, 0];
const SINES = [0, 1, 0, -1];
/** In ems. Letters are seldom set further apart, or words closer together. */
const WIDEST_KERN = 0.16;
const THIN_SPACE = 0.21;
const WIDEST_DIGIT = 0.72;
export const UNKNOWN = "\ufffd";
/** What the fonts of several publishers draw for these characters. */
const MISNAMED_SIGNS: Record<string, string> = {
  1: "+",
  2: "−",
  4: ">",
  5: "=",
  6: "±",
  7: "±",
  o: "<",
  "¼": "=",
  þ: "+",
};
/** TeX's bitmap fonts give only their own codes. */
const TEX_GLYPHS: Record<number, string> = {
  16: "“",
  17: "”",
  21: "–",
  22: "—",
  27: "ff",
  28: "fi",
  29: "fl",
  30: "ffi",
  31: "ffl",
};
const STAR = /[*∗⁎⋆†‡]/;

export function readWords(api: Pdfium, page: number): Word[] {
  const text = api.FPDFText_LoadPage(page);
  try {
    return withMemory(api, 32, (address) =>
      withThousandsJoined(gatherWords(new Glyphs(api, text, address, topOf(api, page)))),
    );
  } finally {
    api.FPDFText_ClosePage(text);
  }
}

/** The box round characters `from` to `to` of a word. */
export function boxOf({ starts, right, base, size, turns }: Word, from: number, to: number): Box {
  const cos = COSINES[turns];
  const sin = SINES[turns];
  const start = starts[from];
  const end = starts[to] ?? right;
  const foot = base + 0.22 * size;
  const head = base - 0.8 * size;
  const x0 = start * cos + foot * sin;
  const x1 = end * cos + head * sin;
  const y0 = foot * cos - start * sin;
  const y1 = head * cos - end * sin;
  return { left: Math.min(x0, x1), top: Math.min(y0, y1), right: Math.max(x0, x1), bottom: Math.max(y0, y1) };
}

function gatherWords(glyphs: Glyphs): Word[] {
  const words: Word[] = [];
  let word: Word | undefined;
  let space: "drawn" | "guessed" | undefined;
  let shift = "";
  for (let at = 0; at < glyphs.count; at++) {
    const code = glyphs.codeAt(at);
    if (isSpace(code)) {
      space = glyphs.isGenerated(at) ? (space ?? "guessed") : "drawn";
      continue;
    }
    const { base, size, turns, left, right } = glyphs.measure(at);
    if (turns === undefined) continue;
    let character = glyphs.characterAt(at, code, (right - left) / size);
    const rise = word ? (word.base - base) / word.size : 0;
    const gap = word ? (left - word.right) / Math.max(size, word.size) : 0;
    const isSmaller = word !== undefined && size < 0.9 * word.size;
    const isLevel = Math.abs(rise) < (isSmaller ? 0.65 : 0.3);
    // PDFium guesses spaces where the file has only gaps, and also before and after a raised star.
    const isSpaced =
      space === "drawn" ||
      (space === "guessed" && !isSmaller && Math.abs(rise) < 0.05 && !shift && /\p{L}$/u.test(word?.text ?? ""));
    // In a crowded table one cell's stars may touch the next one's sign.
    const isNextCell = character === "−" && /\.\d+(?:\^[a-z]|[*∗†‡]+)$/.test(word?.text ?? "");
    if (!word || isSpaced || isNextCell || turns !== word.turns || !isLevel || gap > WIDEST_KERN || gap < -1) {
      word = { text: "", left, right, base, size, turns, starts: [] };
      words.push(word);
      shift = "";
    } else if (!STAR.test(character)) {
      const now = isSmaller && Math.abs(rise) > 0.1 ? (rise > 0 ? "^" : "_") : "";
      // Digits after a raised mark must not run into it.
      if (now !== shift) character = (now || (/\w/.test(character) ? " " : "")) + character;
      shift = now;
    }
    space = undefined;
    word.text += character;
    word.right = Math.max(word.right, right);
    while (word.starts.length < word.text.length) word.starts.push(left);
  }
  return words;
}

/** A thin space parts thousands, and TeX puts one after any comma in maths, as in 5, 652. */
function withThousandsJoined(words: Word[]): Word[] {
  const joined: Word[] = [];
  for (const word of words) {
    const last = joined.at(-1);
    const gap = last && Math.abs(word.base - last.base) < 0.1 ? (word.left - last.right) / word.size : Infinity;
    if (
      last &&
      gap > 0 &&
      gap < THIN_SPACE &&
      /^\d{3}(?!\d)/.test(word.text) &&
      /^[^([.]*(?<!\d)\d{1,3},?$/.test(last.text)
    ) {
      const space = last.text.endsWith(",") ? "" : "\u2009";
      joined[joined.length - 1] = {
        ...last,
        text: last.text + space + word.text,
        right: word.right,
        starts: [...last.starts, ...(space ? [last.right] : []), ...word.starts],
      };
    } else joined.push(word);
  }
  return joined;
}

export function raised(word: Word): Word {
  return STAR.test(word.text[0]) ? word : { ...word, text: `^${word.text}`, starts: [word.left, ...word.starts] };
}

function isSpace(code: number): boolean {
  return code === 32 || code === 10 || code === 13 || code === 9 || code === 0xa0 || (code >= 0x2002 && code <= 0x200a);
}

class Glyphs {
  readonly count: number;
  private readonly api: Pdfium;
  /** The library's wrappers cost more than the calls that are made for every character. */
  private readonly direct: Pick<Pdfium, "FPDFText_GetUnicode" | "FPDFText_IsGenerated" | "FPDFText_GetLooseCharBox">;
  private readonly text: number;
  /** Where PDFium writes its answers. */
  private readonly address: number;
  private font: Font = { base: 0, size: 0 };
  private readonly top: number;
  private lastBox = [0, 0, 0, 0];

  constructor(api: Pdfium, text: number, address: number, top: number) {
    this.top = top;
    this.api = api;
    this.direct = api.pdfium.wasmExports as unknown as Glyphs["direct"];
    this.text = text;
    this.address = address;
    this.count = api.FPDFText_CountChars(text);
  }

  codeAt(at: number): number {
    return this.direct.FPDFText_GetUnicode(this.text, at);
  }

  isGenerated(at: number): boolean {
    return this.direct.FPDFText_IsGenerated(this.text, at) === 1;
  }

  measure(at: number): Font & { left: number; right: number } {
    this.direct.FPDFText_GetLooseCharBox(this.text, at, this.address);
    const floats = heapOf(this.api).HEAPF32;
    const first = this.address / 4;
    const box = [floats[first], floats[first + 3] - this.top, floats[first + 2], floats[first + 1] - this.top];
    // Asking for the font costs three calls more, and a glyph of the same height on the same line has the same.
    const side = (this.font.turns ?? 0) % 2 === 0 ? 1 : 0;
    if (box[side] !== this.lastBox[side] || box[side + 2] !== this.lastBox[side + 2]) this.font = this.fontAt(at);
    this.lastBox = box;
    const { base, size, turns } = this.font;
    const axis = (turns ?? 0) % 2;
    return (turns ?? 0) < 2
      ? { base, size, turns, left: box[axis], right: box[axis + 2] }
      : { base, size, turns, left: -box[axis + 2], right: -box[axis] };
  }

  /** Fonts for maths often call a sign by another name, so where one may stand the ink decides. `advance` is in ems. */
  characterAt(at: number, code: number, advance: number): string {
    const character = code > 0x10ffff ? UNKNOWN : String.fromCodePoint(code);
    if (advance > WIDEST_DIGIT && character in MISNAMED_SIGNS) {
      const [width, height] = this.inkOf(at);
      if (width > 0.85 * height && width < 1) return MISNAMED_SIGNS[character];
    }
    if (/[A-Za-z\d.]/.test(character)) return character;
    if (/[\d.]/.test(String.fromCharCode(this.codeAt(at + 1)))) {
      const [width, height] = this.inkOf(at);
      if (height > 0 && height < 0.13 && width > 0.4 && !/[-–—_]/.test(character)) return code === 0x15 ? "–" : "−";
      if (character === ":" && height > 0 && height < 0.2) return ".";
    }
    if (code >= 32) return code >= 0xfb00 && code <= 0xfb06 ? character.normalize("NFKC") : character;
    return this.api.FPDFText_IsHyphen(this.text, at) === 1 ? "-" : (TEX_GLYPHS[code] ?? UNKNOWN);
  }

  /** Width and height in ems. */
  private inkOf(at: number): [number, number] {
    const { api, text, address, font } = this;
    api.FPDFText_GetCharBox(text, at, address, address + 8, address + 16, address + 24);
    const [left, right, bottom, top] = heapOf(api).HEAPF64.subarray(address / 8, address / 8 + 4);
    const [across, up] = [(right - left) / font.size, (top - bottom) / font.size];
    return (font.turns ?? 0) % 2 === 0 ? [across, up] : [up, across];
  }

  private fontAt(at: number): Font {
    const { api, text, address } = this;
    api.FPDFText_GetMatrix(text, at, address);
    const [a, b, c, d] = heapOf(api).HEAPF32.subarray(address / 4, address / 4 + 4);
    const stated = Math.abs(api.FPDFText_GetFontSize(text, at) * (a * d - b * c)) / Math.hypot(a, b);
    // A bitmap font may keep its scale to itself.
    const size = stated > 1.5 ? stated : 10;
    const quarters = Math.atan2(b, a) / (Math.PI / 2);
    if (Math.abs(quarters - Math.round(quarters)) > 0.1) return { base: 0, size };
    const turns = (Math.round(quarters) + 4) % 4;
    api.FPDFText_GetCharOrigin(text, at, address, address + 8);
    const [x, y] = heapOf(api).HEAPF64.subarray(address / 8, address / 8 + 2);
    return { base: x * SINES[turns] - (y - this.top) * COSINES[turns], size, turns };
  }
}
