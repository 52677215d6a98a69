// Draws a mark of very many items straight into text. In jsdom, even in batches, a build with 100,000 dots takes twice as long.
import { namespaces } from "d3";
import { drawsItemsApart, hasRenderTransform, type Layer } from "./marks.ts";
import { attribute, escapeText, tag } from "./serialize.ts";

/** Few enough that a batch's elements are freed while they are young, which is cheap. */
const BATCH = 500;

export function hasManyItems({ mark, index }: Layer): boolean {
  return index.length > BATCH && drawsItemsApart(mark) && !hasRenderTransform(mark);
}

export function drawAsText(
  { index, context }: Layer,
  draw: (items: number[], context: Layer["context"]) => unknown,
): string {
  const plain = { ...context, document: plainDocument as unknown as Document };
  const batches: Buffer[] = [];
  for (let start = 0; start < index.length; start += BATCH) {
    // As bytes, since a string that was built from many small ones keeps them all alive.
    batches.push(Buffer.from(String(draw(index.slice(start, start + BATCH), plain))));
  }
  return Buffer.concat(batches).toString();
}

/** As much of an element as those marks use. */
class PlainElement {
  readonly localName: string;
  readonly attributes: Record<string, string> = {};
  readonly children: PlainElement[] = [];
  parentNode?: PlainElement;
  textContent = "";

  constructor(localName: string) {
    this.localName = localName;
  }

  get ownerDocument(): object {
    return plainDocument;
  }

  get namespaceURI(): string {
    return namespaces.svg;
  }

  get style(): object {
    return { setProperty: (name: string, value: string) => this.setAttribute("style", `${name}: ${value};`) };
  }

  setAttribute(name: string, value: unknown): void {
    this.attributes[name] = attribute(name, value);
  }

  setAttributeNS(_namespace: string, name: string, value: unknown): void {
    this.setAttribute(name, value);
  }

  removeAttribute(name: string): void {
    delete this.attributes[name];
  }

  insertBefore(child: PlainElement, next: PlainElement | null): PlainElement {
    child.parentNode?.children.splice(child.parentNode.children.indexOf(child), 1);
    child.parentNode = this;
    if (next) this.children.splice(this.children.indexOf(next), 0, child);
    else this.children.push(child);
    return child;
  }

  appendChild(child: PlainElement): PlainElement {
    return this.insertBefore(child, null);
  }

  toString(): string {
    const content = (this.textContent && escapeText(this.textContent)) + this.children.join("");
    return tag(this.localName, Object.values(this.attributes), content);
  }
}

const plainDocument = {
  documentElement: new PlainElement("svg"),
  createElementNS: (_namespace: string, name: string) => new PlainElement(name),
};
