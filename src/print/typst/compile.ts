import { createRequire } from "node:module";
import { join } from "node:path";
import type { NodeCompiler } from "@myriaddreamin/typst-ts-node-compiler";
import type { Files } from "../../core/folder.ts";

/** Where the files that recount supplies seem to lie, from the project's root. Nothing is written there. */
const SUPPLIED = ".recount/typst";

const MISSING_TEXT = /the text `\\?"(.*?)\\?"` could not be displayed/g;

export interface Typeset {
  pdf?: Buffer;
  errors: string[];
  /** The characters that no font has. */
  missing: string[];
}

/** A project's Typst compiler. It reads no file outside the project. */
export class Typst {
  readonly #root: string;
  readonly #compiler: NodeCompiler;
  #latest?: { source: string; compiled: ReturnType<NodeCompiler["compile"]> };

  constructor(root: string, fontPaths: string[]) {
    const library = createRequire(import.meta.url)("@myriaddreamin/typst-ts-node-compiler");
    this.#root = root;
    this.#compiler = library.NodeCompiler.create({ workspace: root, fontArgs: [{ fontPaths }] });
  }

  supply(files: Files): void {
    for (const [name, content] of files) this.#compiler.mapShadow(this.#path(name), Buffer.from(content));
  }

  /** The values of the metadata that has this label. */
  query<Value>(source: string, label: string): Value[] {
    const document = this.#compile(source).result;
    return document ? this.#compiler.query(document, { selector: `<${label}>`, field: "value" }) : [];
  }

  /** `seconds` is the time that the file gives as that of its making. */
  typeset(source: string, seconds: number = 0): Typeset {
    const compiled = this.#compile(source);
    const document = compiled.result;
    if (!document) {
      const failure = compiled.takeError();
      const errors = failure ? this.#compiler.fetchDiagnostics(failure).map(({ message }) => message) : [];
      return { errors, missing: [] };
    }
    try {
      // Only for the archival standard does Typst object to a character that it cannot draw.
      return {
        pdf: this.#compiler.pdf(document, { pdfStandard: "a-2b", creationTimestamp: seconds }),
        errors: [],
        missing: [],
      };
    } catch (error) {
      const missing = [...(error as Error).message.matchAll(MISSING_TEXT)].flatMap(([, text]) => [...unescaped(text)]);
      if (missing.length > 0) return { errors: [], missing: [...new Set(missing)] };
      // Something else, such as a picture's colours, is not allowed in an archival file.
      return { pdf: this.#compiler.pdf(document, { creationTimestamp: seconds }), errors: [], missing: [] };
    }
  }

  /** The latest is kept, as a source that has been queried is typeset next. */
  #compile(source: string): ReturnType<NodeCompiler["compile"]> {
    if (this.#latest?.source !== source) {
      this.supply(new Map([["main.typ", source]]));
      this.#latest = { source, compiled: this.#compiler.compile({ mainFilePath: this.#path("main.typ") }) };
    }
    return this.#latest.compiled;
  }

  #path(name: string): string {
    return join(this.#root, SUPPLIED, name);
  }
}

/** The message is in Rust's debugging notation. */
function unescaped(text: string): string {
  return text.replace(/\\+u\{(\w+)\}/g, (_, code) => String.fromCodePoint(Number.parseInt(code, 16)));
}
