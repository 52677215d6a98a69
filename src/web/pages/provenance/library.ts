// The source of recount/stats and recount/numeric, which ships in dist/ so that a site can show what its steps call.
import { distFile, readBytes } from "../../../core/files.ts";
import type { Results } from "../../../runner/results.ts";

export interface LibraryFile {
  /** Coloured, as HTML. */
  lines: string[];
  /** The paths of the files whose code it imports. */
  imports: string[];
}

export interface LibraryExport {
  /** Such as "recount/stats". */
  library: string;
  name: string;
  /** Such as "statistics/risk/advise.ts". */
  file: string;
  line: number;
}

export interface LibrarySources {
  files: Record<string, LibraryFile>;
  exports: LibraryExport[];
}

export const LIBRARY_SOURCES = "library.json";

/** In a step's bundle a library is a variable, and each export that the step can reach is a property of it. */
// The name is read backwards from the sign, which spares trying the pattern at every letter of the bundle.
const REQUIRED = /=(?<=([\w$]+)=)(?:__toESM\()?require\("(recount\/\w+)"\)/g;

export class LibraryCode {
  readonly #results: Results;
  readonly #calls = new Map<string, LibraryExport[]>();
  #sources: LibrarySources | undefined;

  constructor(results: Results) {
    this.#results = results;
  }

  /** The exports that a step's code uses. */
  usedBy(id: string): LibraryExport[] {
    const code = this.#results.steps.get(id)?.program?.code ?? "";
    if (!this.#calls.has(code)) {
      const used = [...code.matchAll(REQUIRED)].flatMap(([, variable, library]) => {
        const properties = code.matchAll(
          new RegExp(String.raw`(?<![\w$])${variable.replaceAll("$", "\\$")}\.(\w+)`, "g"),
        );
        const names = new Set([...properties].map(([, name]) => name));
        return this.#read().exports.filter((each) => each.library === library && names.has(each.name));
      });
      this.#calls.set(code, [...new Set(used)]);
    }
    return this.#calls.get(code) as LibraryExport[];
  }

  /** The files that any step uses, and all that those import. */
  usedFiles(): [path: string, file: LibraryFile][] {
    const paths = new Set([...this.#results.steps.keys()].flatMap((id) => this.usedBy(id).map(({ file }) => file)));
    // A set's loop also reaches what is added during it.
    for (const path of paths) for (const imported of this.#read().files[path].imports) paths.add(imported);
    return [...paths].map((path) => [path, this.#read().files[path]]);
  }

  #read(): LibrarySources {
    this.#sources ??= JSON.parse(String(readBytes(distFile(LIBRARY_SOURCES)))) as LibrarySources;
    return this.#sources;
  }
}
