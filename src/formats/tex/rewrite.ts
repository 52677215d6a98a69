import { isSpace, printTex, type Tex, type TexGroup, type TexNode } from "./parse.ts";

/**
 * What takes the place of a node, and of all that the visitor has taken from those `after` it.
 * Undefined keeps the node, and goes on within it.
 */
export type TexVisitor = (node: TexNode, after: TexCursor) => Tex | undefined;

export function rewriteTex(tex: Tex, visit: TexVisitor): Tex {
  const cursor = new TexCursor(tex);
  const rewritten: Tex[] = [];
  for (let node = cursor.next(); node !== undefined; node = cursor.next()) {
    rewritten.push(
      visit(node, cursor) ?? [typeof node === "string" ? node : { ...node, content: rewriteTex(node.content, visit) }],
    );
  }
  return rewritten.flat();
}

/** Takes nodes as a command takes its arguments, passing over spaces. It stays put if what is asked for is not there. */
export class TexCursor {
  readonly #tex: Tex;
  #at = 0;

  constructor(tex: Tex) {
    this.#tex = tex;
  }

  next(): TexNode | undefined {
    return this.#tex[this.#at++];
  }

  rest(): Tex {
    const rest = this.#tex.slice(this.#at);
    this.#at = this.#tex.length;
    return rest;
  }

  token(pattern: RegExp): string | undefined {
    return this.#take((node) => typeof node === "string" && pattern.test(node)) as string | undefined;
  }

  group(): TexGroup | undefined {
    return this.#take((node) => typeof node === "object") as TexGroup | undefined;
  }

  /** What is in `{…}`, or else one token. A brace that is never closed is neither. */
  argument(): Tex | undefined {
    const node = this.#take((next) => next !== "{" && next !== "}");
    return typeof node === "object" && node.open === "{" ? node.content : node === undefined ? undefined : [node];
  }

  spaces(): void {
    // A blank line ends a paragraph.
    while (isSpace(this.#tex[this.#at]) && !/\n\s*\n/.test(this.#tex[this.#at] as string)) this.#at++;
  }

  /** What is in `[…]`, if it has the `form`. */
  option(form?: RegExp): Tex | undefined {
    const start = this.#afterSpaces();
    const end = this.#tex[start] === "[" ? this.#tex.indexOf("]", start) : -1;
    if (end < 0 || (form && !form.test(printTex(this.#tex.slice(start + 1, end))))) return undefined;
    this.#at = end + 1;
    return this.#tex.slice(start + 1, end);
  }

  #take(isWanted: (node: TexNode) => boolean): TexNode | undefined {
    const at = this.#afterSpaces();
    if (at >= this.#tex.length || !isWanted(this.#tex[at])) return undefined;
    this.#at = at + 1;
    return this.#tex[at];
  }

  #afterSpaces(): number {
    let at = this.#at;
    while (isSpace(this.#tex[at])) at++;
    return at;
  }
}
