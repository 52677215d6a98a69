import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";

const MOST_RUNS = 9;
const SECONDS_PER_CASE = 6;

/** The median of repeated runs, and the highest memory. `once` gives { seconds, megabytes }. */
export async function repeat(once) {
  const runs = [];
  const deadline = performance.now() + 1000 * SECONDS_PER_CASE;
  do runs.push(await once());
  while (runs.length < MOST_RUNS && performance.now() < deadline);
  const times = runs.map(({ seconds }) => seconds).sort((a, b) => a - b);
  return { seconds: times[(times.length - 1) >> 1], megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)) };
}

/** Times a whole process. `before` prepares each run, and `status` is the exit code that it must give. */
export function timeProcess([program, ...args], { cwd, before, status = 0 } = {}) {
  let runs = 0;
  return repeat(async () => {
    before?.();
    const began = performance.now();
    const child = spawn(program, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
    const errors = child.stderr.toArray();
    let megabytes = 0;
    const sample = () => {
      megabytes = Math.max(megabytes, treeMegabytes(child.pid));
    };
    // Sampling takes time from a process that uses every core, so only the first run pays for it.
    const sampler = runs++ === 0 ? setInterval(sample, 15) : undefined;
    const [code] = await once(child, "exit").finally(() => clearInterval(sampler));
    const seconds = (performance.now() - began) / 1000;
    if (code !== status) throw new Error(`${program} ${args.join(" ")} failed:\n${(await errors).join("")}`);
    return { seconds, megabytes };
  });
}

/** The resident memory of a process and all below it. It is 0 where there is no /proc. */
export function treeMegabytes(pid) {
  try {
    const own = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, "utf8").match(/\d+/g) ?? [],
    );
    return children.reduce((total, child) => total + treeMegabytes(child), own);
  } catch {
    return 0;
  }
}
