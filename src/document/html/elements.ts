// What an element of parsed HTML says of itself.
import type { DefaultTreeAdapterTypes as Dom } from "parse5";
import { inStyle } from "../nodes.ts";
import type { Inline } from "../tree.ts";

export function attributesOf({ attrs }: Dom.Element): Record<string, string | undefined> {
  return Object.fromEntries(attrs.map(({ name, value }) => [name, value]));
}

/** The declarations of its `style`. */
export function styleOf(element: Dom.Element): Record<string, string | undefined> {
  const declarations = (attributesOf(element).style ?? "").matchAll(/([\w-]+)\s*:\s*([^;!]*)/g);
  return Object.fromEntries([...declarations].map(([, name, value]) => [name.toLowerCase(), value.trim()]));
}

/** Its children of some tags. */
export function within({ childNodes }: Dom.ParentNode, tag: RegExp): Dom.Element[] {
  return childNodes.filter((child): child is Dom.Element => tag.test(child.nodeName));
}

export function textOf(node: Dom.ChildNode): string {
  return "childNodes" in node ? node.childNodes.map(textOf).join("") : "value" in node ? node.value : "";
}

/** Scripts make text bold or italic by its `style`. */
export function withFontOf(element: Dom.Element, content: Inline[]): Inline[] {
  if (content.length === 0) return content;
  const { "font-weight": weight = "", "font-style": slant } = styleOf(element);
  const slanted = slant === "italic" ? [inStyle("emph", content)] : content;
  return /^(bold|[6-9]00)/.test(weight) ? [inStyle("strong", slanted)] : slanted;
}
