// Each idiom runs by hand and under recount, which is told nothing of its inputs. strace says what it touched by hand.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { readFolder } from "../../src/core/files.ts";
import { BOTH_WAYS, folder, writeFiles } from "../support/cli.ts";
import { has } from "../support/programs.ts";
import { project } from "../support/project.ts";
import { PYTHON, R, SHELL } from "./idioms.ts";

const LANGUAGES = [
  ["R", R, ["Rscript", "job.R"]],
  ["Python", PYTHON, ["python3", "-B", "job.py"]],
  ["shell", SHELL, ["sh", "job.sh"]],
];
const hasPrograms = has("strace") && has("Rscript", "-e", "library(callr); library(fs); library(readr)");

class Idiom {
  constructor(name, [code, setting], command, root) {
    Object.assign(this, setting, { name: name.replace(/\W+/g, "-").replace(/^[-_]+/, ""), command });
    this.here = join(root, this.name);
    this.away = folder();
    this.write({ ...setting.files, [command.at(-1)]: code }, setting.links);
    for (const [path, time] of Object.entries(setting.times ?? {})) utimesSync(join(this.here, path), time, time);
  }

  write(files = {}, links = {}) {
    const filled = (text) => text.replaceAll("HERE", this.here).replaceAll("AWAY", this.away);
    for (const [path, text] of Object.entries(files))
      writeFiles("/", { [resolve(this.here, filled(path))]: filled(text) });
    for (const [path, target] of Object.entries(links)) {
      rmSync(join(this.here, path), { force: true });
      symlinkSync(target, join(this.here, path));
    }
  }

  /** It runs where it lies, and is then put back as it was. */
  byHand(...before) {
    const saved = folder();
    const copy = (from, to) => cpSync(from, to, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
    copy(this.here, saved);
    const [program, ...args] = [...before, ...this.command];
    try {
      return String(execFileSync(program, args, { cwd: this.here, stdio: "pipe" }));
    } catch {
      return "failed";
    } finally {
      rmSync(this.here, { recursive: true });
      copy(saved, this.here);
    }
  }

  /** A file to write for each that it read or missed, and one in each folder that it listed. */
  touched() {
    const log = join(folder(), "log");
    this.byHand("strace", "--seccomp-bpf", "-fy", "-e", "trace=%file,getdents64", "-o", log);
    const paths = readFileSync(log, "utf8")
      .split("\n")
      .flatMap((line) => {
        const listed = /getdents64\(\d+<([^>]+)>/.exec(line)?.[1];
        const [, start = this.here, path] = /\((?:\w+<([^>]+)>, )?"([^"]+)"/.exec(line) ?? [];
        return listed
          ? join(listed, "new.csv")
          : path && !/O_WRONLY|O_RDWR|unlink/.test(line)
            ? resolve(start, path)
            : [];
      });
    const isOurs = (path) => [this.here, this.away].some((start) => /^[^.]|^\.\w/.test(relative(start, path)));
    const canBeWritten = (path) => (existsSync(path) ? statSync(path).isFile() : existsSync(dirname(path)));
    // What it writes itself is withheld on purpose, and nobody has the file that R seeks for an architecture named "".
    const isInput = (path) => !/job\.|new\.db|\.Renviron\.$/.test(path);
    return [...new Set(paths)].filter((path) => isOurs(path) && canBeWritten(path) && isInput(path));
  }
}

const CASES = LANGUAGES.flatMap(([language, ...rest]) => BOTH_WAYS.map((way) => [language, ...way, ...rest]));

test.skipIf(!hasPrograms).each(CASES)(
  "%s gives what it gives by hand, %s a namespace",
  { timeout: 300_000 },
  (_, way, options, table, command) => {
    const paper = project({});
    const idioms = Object.entries(table).map(([name, idiom]) => new Idiom(name, idiom, command, paper.root));
    const step = ({ name }) => [name, { folder: name, command, inputs: [], stdout: `../out/${name}.txt` }];
    const experiments = Object.fromEntries(idioms.map(step));
    paper.write({
      "pipeline/pipeline.yaml": stringify({ folder: "..", experiments }, { aliasDuplicateObjects: false }),
    });
    const each = (take) => Object.fromEntries(idioms.map((idiom) => [idiom.name, take(idiom)]));
    const originals = () => each(({ here, away }) => [readFolder(here), readFolder(away)].join());
    function answers() {
      const before = originals();
      paper.succeed("checkout", options);
      expect(originals()).toEqual(before);
      return each(({ name }) => paper.read(`out/${name}.txt`));
    }
    const stale = () => paper.succeed("status", options).match(/(?<=^stale +)\S+/gm) ?? [];

    const first = each((idiom) => idiom.byHand());
    expect(answers()).toEqual(first);
    expect(stale()).toEqual([]);

    // Whatever it touched is altered, one path of each idiom at a time. It must go stale, unless its answer stands.
    // What is recorded does not depend on the namespace, so once is enough.
    const touched = each((idiom) => (way === "with" ? idiom.touched() : []));
    expect(Object.values(touched).flat().length > idioms.length).toBe(way === "with");
    for (let turn = 0; idioms.some(({ name }) => touched[name][turn]); turn++) {
      const altered = idioms.filter(({ name }) => touched[name][turn]);
      const undo = altered.map(({ name }) => alter(touched[name][turn]));
      const noticed = stale();
      for (const idiom of altered.filter(({ name }) => !noticed.includes(name))) {
        expect(idiom.byHand(), `${idiom.name}: ${touched[idiom.name][turn]}`).toBe(first[idiom.name]);
      }
      for (const restore of undo) restore();
    }
    expect(stale()).toEqual([]);

    for (const idiom of idioms) idiom.write(idiom.edit, idiom.relinks);
    const second = each((idiom) => idiom.byHand());
    expect(Object.keys(first).filter((name) => first[name] === second[name] || second[name] === "failed")).toEqual([]);
    expect(answers()).toEqual(second);
  },
);

function alter(path) {
  const [bytes, stats] = existsSync(path) ? [readFileSync(path), statSync(path)] : [];
  writeFileSync(path, `${bytes ?? ""}\n4\n`);
  return () => {
    if (!bytes) return rmSync(path);
    writeFileSync(path, bytes);
    utimesSync(path, stats.atime, stats.mtime);
  };
}
