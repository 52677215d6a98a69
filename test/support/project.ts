import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { readFolder } from "../../src/core/files.ts";
import { cli, folder, recount, writeFiles } from "./cli.ts";

/** A temporary project with these files, and the commands that a user would run in it. */
export function project(files) {
  return commandsIn(folder({ "pipeline/pipeline.yaml": "", "content/index.md": "# Paper\n", ...files }));
}

export function commandsIn(root) {
  const call = (args, options = {}) => recount(args.split(" "), { cwd: root, ...options });
  const read = (path) => readFileSync(join(root, path), "utf8");
  const succeed = (args, options = {}) => {
    const result = call(args, options);
    expect(result.status, result.stderr).toBe(0);
    return result.stdout;
  };
  return {
    root,
    call,
    read,
    succeed,
    write: (changes) => writeFiles(root, changes),
    edit(path, from, to) {
      expect(read(path)).toContain(from);
      writeFiles(root, { [path]: read(path).replace(from, () => to) });
    },
    fail(args, options = {}) {
      const result = call(args, options);
      expect(result.status, result.stderr).toBe(1);
      return result.stderr;
    },
    /** Runs, and gives the reason for each task that was computed. */
    computed: (args = "") =>
      Object.fromEntries(
        JSON.parse(succeed(`run --json ${args}`.trim()))
          .filter(({ status }) => status === "computed")
          .map(({ name, reason }) => [name, reason]),
      ),
    show: (name, options = {}) => JSON.parse(succeed(`show ${name}`, options)),
    site: () => new Map(readFolder(join(root, "site/dist")).map(([path, bytes]) => [path, bytes.toString("latin1")])),
    start(args, options = {}) {
      const child = spawn(process.execPath, [cli, ...args.split(" ")], { cwd: root, ...options });
      onTestFinished(() => void child.kill("SIGKILL"));
      let output = "";
      for (const stream of [child.stdout, child.stderr]) {
        stream.on("data", (chunk) => {
          output += chunk;
        });
      }
      return { child, output: () => output, ended: once(child, "exit").then(([code]) => code) };
    },
  };
}

export function eventually(probe) {
  return expect.poll(probe, { timeout: 60_000, interval: 20 });
}
