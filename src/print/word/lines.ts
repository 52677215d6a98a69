// Line numbers and spacing, which hold over whatever a reference document says.

/** The styles of running text. Tables, captions, notes and code stay single-spaced. */
const SPACED =
  /<w:style [^>]*>\s*<w:name w:val="(?:Body Text|First Paragraph|Compact|Abstract|Block Text|Definition|Theorem|Proof|Callout|Bibliography)".*?<\/w:style>/gis;
/** What the schema puts after the spacing, and after the line numbers. */
const AFTER_SPACING = /<w:(?:ind|contextualSpacing|jc|outlineLvl)\b|<\/w:pPr>/;
const AFTER_NUMBERS = /<w:(?:pgNumType|cols|formProt|vAlign|titlePg|docGrid)\b|<\/w:sectPr>/;

export function withLineSpacing(styles: string, linestretch: number): string {
  const line = ` w:line="${Math.round(240 * linestretch)}" w:lineRule="auto"`;
  return styles.replace(SPACED, (style) => {
    const whole = style.includes("</w:pPr>")
      ? style
      : style.replace(/<w:pPr\s*\/>|(?=<w:rPr\b|<\/w:style>)/, "<w:pPr></w:pPr>");
    const spacing = /<w:spacing(?![^>]*w:val)([^>]*?)\/>/.exec(whole);
    if (!spacing) return whole.replace(AFTER_SPACING, `<w:spacing${line}/>$&`);
    return whole.replace(spacing[0], `<w:spacing${spacing[1].replace(/\sw:line(Rule)?="[^"]*"/g, "")}${line}/>`);
  });
}

export function withLineNumbers(document: string): string {
  return document.replace(/<w:sectPr\b.*?<\/w:sectPr>/gs, (section) =>
    section
      .replace(/<w:lnNumType[^>]*>/, "")
      .replace(AFTER_NUMBERS, '<w:lnNumType w:countBy="1" w:restart="continuous"/>$&'),
  );
}
