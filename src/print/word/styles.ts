// Our styles for Word: plain, as a journal wants a manuscript.

/** The paragraph style for each part that a block plays. A reference document may define any of them. */
export const STYLE_NAMES: Record<string, string> = {
  author: "Author",
  affiliation: "Affiliation",
  date: "Date",
  "abstract-title": "Abstract Title",
  abstract: "Abstract",
  "contents-title": "TOC Heading",
  contents: "toc 1",
  part: "Part",
  "center-figure": "Captioned Figure",
  "left-figure": "Left Figure",
  "right-figure": "Right Figure",
  "part-caption": "Part Caption",
  "table-note": "Table Note",
  aside: "Aside",
  equation: "Equation",
  "figure-caption": "Image Caption",
  "table-caption": "Table Caption",
  cell: "Table Text",
  "small-cell": "Small Table Text",
  gap: "After Table",
  theorem: "Theorem",
  proof: "Proof",
  callout: "Callout",
  bibliography: "Bibliography",
};

const FONT = "Times New Roman";
const font = (name: string): string => `<w:rFonts w:ascii="${name}" w:hAnsi="${name}" w:cs="${name}"/>`;
const size = (points: number): string => `<w:sz w:val="${2 * points}"/><w:szCs w:val="${2 * points}"/>`;
const space = (before: number, after: number, lines: number = 1): string =>
  `<w:spacing w:before="${20 * before}" w:after="${20 * after}" w:line="${240 * lines}" w:lineRule="auto"/>`;
export const rule = (side: string, eighths: number): string =>
  `<w:${side} w:val="single" w:sz="${eighths}" w:space="0" w:color="000000"/>`;
const [BOLD, ITALIC, KEEP, CENTRE] = ["<w:b/>", "<w:i/>", "<w:keepNext/>", '<w:jc w:val="center"/>'];
const INSET = '<w:ind w:left="567" w:right="567"/>';
const heading = (level: number, letters: string): [string, string] => [
  `${KEEP}${space(level === 1 ? 18 : 12, 6)}<w:outlineLvl w:val="${level - 1}"/>`,
  letters,
];

const NORMAL =
  '<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>';
/** Each style's paragraph and character properties, in the order that the schema demands. */
const PARAGRAPH_STYLES: Record<string, [string, string?]> = {
  "Body Text": [space(0, 8, 1.15)],
  "First Paragraph": [space(0, 8, 1.15)],
  Compact: [space(0, 4, 1.15)],
  Title: [KEEP + space(24, 12) + CENTRE, BOLD + size(18)],
  Subtitle: [KEEP + space(0, 12) + CENTRE, size(14)],
  Author: [KEEP + space(6, 6) + CENTRE, size(12)],
  Affiliation: [space(0, 2) + CENTRE, size(10)],
  Date: [space(8, 6) + CENTRE],
  "Abstract Title": [KEEP + space(18, 4) + CENTRE, BOLD],
  Abstract: [space(0, 6) + INSET, size(10)],
  "TOC Heading": [KEEP + space(24, 8), BOLD + size(14)],
  "toc 1": [`<w:tabs><w:tab w:val="right" w:leader="dot" w:pos="9070"/></w:tabs>${space(4, 0)}`],
  Part: [KEEP + space(0, 12), size(16)],
  "heading 1": heading(1, BOLD + size(14)),
  "heading 2": heading(2, BOLD + size(12)),
  "heading 3": heading(3, BOLD + ITALIC),
  "heading 4": heading(4, ITALIC),
  "heading 5": heading(5, ITALIC),
  "heading 6": heading(6, ITALIC),
  "Block Text": [space(4, 8) + INSET],
  "footnote text": [space(0, 2), size(9)],
  "Footnote Block Text": [space(0, 2) + INSET, size(9)],
  "Definition Term": [KEEP, BOLD],
  Definition: [`${space(0, 8)}<w:ind w:left="567"/>`],
  "Captioned Figure": [KEEP + space(12, 0) + CENTRE],
  "Left Figure": [KEEP + space(12, 0)],
  "Right Figure": [`${KEEP}${space(12, 0)}<w:jc w:val="right"/>`],
  "Part Caption": [KEEP + space(4, 4) + CENTRE, size(10)],
  "Table Note": [space(3, 0), size(8.5)],
  Equation: [`${space(0, 6)}<w:jc w:val="right"/>`],
  Aside: [`${space(4, 8)}<w:ind w:left="2268"/>`, size(9.5)],
  "Image Caption": [`<w:keepLines/>${space(6, 12)}`, size(10)],
  "Table Caption": [`${KEEP}<w:keepLines/>${space(12, 6)}`, size(10)],
  "Table Text": [space(2, 2), size(9.5)],
  "Small Table Text": [space(2, 2), size(7.5)],
  "After Table": [space(0, 0), size(9)],
  Theorem: [space(8, 8, 1.15)],
  Proof: [space(0, 8, 1.15)],
  Callout: [
    `<w:pBdr><w:left w:val="single" w:sz="12" w:space="8" w:color="808080"/></w:pBdr>${space(4, 8)}<w:ind w:left="284"/>`,
  ],
  Bibliography: [`${space(0, 6)}<w:ind w:left="425" w:hanging="425"/>`],
  "Source Code": [`<w:shd w:val="clear" w:color="auto" w:fill="F7F7F7"/>${space(4, 8)}`],
  footer: [CENTRE, size(10)],
};

const CHARACTER_STYLES: Record<string, string> = {
  "Verbatim Char": font("Courier New") + size(9),
  "footnote reference": '<w:vertAlign w:val="superscript"/>',
  Hyperlink: '<w:color w:val="1F4E8C"/>',
};

const MARGINS = '<w:tblCellMar><w:left w:w="80" w:type="dxa"/><w:right w:w="80" w:type="dxa"/></w:tblCellMar>';
const TABLE_STYLES: Record<string, string> = {
  Table: `<w:tblPr><w:tblBorders>${rule("top", 8)}${rule("bottom", 8)}</w:tblBorders>${MARGINS}</w:tblPr><w:tblStylePr w:type="firstRow"><w:tcPr><w:tcBorders>${rule("top", 8)}${rule("bottom", 4)}</w:tcBorders><w:vAlign w:val="bottom"/></w:tcPr></w:tblStylePr>`,
  Layout: `<w:tblPr>${MARGINS}</w:tblPr>`,
};

/** Those of our styles that a document lacks. `ids` has the id of each of its own, by name in lower case. */
export function lackingStyles(ids: Map<string, string>): string {
  function style(type: string, name: string, properties: string): string {
    if (ids.has(name.toLowerCase())) return "";
    // Pandoc makes an id from a name in the same way. A style called "TableCaption" may have taken it.
    let id = name.replace(/(?:^| )(.)/g, (_, first) => first.toUpperCase());
    while ([...ids.values()].includes(id)) id += "0";
    return `<w:style w:type="${type}" w:styleId="${id}"><w:name w:val="${name}"/>${properties}</w:style>`;
  }
  // Word translates ids into its own language.
  const basis = `<w:basedOn w:val="${ids.get("normal") ?? "Normal"}"/><w:qFormat/>`;
  return [
    ids.has("normal") ? "" : NORMAL,
    ...Object.entries(PARAGRAPH_STYLES).map(([name, [paragraph, letters = ""]]) =>
      style("paragraph", name, `${basis}<w:pPr>${paragraph}</w:pPr><w:rPr>${letters}</w:rPr>`),
    ),
    ...Object.entries(CHARACTER_STYLES).map(([name, letters]) => style("character", name, `<w:rPr>${letters}</w:rPr>`)),
    ...Object.entries(TABLE_STYLES).map(([name, properties]) => style("table", name, properties)),
  ].join("");
}

/** What the styles build on. Pandoc puts the manuscript's language in the place of this one. */
export const DEFAULTS = `<w:docDefaults>
  <w:rPrDefault><w:rPr>${font(FONT)}${size(11)}<w:lang w:val="en-US" w:eastAsia="zh-CN" w:bidi="ar-SA"/></w:rPr></w:rPrDefault>
  <w:pPrDefault><w:pPr><w:spacing w:after="200"/></w:pPr></w:pPrDefault>
</w:docDefaults>`;
