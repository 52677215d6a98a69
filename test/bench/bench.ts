import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { writeFiles } from "../../src/core/folder.ts";
import { timeProcess } from "./measure.ts";

export const recount = [process.execPath, resolve("dist/cli.js")];

/** What every group of cases works with. */
export class Bench {
  #scratch;
  #timesPeers;
  #timed = new Map();

  constructor(scratch, timesPeers) {
    this.#scratch = scratch;
    this.#timesPeers = timesPeers;
  }

  folder(files = {}) {
    const root = mkdtempSync(join(this.#scratch, "case-"));
    writeFiles(root, new Map(Object.entries(files)));
    return root;
  }

  /** Times a recount command. With `cold`, each run starts with no cache and no site. */
  command(line, { cold, ...options } = {}) {
    const before = cold ? () => remove(options.cwd, ".recount", "site/dist") : options.before;
    return timeProcess([...recount, ...line.split(" ")], { ...options, before });
  }

  /** The path of a script in peers/, if peers are timed and the probe, a command, succeeds. */
  baseline(script, ...probe) {
    const isInstalled = this.#timesPeers && spawnSync(probe[0], probe.slice(1)).status === 0;
    return isInstalled ? resolve("test/bench/peers", script) : undefined;
  }

  /** Times a peer's command once, however many cases stand beside it. */
  async peer(name, argv, options = {}) {
    const key = JSON.stringify([name, argv]);
    if (!this.#timed.has(key)) this.#timed.set(key, { name, ...(await timeProcess(argv, options)) });
    return this.#timed.get(key);
  }

  /** Prints a row. `target` is the least that the other's time over ours should be. */
  row(name, { seconds, megabytes }, other, target) {
    const ratio = other && other.seconds / seconds;
    const verdict = other && target && `${relation(target)}: ${ratio >= target ? "met" : "MISSED"}`;
    const beside = other && `${other.name}, ${duration(other.seconds)}`;
    printRow([
      name,
      duration(seconds),
      megabytes > 0 && `${megabytes.toFixed(0)} MB`,
      beside,
      ratio && relation(ratio),
      verdict,
    ]);
  }
}

export function printRow(cells) {
  process.stdout.write(`| ${cells.map((cell) => cell || "").join(" | ")} |\n`);
}

export function remove(root, ...paths) {
  for (const path of paths) rmSync(join(root, path), { recursive: true, force: true });
}

function relation(ratio) {
  const rounded = (value) => Number(value.toPrecision(3));
  return ratio >= 1 ? `${rounded(ratio)}× faster` : `${rounded(1 / ratio)}× as long`;
}

function duration(seconds) {
  const [value, unit] = seconds >= 1 ? [seconds, "s"] : seconds >= 1e-3 ? [seconds * 1e3, "ms"] : [seconds * 1e6, "µs"];
  return `${Number(value.toPrecision(3))} ${unit}`;
}
