import { posix } from "node:path";
import type { SiteConfig } from "../config/site.ts";
import { bundle } from "../core/esbuild.ts";
import { distFile, projectPath, readFolder } from "../core/files.ts";
import type { Files } from "../core/folder.ts";

const FILE_TYPES = [".woff2", ".woff", ".ttf", ".otf", ".png", ".jpg", ".svg", ".webp"];

export interface Assets {
  files: Files;
  styles: string[];
}

/** The theme, and the project's own styles and scripts. */
export async function siteAssets(root: string, { styles, scripts }: SiteConfig): Promise<Assets> {
  const files: Files = new Map(readFolder(distFile("theme"), "assets/"));
  const entry = (folder: string, { file }: { file: string }) => ({
    in: `./${file}`,
    out: `${folder}/${posix.parse(file).name}`,
  });
  const entryPoints = [
    ...styles.map((style) => entry("styles", style)),
    ...scripts.map((script) => entry("scripts", script)),
  ];
  if (entryPoints.length > 0) {
    const { outputFiles } = await bundle(
      {
        absWorkingDir: root,
        entryPoints,
        outdir: ".",
        assetNames: "styles/[name]",
        loader: Object.fromEntries(FILE_TYPES.map((extension) => [extension, "file"])),
        alias: { "recount/stats": distFile("stats.js"), "recount/numeric": distFile("numeric.js") },
        format: "iife",
        target: "es2022",
        minify: true,
      },
      (file) => (file ? undefined : [...styles, ...scripts][0].place),
    );
    for (const { path, contents } of outputFiles) files.set(projectPath(root, path), contents);
  }
  return { files, styles: ["assets/theme.css", ...styles.map((style) => `${entry("styles", style).out}.css`)] };
}
