// Writes Plot's elements as text that is both HTML and XML, and the same on every run.
import { hash } from "../../core/hash.ts";
import { toHtml } from "../../formats/html.ts";

const TEXT_NODE = 3;
/** A hundredth of a pixel cannot be seen, and the other digits would double the page's size. */
const POSITIONS = /^(c?[xy][12]?|r|width|height)$/;
const LONG_DECIMAL = /-?\d+\.\d{3,}(e-\d+)?/g;
/** Screen readers get the figure's text alternative, and a label could hold a field that is not drawn. */
const DROPPED = /^aria-/;
const NOT_IN_XML = /[^\t\n\r -\ufffd]/g;
const PLOT_ID = /(?<=id="|url\(#)plot-[a-z]+-\d+/g;

/** `written` has the contents of the groups that were turned into text as they were drawn. */
function serialize(node: Node, written?: Map<Node, string>): string {
  if (node.nodeType === TEXT_NODE) return escapeText(node.textContent ?? "");
  const element = node as Element;
  if (!element.localName) return "";
  const attributes = element.getAttributeNames().map((name) => attribute(name, element.getAttribute(name)));
  return tag(element.localName, attributes, written?.get(node) ?? serializeChildren(element, written));
}

export function tag(name: string, attributes: string[], content: string): string {
  let start = `<${name}`;
  for (const written of attributes) start += written;
  return content ? `${start}>${content}</${name}>` : `${start}/>`;
}

export function serializeChildren(element: Element, written?: Map<Node, string>): string {
  let text = "";
  for (let child = element.firstChild; child; child = child.nextSibling) text += serialize(child, written);
  return text;
}

export function escapeText(text: string): string {
  return toHtml(text.replace(NOT_IN_XML, ""));
}

export function attribute(name: string, given: unknown): string {
  const position = POSITIONS.test(name) ? Number(given) : Number.NaN;
  if (!Number.isNaN(position)) return ` ${name}="${round(position)}"`;
  const value = String(given);
  if (DROPPED.test(name) || (name === "href" && runsScript(value))) return "";
  const isMove = name === "transform" && !/scale|matrix/.test(value);
  return ` ${name}="${escapeText(isMove ? value.replace(LONG_DECIMAL, round) : value)}"`;
}

function round(value: string | number): string {
  return String(Math.round(100 * Number(value)) / 100);
}

/** A link from the data must not run in the reader's page. */
function runsScript(address: string): boolean {
  const written = address.replace(NOT_IN_XML, "");
  return URL.canParse(written) && new URL(written).protocol === "javascript:";
}

/** Plot's ids count up through the life of the process; these depend on the drawing alone. */
export function withStableIds(content: string): string {
  if (!content.includes('id="plot-')) return content;
  const order = new Map([...new Set(content.match(PLOT_ID))].map((id, index) => [id, index]));
  const prefix = hash(content.replace(PLOT_ID, "")).slice(0, 8);
  return content.replace(PLOT_ID, (id) => `p${prefix}-${order.get(id)}`);
}
