// The rows of a Markdown table whose cells are parted by bars: https://pandoc.org/MANUAL.html#extension-pipe_tables

/** Gives a function that splits a row into cells. A bar ends no cell if it is escaped, in code or in an `unbroken` span. */
export function cellSplitter(...unbroken: RegExp[]): (row: string) => string[] {
  const spans = [/\\./, /(`+).*?(?<!`)\1(?!`)/, ...unbroken, /[\s\S]/];
  const span = new RegExp(spans.map(({ source }) => source).join("|"), "g");
  return (row) => {
    const cells = [""];
    for (const text of row.trim().match(span) ?? []) {
      if (text === "|") cells.push("");
      else cells[cells.length - 1] += text.startsWith("`") ? text.replaceAll("\\|", "|") : text;
    }
    return cells.slice(cells[0] ? 0 : 1, cells.at(-1) ? undefined : -1).map((cell) => cell.trim());
  };
}
