import { spawn } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { recount } from "./bench.ts";
import { repeat, treeMegabytes } from "./measure.ts";

/** The time from saving a page until `dev` has told the browser to reload and has served the new text. */
export async function timeProseEdit(cwd, file = "content/index.md", page = "") {
  const server = spawn(recount[0], [recount[1], "dev", "--port", "0"], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const [address] = /http:\S+/.exec(line);
    const reloads = (await fetch(`${address}.recount/events`)).body.getReader();
    let edits = 0;
    const result = await repeat(async () => {
      await setTimeout(400);
      const words = `Edit number ${++edits}.`;
      const began = performance.now();
      appendFileSync(join(cwd, file), `\n${words}\n`);
      do await reloads.read();
      while (!(await (await fetch(address + page)).text()).includes(words));
      return { seconds: (performance.now() - began) / 1000, megabytes: treeMegabytes(server.pid) };
    });
    await reloads.cancel();
    return result;
  } finally {
    server.kill();
  }
}
