/** The line, from 1, on which a module exports this name. */
export function exportLine(source: string, name: string): number | undefined {
  const declared = String.raw`(?:async\s+)?(?:function\*?|const|let|class)\s+${name.replace(/\W/g, "\\$&")}(?![\w$])`;
  const pattern = new RegExp(String.raw`^(?:export\s+)?${name === "default" ? "default\\b" : declared}`);
  const index = source.split("\n").findIndex((line) => pattern.test(line));
  return index < 0 ? undefined : index + 1;
}
