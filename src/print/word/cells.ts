// Pandoc can give a cell no rule or vertical alignment. A mark at its start becomes them once Pandoc has written it.
import { type Element, element } from "../../formats/pandoc/ast.ts";
import { rule } from "./styles.ts";

const aligned = (where: string): string => `<w:vAlign w:val="${where}"/>`;
const borders = (sides: string): string => `<w:tcBorders>${sides}</w:tcBorders>`;
const PROPERTIES = {
  above: borders(rule("top", 4)),
  below: borders(rule("bottom", 4)) + aligned("bottom"),
  unruled: borders('<w:bottom w:val="nil"/>') + aligned("bottom"),
  top: aligned("top"),
  center: aligned("center"),
  bottom: aligned("bottom"),
};
const MARKED = /<w:tcPr\s*(?:\/>|>((?:\s*<w:\w+[^<>]*\/>)*)\s*<\/w:tcPr>)\s*<!--cell (\w+)-->/g;

export function cellMark(name: keyof typeof PROPERTIES): Element {
  return element("RawBlock", ["openxml", `<!--cell ${name}-->`]);
}

export function withCellProperties(xml: string): string {
  return xml.replace(
    MARKED,
    (_, own = "", name: keyof typeof PROPERTIES) => `<w:tcPr>${own}${PROPERTIES[name]}</w:tcPr>`,
  );
}
