// The --plot option of the statistics commands.
import { checkOutput, writeOutput } from "../core/output-file.ts";
import { refuseToReplace, sealText } from "../core/own-files.ts";
import type { Figure, PlotLibrary } from "../core/types.ts";
import { warn } from "./output.ts";

/** To be called before the computing, which can take a while. */
export function checkPlotPath(path: string): void {
  checkOutput(path, "svg");
  refuseToReplace(path);
}

export async function writePlot(
  path: string,
  describe: (Plot: PlotLibrary) => Pick<Figure, "plot" | "alt">,
): Promise<void> {
  const { drawSvg, Plot } = await import("../displays/figure/draw.ts");
  writeOutput(path, "svg", sealText(`${drawSvg(describe(Plot))}<!-- `, " -->\n"));
  warn(`Wrote ${path}`);
}
