import type { Place, Problem } from "../core/errors.ts";
import { relativeAddress } from "../document/addresses.ts";
import type { Materials } from "../document/context.ts";
import type { Attributed, Block, Destination, Node, Raw } from "../document/tree.ts";
import { type Content, type Html, html, raw } from "../formats/html.ts";

/** Any other attribute of a node is written with the prefix data-, as Pandoc does. */
const HTML_ATTRIBUTE =
  /^(data-.*|aria-.*|title|lang|dir|style|role|hidden|open|download|target|rel|tabindex|loading|srcset|sizes|colspan|rowspan|scope|for|name|type|value|datetime)$/;

export type WriteNode = (writer: Writer, node: Node) => Content;

/** Writes trees as the HTML of one page, and keeps what must be known of it afterwards. */
export class Writer {
  readonly path: string;
  readonly materials: Materials;
  readonly problems: Problem[] = [];
  /** The files of the site that the page leads to. */
  readonly linked = new Set<string>();
  /** In order, for the end of the page. */
  readonly notes: Block[][] = [];
  readonly #writeNode: WriteNode;
  readonly #outdated: ReadonlySet<string>;

  constructor(path: string, materials: Materials, writeNode: WriteNode, outdated: ReadonlySet<string>) {
    this.path = path;
    this.materials = materials;
    this.#writeNode = writeNode;
    this.#outdated = outdated;
  }

  write(nodes: readonly Node[]): Html {
    return html`${nodes.map((node) => this.#writeNode(this, node))}`;
  }

  address(to: Destination): string {
    this.linked.add(to.path);
    return relativeAddress(this.path, to);
  }

  /** A node's id, classes and attributes as they stand in a tag, after the writer's `own` classes. */
  attributes({ id, classes = [], attributes }: Attributed, ...own: (string | false | undefined)[]): Content {
    const isOutdated = attributes?.["data-step"]?.split(" ").some((step) => this.#outdated.has(step));
    const names = [...own, ...classes, isOutdated && "outdated"].filter(Boolean);
    const rest = Object.entries(attributes ?? {}).map(
      ([name, value]) => html` ${HTML_ATTRIBUTE.test(name) ? name : `data-${name}`}="${value}"`,
    );
    return [id && html` id="${id}"`, names.length > 0 && html` class="${[...new Set(names)].join(" ")}"`, rest];
  }

  formula(tex: string, isDisplayed: boolean, place?: Place): Content {
    const result = this.materials.cache.call("typeset", tex, isDisplayed);
    if ("html" in result) return raw(result.html);
    const remedy = "Correct the formula, or write \\$ for a dollar sign.";
    this.problems.push({ place, cause: `Bad TeX in "${tex.slice(0, 60)}": ${result.fault}`, remedy });
    return undefined;
  }

  /** The author's own HTML, with its addresses made relative to this page. */
  passOn({ format, text, addresses = [] }: Raw): Content {
    if (format !== "html") return undefined;
    const pieces = addresses.map(({ start, url, to }, index) => [
      raw(text.slice(addresses[index - 1]?.end ?? 0, start)),
      to ? this.address(to) : url,
    ]);
    return [pieces, raw(text.slice(addresses.at(-1)?.end ?? 0))];
  }
}
