/** The line, from 1, on which a module exports this name. */
export function exportLine(source: string, name: string): number | undefined {
  const declared = String.raw`(?:async +)?(?:function\*?|const|let|class) +${name.replace(/\W/g, "\\$&")}(?![\w$])`;
  const match = new RegExp(`^(?:export +)?${name === "default" ? "default\\b" : declared}`, "m").exec(source);
  return match ? source.slice(0, match.index).split("\n").length : undefined;
}
