// One conversion writes every .tex file, with marks around those that are then cut out of the main one.
import { type Element, element } from "../../formats/pandoc/ast.ts";

/** Noncharacters, which no text holds. */
const [OPEN, CLOSE] = ["\ufdd0", "\ufdd1"];
const MARKED = new RegExp(`${OPEN}([^\\n]+)\\n([^${OPEN}]*?)${CLOSE}\\n*`);

export function inFile(path: string, blocks: Element[]): Element[] {
  return [element("RawBlock", ["latex", OPEN + path]), ...blocks, element("RawBlock", ["latex", CLOSE])];
}

export function cutFiles(latex: string, mainPath: string): Map<string, string> {
  const files = new Map<string, string>();
  let main = latex;
  const cut = (_: string, path: string, content: string): string => {
    files.set(path, `${content.trim()}\n`);
    return "";
  };
  // The innermost go first.
  while (MARKED.test(main)) main = main.replace(new RegExp(MARKED, "g"), cut);
  return files.set(mainPath, main);
}
