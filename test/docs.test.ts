// A block after a line such as "`data/a.csv`:" is a file, and a console block is a session with its stdout.
// After "at the end of `a.yaml`:" it is added to that file, at that point of the session.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { slug } from "github-slugger";
import { describe, expect, test } from "vitest";
import { listFiles } from "../src/core/files.ts";
import { folder, recount, repository } from "./support/cli.ts";
import { has } from "./support/programs.ts";

const docs = listFiles(join(repository, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", ...docs.map((name) => `docs/${name}`)];
const read = (path) => readFileSync(join(repository, path), "utf8");
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));

describe.each(pages)("%s", (page) => {
  const text = read(page);
  const files = Object.fromEntries(
    matches(text, /(?<!at the end of\s)`([\w./-]+)`:\n\n(`{3,})\w+\n(.*?)^\2/gms).map(([path, , content]) => [
      path,
      content,
    ]),
  );
  const additions = [...text.matchAll(/at the end of\s`([\w./-]+)`:\n\n```\w+\n(.*?)^```/gms)];
  const commands = [...text.matchAll(/^\$ recount (.*)\n((?:(?!\$ |```).*\n)*)/gm)];
  const programs = Object.keys(files).flatMap(
    (name) => ({ ".R": "Rscript", ".qmd": "Rscript", ".py": "python3" })[extname(name)] ?? [],
  );

  if (commands.length > 0) {
    test.skipIf(!programs.every((program) => has(program)))("its commands print what it shows", () => {
      const cwd = folder(files);
      for (const { 1: command, 2: shown, index } of commands) {
        while (additions[0]?.index < index) {
          const [, path, addition] = additions.shift();
          appendFileSync(join(cwd, path), addition);
        }
        const { status, stdout, stderr } = recount(command.replaceAll('"', "").split(" "), { cwd });
        expect(status, stderr).toBe(shown.startsWith("Not reproduced:") ? 1 : 0);
        expect(stdout, command).toBe(shown);
      }
    });
  }

  for (const [input] of matches(text, /^```js\n(.*?)^```/gms)) {
    test("its library example prints numbers", () => {
      const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module"], { input, cwd: repository });
      expect(String(stdout), String(stderr)).toMatch(/^(\d[\d.e-]*\n)+$/);
    });
  }

  test("its links lead somewhere", () => {
    const links = matches(text.replace(/```.*?```|`.*?`/gs, ""), /\]\((?!https:)([^)#]*)#?([^)]*)\)/g);
    const dead = links.filter(([path, fragment]) => {
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(join(repository, target))) return true;
      return fragment && !matches(read(target), /^#+ (.*)/gm).some(([heading]) => slug(heading) === fragment);
    });
    expect(dead).toEqual([]);
  });
});

test.each(matches(recount(["--help"]).stdout, /^ {2}(?!help|recount)([a-z]+) /gm))(
  "%s has help with an example",
  (name) => {
    expect(recount([name, "--help"]).stdout).toMatch(new RegExp(`Examples?:\n +recount ${name}`));
  },
);
