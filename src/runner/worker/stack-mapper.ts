import { SourceMap, type SourceMapping } from "node:module";
import { type Place, type Problem, UserError } from "../../core/errors.ts";

export const PROGRAM_NAME = "recount-program";

Error.stackTraceLimit = 50;

/** Leads from an error in a bundled program back to the user's source. */
export class StackMapper {
  readonly #text: string;
  #map?: SourceMap;

  constructor(sourceMap: string) {
    this.#text = sourceMap;
  }

  explain(error: unknown): Problem {
    if (!(error instanceof Error)) return { cause: `It threw ${JSON.stringify(String(error))}.` };
    const place = this.#places(error.stack).find(isOwnCode);
    if (error instanceof UserError) return { ...error.problems[0], place: error.problems[0].place ?? place };
    return { place, cause: error.name === "Error" ? error.message : `${error.name}: ${error.message}` };
  }

  /** Whether the nearest caller that is not the worker itself is the user's own code, rather than a package. */
  blamesOwnCode(error: Error): boolean {
    const caller = error.stack
      ?.split(/\n\s+at /)
      .find((frame, index) => index > 0 && !/\/worker\.js:|<anonymous>\)$/.test(frame));
    return this.#places(caller).some(isOwnCode);
  }

  #places(stack = ""): Place[] {
    return [...stack.matchAll(new RegExp(`${PROGRAM_NAME}:(\\d+):(\\d+)`, "g"))].flatMap(([, line, column]) => {
      this.#map ??= new SourceMap(JSON.parse(this.#text));
      const entry = this.#map.findEntry(Number(line) - 1, Number(column) - 1) as Partial<SourceMapping>;
      const { originalSource, originalLine = 0, originalColumn = 0 } = entry;
      if (!originalSource) return [];
      return { file: decodeURIComponent(originalSource), line: originalLine + 1, column: originalColumn + 1 };
    });
  }
}

function isOwnCode({ file }: Place): boolean {
  return !file.includes("node_modules/") && !file.startsWith("entry:");
}
