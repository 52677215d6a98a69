// A cluster whose scheduler is the test: an element is pending until the test starts it or gives it a state.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { folder, meetingPlace, repository, writeFiles } from "./cli.ts";
import { eventually, project } from "./project.ts";

/** `files` steer slurm-mock.sh: `room` is MaxSubmitJobs, and `sbatch-times-out` and its like hold for one call. */
export function mockSlurm(files = {}) {
  const home = folder({ room: "1000", calls: "", "queue/.keep": "", ...files });
  for (const name of ["sbatch", "squeue", "scancel", "scontrol"])
    symlinkSync(join(repository, "test/support/slurm-mock.sh"), join(home, name));
  const env = { ...process.env, MOCK: home, PATH: `${home}:${process.env.PATH}` };
  const read = (path) => readFileSync(join(home, path), "utf8");
  const inState = (state) =>
    readdirSync(join(home, "queue")).filter((id) => /^\d/.test(id) && read(`queue/${id}`).includes(`|${state}|`));
  const set = (id, state, reason = "None") => {
    writeFiles(home, { changed: read(`queue/${id}`).split("|").toSpliced(2, 2, state, reason).join("|") });
    renameSync(join(home, "changed"), join(home, "queue", id));
  };
  return {
    env,
    inState,
    set,
    write: (changes) => writeFiles(home, changes),
    calls: (program) =>
      read("calls")
        .split("\n")
        .filter((line) => line.startsWith(program)),
    async nextPending() {
      await eventually(() => inState("PENDING")).not.toEqual([]);
      return inState("PENDING")[0];
    },
    /** Gives a function that kills the element, and leaves it in the state given. */
    start(id, variables = {}) {
      const [array, index] = id.split("_");
      set(id, "RUNNING");
      const child = spawn("bash", [join(home, `script-${array}`)], {
        env: { ...env, SLURM_ARRAY_JOB_ID: array, SLURM_ARRAY_TASK_ID: index, ...variables },
        stdio: "ignore",
      });
      onTestFinished(() => void child.kill());
      return async (state) => {
        child.kill();
        await once(child, "exit");
        set(id, state);
      };
    },
  };
}

/** Each of its two tasks writes a line when it starts, and then waits for `go`. */
export function gated(more = "") {
  const meeting = meetingPlace();
  writeFiles(meeting, { starts: "" });
  const paper = project({
    "pipeline/pipeline.yaml": `experiments: { a: { command: [sh, a.sh, "{k}"], matrix: { k: [1, 2] }, stdout: "{k}.txt", ${more} } }`,
    "pipeline/a.sh": `echo $1 >> ${meeting}/starts; until [ -e ${meeting}/go ]; do sleep 0.1; done; echo $1`,
  });
  const starts = () => readFileSync(join(meeting, "starts"), "utf8").split("\n").filter(Boolean).sort();
  return { paper, starts, go: () => writeFiles(meeting, { go: "" }) };
}
