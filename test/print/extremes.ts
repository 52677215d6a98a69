// Documents of extreme shapes, and the check that their pages show all of each: every word and picture lies within a
// page, and nothing covers it. Each word is written once, and each picture has a colour of its own.
import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { encode } from "fast-png";
import { expect } from "vitest";

const DOTS_PER_INCH = 36;
const length = fc.constantFrom(1, 8, 60, 700);
const shape = fc.constantFrom([400, 300], [1800, 2200], [200, 2000], [2400, 300], [600, 1400]);
const layout = fc.constantFrom(
  "",
  "layout-ncol=2",
  "layout-ncol=3",
  "layout-nrow=1",
  'layout="[[1,1],[1]]"',
  'layout="[40,-20,40]"',
);
const picture = fc.record({ kind: fc.constant("picture"), shape, caption: length });
const table = fc.record({
  kind: fc.constant("table"),
  rows: fc.constantFrom(1, 5, 70),
  columns: fc.constantFrom(2, 4, 18),
  caption: length,
  notes: fc.constantFrom(0, 8, 300),
});
const parts = fc.array(fc.record({ kind: fc.constant("picture"), shape, caption: fc.constantFrom(1, 8) }), {
  minLength: 2,
  maxLength: 5,
});
const simple = fc.oneof(
  picture,
  table,
  fc.record({ kind: fc.constantFrom("text", "equation", "heading", "note"), words: length }),
  fc.record({ kind: fc.constantFrom("parts", "panels"), parts, layout, caption: length }),
  fc.record({ kind: fc.constant("tableInFigure"), table, caption: length }),
);
const wrapper = fc.constantFrom("callout-note", "landscape", "cell", "column-margin", "proof");
const block = fc.oneof(
  { weight: 4, arbitrary: simple },
  fc.record({ kind: fc.constant("within"), wrapper, inner: simple }),
);

export const extremeDocuments = fc.record({
  abstract: fc.constantFrom(8, 1200),
  blocks: fc.array(block, { minLength: 5, maxLength: 9 }),
});

export function written({ abstract, blocks }) {
  const [words, pictures, files] = [[], [], {}];
  let labels = 0;
  /** For each figure, which block it is in. Those of one layout may stand side by side. */
  const figures = [];
  const word = () => words[words.push(`w${words.length}x`) - 1];
  const text = (count) => Array.from({ length: count }, word).join(" ");
  const fenced = (attributes, ...content) => `::: {${attributes}}\n${content.join("\n\n")}\n:::`;
  const cells = (count) => Array.from({ length: count }, word).join(" & ");
  const tabular = ({ rows, columns, notes }) =>
    [
      `\\begin{tabular}{*{${columns}}{l}} \\multicolumn{${columns}}{c}{${word()}} \\\\ ${cells(columns)} \\\\ \\hline`,
      ...Array.from({ length: rows }, () => `${cells(columns)} \\\\`),
      `\\hline ${notes ? `\\multicolumn{${columns}}{l}{${text(notes)}}` : ""} \\end{tabular}`,
    ].join("\n");
  const writers = {
    text: (given) => text(given.words),
    heading: () => `## ${text(3)}`,
    note: (given) => `${word()} ^[${text(Math.min(given.words, 200))}]`,
    equation: (given) => `${text(given.words)}\n$$ a = b $$ {#eq-n${++labels}}`,
    picture({ shape: [width, height], caption }) {
      const colour = [255, 16 * (pictures.length % 12), 16 * Math.floor(pictures.length / 12)];
      const name = `p${pictures.push({ colour, ratio: width / height })}.png`;
      const size = { width: width / 20, height: height / 20 };
      const data = Uint8Array.from({ length: 3 * size.width * size.height }, (_, at) => colour[at % 3]);
      files[`content/${name}`] = Buffer.from(encode({ ...size, channels: 3, data }));
      return `![${text(caption)}](${name}){#fig-n${++labels} width=100%}`;
    },
    table: (given) => fenced(`#tbl-n${++labels}`, tabular(given), text(given.caption)),
    tableInFigure: (given) => fenced(`#fig-n${++labels}`, tabular(given.table), text(given.caption)),
    parts: (given) => fenced(`#fig-n${++labels} ${given.layout}`, ...given.parts.map(write), text(given.caption)),
    panels: (given) => fenced(`.panels ${given.layout}`, ...given.parts.map(write)),
    within: (given) => fenced(`.${given.wrapper}`, write(given.inner)),
  };
  const write = (given) => writers[given.kind](given);
  const countOf = ({ kind, parts, inner }) =>
    inner
      ? countOf(inner)
      : kind === "panels"
        ? parts.length
        : Number(["picture", "parts", "tableInFigure"].includes(kind));
  for (const [at, given] of blocks.entries()) figures.push(...Array(countOf(given)).fill(at));
  files["content/index.md"] =
    `---\ntitle: Shapes\nabstract: ${text(abstract)}\n---\n\n${blocks.map(write).join("\n\n")}\n`;
  return { files, words, pictures, figures };
}

const run = (program, ...args) => execFileSync(program, args, { maxBuffer: 1e9, stdio: "pipe" });

function wordsOn(pdf) {
  return String(run("pdftotext", "-bbox", pdf, "-"))
    .split("<page ")
    .slice(1)
    .map((page) =>
      [...page.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g)].map(([, ...found]) => {
        const [left, top, right, bottom] = found.map(Number);
        return { left, top, right, bottom, text: found[4] };
      }),
    );
}

/** Scaling and compression move a colour a little. */
const rounded = (value) => 16 * Math.round(value / 16);

/** For each page, its size and the box and area of each colour that a picture may have, in points. */
function coloursOn(pdf) {
  const bytes = run("pdftoppm", "-r", String(DOTS_PER_INCH), "-aa", "no", "-aaVector", "no", pdf);
  const [pages, step] = [[], 72 / DOTS_PER_INCH];
  for (let at = 0; at < bytes.length; ) {
    const [header, width, height] = /^P6\s(\d+) (\d+)\s255\s/.exec(bytes.toString("latin1", at, at + 30));
    const boxes = new Map();
    at += header.length;
    for (let pixel = 0; pixel < width * height; pixel++, at += 3) {
      if (bytes[at] < 251 || bytes[at + 2] > 200) continue;
      const [x, y, key] = [
        step * (pixel % width),
        step * Math.floor(pixel / width),
        `255,${rounded(bytes[at + 1])},${rounded(bytes[at + 2])}`,
      ];
      const box = boxes.get(key) ?? boxes.set(key, { left: x, top: y, right: x, area: 0 }).get(key);
      Object.assign(box, {
        left: Math.min(box.left, x),
        right: Math.max(box.right, x + step),
        bottom: y + step,
        area: box.area + step * step,
      });
    }
    pages.push({ boxes, width: step * width, height: step * height });
  }
  return pages;
}

/** Boxes of neighbouring lines may touch, so they overlap only by more than a few points. */
function overlap(a, b) {
  return (
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 3 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5
  );
}

export function expectAllVisible(pdf, { words, pictures, figures }) {
  const [texts, pages] = [wordsOn(pdf), coloursOn(pdf)];
  const faults = [];
  const shown = new Set(texts.flat().flatMap(({ text }) => text.match(/w\d+x/g) ?? []));
  faults.push(...words.filter((word) => !shown.has(word)).map((word) => `${word} is missing`));
  for (const [index, { boxes, width, height }] of pages.entries()) {
    const own = pictures.flatMap(({ colour }) =>
      boxes.has(colour.join()) ? { ...boxes.get(colour.join()), text: `picture ${colour}` } : [],
    );
    const all = [...texts[index].filter(({ text }) => /w\d+x|^\d+$/.test(text)), ...own];
    for (const [at, box] of all.entries()) {
      if (Math.min(box.left, box.top, width - box.right, height - box.bottom) < 18)
        faults.push(`${box.text} leaves page ${index + 1}`);
      const other = all.slice(at + 1).find((each) => overlap(box, each));
      if (other) faults.push(`${box.text} meets ${other.text} on page ${index + 1}`);
    }
  }
  for (const { colour, ratio } of pictures) {
    const box = pages.map(({ boxes }) => boxes.get(colour.join())).find(Boolean);
    const [width, height] = [box?.right - box?.left, box?.bottom - box?.top];
    const isWhole =
      Math.min(Math.abs(width - ratio * height), Math.abs(height - width / ratio)) <= 5 &&
      box.area >= 0.9 * (width - 4) * (height - 4);
    if (!isWhole) faults.push(`picture ${colour} is missing, cut or covered`);
  }
  expect(faults.slice(0, 6)).toEqual([]);
  const numbers = [
    ...texts
      .flat()
      .map(({ text }) => text)
      .join(" ")
      .matchAll(/Figure\s(\d+)\./g),
  ].map(([, number]) => figures[number - 1]);
  expect(numbers).toEqual(figures);
}
