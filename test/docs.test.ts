// A block after a line such as "`data/a.csv`:" is a file, and a console block is a session with its stdout.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { slug } from "github-slugger";
import { describe, expect, test } from "vitest";
import { listFiles } from "../src/core/files.ts";
import { folder, recount, repository } from "./support/cli.ts";

const docs = listFiles(join(repository, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", ...docs.map((name) => `docs/${name}`)];
const read = (path) => readFileSync(join(repository, path), "utf8");
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1));

describe.each(pages)("%s", (page) => {
  const text = read(page);
  const files = Object.fromEntries(matches(text, /`([\w./-]+)`:\n\n```\w+\n(.*?)^```/gms));
  const commands = matches(text, /^\$ recount (.*)\n((?:(?!\$ |```).*\n)*)/gm);
  const isMissing = ([program]) => spawnSync(program, ["--version"]).status !== 0;

  if (commands.length > 0) {
    test.skipIf(matches(text, /command: \[(\w+)/g).some(isMissing))("its commands print what it shows", () => {
      const cwd = folder(files);
      for (const [command, shown] of commands) {
        const { status, stdout, stderr } = recount(command.replaceAll('"', "").split(" "), { cwd });
        expect(status, stderr).toBe(0);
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
