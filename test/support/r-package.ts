import { execFileSync } from "node:child_process";
import { folder } from "./cli.ts";

/** Installs a package whose function k() and data set d give its major version. */
export function installRPackage(library, name, version, options = {}) {
  installRFiles(
    library,
    {
      DESCRIPTION: `Package: ${name}\nVersion: ${version}.0\nTitle: A test\nDescription: A test.\nLicense: MIT\nLazyData: true\n`,
      "data/d.csv": `x\n${version}\n`,
      NAMESPACE: "export(k)\n",
      "R/k.R": `k <- function() ${version}\n`,
    },
    options,
  );
}

export function installRFiles(library, files, options = {}) {
  const source = folder(files);
  const flags = ["--no-docs", "--no-test-load", "--no-byte-compile", `--library=${library}`];
  execFileSync("R", ["CMD", "INSTALL", ...flags, source], { stdio: "ignore", ...options });
}
