// The libraries' source, coloured here once rather than in every project's build.
import { posix } from "node:path";
import { readFolder } from "../core/files.ts";
import { highlight } from "../document/renderers/highlight.ts";
import { exportLine } from "../web/pages/provenance/definition.ts";
import type { LibraryExport, LibrarySources } from "../web/pages/provenance/library.ts";

const LIBRARIES = { "recount/stats": "statistics/index.ts", "recount/numeric": "statistics/numeric/index.ts" };
const FROM_FILE = /^(import|export) (?!type )(?:\*|\{([^}]*)\}) from "(\.[^"]+)"/gm;

export function librarySources(): string {
  const texts = new Map(
    [...readFolder("src/statistics", "statistics/"), ...readFolder("src/axes", "axes/")]
      .filter(([path]) => !path.startsWith("statistics/input/"))
      .map(([path, bytes]) => [path, String(bytes)]),
  );
  const statementsIn = (path: string) =>
    [...(texts.get(path) ?? "").matchAll(FROM_FILE)].map(([, keyword, names, from]) => ({
      isExport: keyword === "export",
      names: names?.split(",").map((name) => name.trim()),
      file: posix.join(posix.dirname(path), from),
    }));

  /** What an index passes on from other files. */
  function exportsOf(index: string): Omit<LibraryExport, "library">[] {
    return statementsIn(index)
      .filter(({ isExport }) => isExport)
      .flatMap(({ names, file }) => {
        if (!names) return exportsOf(file);
        return names
          .filter((name) => name && !name.startsWith("type "))
          .map((name) => ({ name, file, line: exportLine(texts.get(file) ?? "", name) ?? 1 }));
      });
  }

  const files = [...texts].map(([path, text]) => [
    path,
    { lines: highlight(text.trimEnd(), "ts"), imports: statementsIn(path).map(({ file }) => file) },
  ]);
  const sources: LibrarySources = {
    files: Object.fromEntries(files),
    exports: Object.entries(LIBRARIES).flatMap(([library, index]) =>
      exportsOf(index).map((found) => ({ library, ...found })),
    ),
  };
  return JSON.stringify(sources);
}
