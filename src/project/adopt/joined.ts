// Several scripts as one command.
import { pathFrom } from "../../config/path-pattern.ts";
import { shellWord } from "../../core/text.ts";
import { inQuotes, PYTHON } from "./languages.ts";
import type { Script } from "./scripts.ts";

export type SessionKind = "R" | "Python";

/** The kind of session that it could join. */
export function sessionKind({ files, from }: Script): SessionKind | undefined {
  if (!from) return undefined;
  return /\.r$/i.test(files[0]) ? "R" : /\.py$/i.test(files[0]) ? "Python" : undefined;
}

/** As an author runs them in RStudio or Spyder, where each finds what the last has left. R goes on after an error. */
export function inOneSession(scripts: Script[], kind: SessionKind): Script {
  const [{ name, folder }] = scripts;
  const files = scripts.map((script) => script.files[0]);
  const line = `${files.join(", ")}${files.length > 1 ? `, in one ${kind} session` : ""}`;
  const moves = scripts.some((script) => script.folder !== folder);
  const lines = scripts.flatMap((script) => {
    const file = inQuotes(between(script.folder, script.files[0]));
    const start = inQuotes(between(folder, script.folder));
    if (kind === "Python") {
      const enter = moves ? [`os.chdir(os.path.join(_start, ${start}))`] : [];
      return [...enter, `__file__ = ${file}; exec(compile(open(__file__).read(), __file__, "exec"))`];
    }
    return [...(moves ? [`setwd(file.path(getOption("start"), ${start}))`] : []), `source(${file}, print.eval = TRUE)`];
  });
  const opening = {
    R: [`options(error = expression()${moves ? ", start = getwd()" : ""})`],
    Python: moves ? ["import os; _start = os.getcwd()"] : [],
  }[kind];
  const code = [...opening, ...lines];
  const argv = kind === "R" ? ["Rscript", ...code.flatMap((one) => ["-e", one])] : [PYTHON, "-c", code.join("\n")];
  return { line, name, files, folder, argv };
}

/** For scripts that write to one file. Each runs whether or not the last has failed. */
export function inOneShell(scripts: Script[]): Script {
  const commands = scripts.map(({ folder, argv }) => {
    const command = argv.map(shellWord).join(" ");
    return folder === "" ? command : `(cd ${shellWord(folder)} && ${command})`;
  });
  return {
    line: scripts.map(({ line }) => line).join(", "),
    name: scripts[0].name,
    files: scripts.flatMap(({ files }) => files),
    folder: "",
    argv: ["sh", "-c", commands.join("; ")],
  };
}

function between(from: string, to: string): string {
  return pathFrom(from, to) || ".";
}
