import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { which } from "zx/core";
import { UserError } from "../core/errors.ts";
import { exec } from "../core/exec.ts";
import { withScratch, writeFiles } from "../core/folder.ts";
import { PRINT_PATH, printDocument } from "../report/print.ts";
import type { Site } from "../report/site.ts";

const BROWSERS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

export function findBrowser(named: string | undefined = process.env.CHROME_PATH): string {
  for (const name of named ? [named] : BROWSERS) {
    const path = which.sync(name, { nothrow: true });
    if (path) return path;
  }
  throw new UserError({
    cause: named ? `There is no browser at ${named}.` : "Making a PDF needs Chromium or Chrome, and neither was found.",
    remedy: "Install one (on Debian: apt install chromium), or give its path with --browser or CHROME_PATH.",
  });
}

export function printToPdf({ files, frame }: Site, browser: string): Promise<Buffer> {
  return withScratch(async (scratch) => {
    writeFiles(join(scratch, "site"), new Map([...files, [PRINT_PATH, printDocument(frame)]]));
    const pdf = join(scratch, "report.pdf");
    const flags = [
      "--headless",
      "--disable-gpu",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--no-pdf-header-footer",
      "--generate-pdf-document-outline",
      // Chromium refuses to start as root with its sandbox on.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      `--user-data-dir=${join(scratch, "profile")}`,
      `--print-to-pdf=${pdf}`,
    ];
    const { stderr } = await exec([browser, ...flags, pathToFileURL(join(scratch, "site", PRINT_PATH)).href], {
      timeout: "5m",
    });
    if (existsSync(pdf)) return readFileSync(pdf);
    const remedy = "A Snap or Flatpak browser cannot see the temporary folder: set TMPDIR to one in your home.";
    throw new UserError({ cause: `${browser} made no PDF. ${stderr.trim().split("\n").at(-1)}`, remedy });
  });
}
