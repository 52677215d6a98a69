// Typst brings its own fonts for text, formulas and code. The system's serve only for what all of ours lack.
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Place, Problem } from "../core/errors.ts";
import { listFiles } from "../core/files.ts";
import { describeCharacter } from "./text.ts";

const FONT_FOLDER = "site/fonts";
export const FIGURE_FONT = "Source Sans 3";

const WEIGHTS = ["400Regular", "400Regular_Italic", "600SemiBold", "700Bold"];

/** The files of the font that figures are drawn in, and the project's own. */
export function fontPaths(root: string): string[] {
  const { resolve } = createRequire(import.meta.url);
  const ours = WEIGHTS.map((weight) => resolve(`@expo-google-fonts/source-sans-3/${weight}/SourceSans3_${weight}.ttf`));
  return [...ours, ...ownFonts(root)];
}

export function ownFonts(root: string): string[] {
  const names = listFiles(join(root, FONT_FOLDER)).filter((name) => /\.[ot]t[fc]$/i.test(name));
  return names.map((name) => join(root, FONT_FOLDER, name));
}

export function missingCharacter(character: string, place: Place | undefined): Problem {
  return {
    place,
    cause: `No font has the character ${describeCharacter(character)}.`,
    remedy: `Put a font that has it in ${FONT_FOLDER}/, or install one, such as Noto (on Debian: fonts-noto, fonts-noto-cjk).`,
  };
}
