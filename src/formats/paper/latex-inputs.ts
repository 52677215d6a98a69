// A LaTeX paper with the files that it inputs put in their places.
import { posix } from "node:path";
import { UserError } from "../../core/errors.ts";

interface FileLine {
  file: string;
  line: number;
}

export interface WholeSource {
  text: string;
  /** Where each of its lines came from. */
  origins: FileLine[];
}

/** The last four are how papers input the body of a table, which LaTeX's own command cannot. */
const INPUT =
  /\\(?:(?:sub)?import\*?\{(?<folder>[^{}]*)\}|input|include|subfile|InputIfFileExists|(?:expandable|primitive|est|@@)input)(?:\s*\{\s*"?(?<braced>[^{}#"]+)"?\s*\}| +"?(?<bare>[\w./-]+)"?)/g;
const PATH_MACRO = /\\(?:(?:re)?newcommand\*?\s*\{?|def\s*)(\\[A-Za-z]+)\}?\s*\{"?([^{}#"]*)"?\}/g;

/** `read` gives a file's text, or undefined if there is none. */
export function withInputs(main: string, read: (file: string) => string | undefined): WholeSource {
  const lines: string[] = [];
  const origins: FileLine[] = [];
  const macros = new Map<string, string>();
  let [isTypeset, isHidden] = [false, false];

  function add(file: string, text: string, parents: string[]): void {
    text
      .replace(/\n$/, "")
      .split("\n")
      .forEach((line, at) => {
        const place = { file, line: at + 1 };
        const push = (part: string): void => {
          lines.push(part);
          origins.push(place);
        };
        const code = line.replace(/(?<!\\)%.*/, "");
        if (/\\begin\{document\}/.test(code) || (isHidden && /\\fi\b|\\end\{comment\}/.test(code)))
          [isTypeset, isHidden] = [true, false];
        else if (isTypeset && /^\s*\\(?:iffalse\b|begin\{comment\}|end\{document\})/.test(code))
          [isTypeset, isHidden] = [false, true];
        for (const [, name, path] of code.matchAll(PATH_MACRO)) macros.set(name, path);
        let done = 0;
        for (const { 0: command, index, groups = {} } of code.matchAll(INPUT)) {
          const name = posix
            .join(groups.folder ?? "", (groups.braced ?? groups.bare).trim())
            .replace(/\\[A-Za-z]+ ?/g, (macro) => macros.get(macro.trim()) ?? macro);
          const paths = [main, file].flatMap((from) =>
            [`${name}.tex`, name].map((path) =>
              posix.isAbsolute(path) ? path : posix.join(posix.dirname(from), path),
            ),
          );
          const found = paths.find((path) => read(path) !== undefined);
          // A preamble also inputs files that come with TeX, and a hidden passage may input one that is long gone.
          if (!found && (!isTypeset || command.includes("IfFileExists"))) continue;
          if (!found) {
            const remedy = "Put the file in its place, or check the PDF instead.";
            throw new UserError({ place, cause: `The paper inputs ${name}, which does not exist.`, remedy });
          }
          if (parents.includes(found)) throw new UserError({ place, cause: `${found} inputs itself.` });
          push(`${line.slice(done, index)}%`);
          add(found, read(found) as string, [...parents, found]);
          done = index + command.length;
        }
        if (done === 0 || line.slice(done).trim()) push(line.slice(done));
      });
  }

  add(main, read(main) as string, [main]);
  return { text: lines.join("\n"), origins };
}
