/** Results go to stdout. */
export function print(text: string): void {
  process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
}

/** Progress and messages go to stderr. */
export function warn(text: string): void {
  process.stderr.write(`${text}\n`);
}

/** Aligns rows in columns. `right` lists the columns that are aligned to the right. */
export function textTable(rows: string[][], { right = [] }: { right?: number[] } = {}): string {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
    });
  }
  const pad = (cell: string, column: number): string =>
    right.includes(column) ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  return rows.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}
