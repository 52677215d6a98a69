// The commands with which LaTeX's authors space and number a manuscript's lines.

/** What a page asks of the manuscript's lines. */
export interface LineOptions {
  linestretch?: number;
  lineNumbers?: boolean;
}

const LINES =
  /\\(?:usepackage(?:\[(?<option>[^\]]*)\])?\{(?:lineno|setspace)\}|(?<numbers>linenumbers)\b|(?<spacing>double|onehalf)spacing\b|(?:setstretch|linespread)\{(?<stretch>[\d.]+)\})/g;

/** By the packages lineno and setspace. */
export function linesAskedIn(tex: string): LineOptions {
  const asked: LineOptions = {};
  for (const { groups: { option = "", numbers, spacing = option, stretch } = {} } of tex.matchAll(LINES)) {
    if (numbers) asked.lineNumbers = true;
    if (stretch || /^(double|onehalf)/.test(spacing))
      asked.linestretch = Number(stretch) || (spacing.startsWith("double") ? 2 : 1.5);
  }
  return asked;
}

export function withoutLineCommands(tex: string): string {
  return tex.replace(LINES, "");
}
