// The --plot option of the statistics commands.
import { existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { UserError } from "../core/errors.ts";
import type { Figure, PlotLibrary } from "../core/types.ts";
import { warn } from "./output.ts";

/** To be called before the computing, which can take a while. */
export function checkPlotPath(path: string): void {
  // The extension also keeps a slip of the hand from overwriting the data.
  if (!/\.svg$/i.test(path)) throw new UserError({ cause: `The plot is SVG, but "${path}" does not end in .svg.` });
  if (existsSync(dirname(path))) return;
  throw new UserError({ cause: `The folder ${dirname(path)} does not exist.`, remedy: "Make it, or choose another." });
}

export async function writePlot(
  path: string,
  describe: (Plot: PlotLibrary) => Pick<Figure, "plot" | "alt">,
): Promise<void> {
  const { figureSvg, Plot } = await import("../report/figure/draw.ts");
  writeFileSync(path, figureSvg(describe(Plot)));
  warn(`Wrote ${path}`);
}
