// These run on a real Slurm of one node, on loopback. Starting it needs root, and Debian's slurmctld, slurmd and munge.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { repository } from "../support/cli.ts";
import { has } from "../support/programs.ts";
import { eventually, project } from "../support/project.ts";
import { gated } from "../support/slurm-mock.ts";

const slurm = (program, ...args) => String(execFileSync(program, args)).trim();
const queue = (...args) => slurm("squeue", "--noheader", ...args);

describe.skipIf(!has("slurmd", "-V") || process.getuid?.() !== 0)("on Slurm", () => {
  let node;
  let home;
  beforeAll(async () => {
    home = mkdtempSync(join(tmpdir(), "slurm-"));
    process.env.SLURM_CONF = join(home, "slurm.conf");
    node = spawn("bash", [join(repository, "test/support/slurm-node.sh"), home], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [first] = await Promise.race([once(node.stdout, "data"), once(node, "exit")]);
    expect(String(first)).toContain("ready");
  });
  afterAll(async () => {
    node.kill();
    await once(node, "close");
    rmSync(home, { recursive: true, force: true });
  });

  test("our site is byte for byte that of a local build", () => {
    const [local, remote] = [project({}), project({})];
    for (const { root } of [local, remote]) {
      const filter = (path) => !path.endsWith("site/dist");
      for (const name of ["pipeline", "content", "site"])
        cpSync(join(repository, name), join(root, name), { recursive: true, filter });
      symlinkSync(join(repository, "node_modules"), join(root, "node_modules"));
    }
    local.succeed("build");
    expect(remote.call("build --on slurm").stderr).toMatch(/Slurm's job \d+ has.*Built/s);
    expect(remote.site()).toEqual(local.site());
    expect(readdirSync(join(remote.root, ".recount/slurm"))).toEqual([]);
  }, 900_000);

  test("steps that depend on each other run, with more tasks than an array may have", () => {
    const paper = project({
      "pipeline/pipeline.yaml": `experiments:
  parts: { command: [echo, "{k}"], matrix: { k: [${[...Array(50).keys()]}] }, inputs: [], stdout: "parts/{k}" }
  total: { run: a.ts, inputs: [parts/] }
  broken: { command: [sh, -c, "echo no data >&2; exit 3"] }`,
      "pipeline/a.ts":
        "export default ({ inputs }) => Object.values(inputs).reduce((sum, file) => sum + Number(file.text()), 0);",
    });
    expect(paper.fail("run --on slurm")).toMatch(/51 computed, 1 failed.*exited with code 3.\n +\| no data/s);
    expect(paper.succeed("log broken")).toBe("no data\n");
    expect(paper.call("show total")).toMatchObject({ stdout: "1225\n", stderr: "Tasks: 51 cached.\n" });
  });

  test("pages with code run there too", () => {
    const paper = project({
      "content/a.qmd": 'It is `r scan("../n.txt", quiet = TRUE)`.',
      "content/b.qmd": "```{r}\n#| cache: true\nplot(1)\n```",
      "n.txt": "7",
    });
    expect(paper.call("build --on slurm").stderr).toContain("2 computed");
    expect(paper.read("site/dist/a.html")).toContain(">7</a>");
    expect(paper.read("site/dist/b.html")).toContain(".svg");
    expect(paper.computed()).toEqual({});
  });

  test("a step's cpus, memory and timeout are its requests, and Ctrl-C cancels its jobs", async () => {
    const { paper, starts } = gated("cpus: 2, memory: 300, timeout: 600");
    const { child, ended } = paper.start("run --on slurm");
    await eventually(starts).toEqual(["1", "2"]);
    expect(queue("--format=%C %m %l").split("\n")).toEqual(Array(2).fill("2 300M 11:00"));
    child.kill("SIGINT");
    expect(await ended).toBe(130);
    await eventually(queue).toBe("");
  });

  test.each(["while they run", "after they end"])(
    "a killed run's jobs are taken up %s, and not run again",
    async (when) => {
      const { paper, starts, go } = gated();
      const first = paper.start("run --on slurm");
      await eventually(starts).toEqual(["1", "2"]);
      first.child.kill("SIGKILL");
      await first.ended;
      if (when === "after they end") {
        go();
        await eventually(queue).toBe("");
      }
      const second = paper.start("run --on slurm");
      await eventually(second.output).toContain("Taking up");
      go();
      expect(await second.ended).toBe(0);
      expect(starts()).toEqual(["1", "2"]);
      expect(paper.computed()).toEqual({});
    },
  );

  test("a killed run's jobs are cancelled when they are no longer wanted", async () => {
    const { paper, starts } = gated();
    const { child, ended } = paper.start("run --on slurm");
    await eventually(starts).toEqual(["1", "2"]);
    child.kill("SIGKILL");
    await ended;
    paper.write({ "pipeline/a.sh": "echo $1" });
    paper.succeed("run --on slurm");
    await eventually(queue).toBe("");
    expect(existsSync(join(paper.root, ".recount/slurm")) && readdirSync(join(paper.root, ".recount/slurm"))).toEqual(
      [],
    );
  });

  test("a job that is cancelled, or that runs out of time, fails its task with Slurm's reason", async () => {
    const { paper, starts } = gated();
    const { ended, output } = paper.start("run --on slurm");
    await eventually(starts).toEqual(["1", "2"]);
    const [one, other] = queue("--format=%i").split("\n");
    slurm("scancel", one);
    slurm("scontrol", "update", `JobId=${other}`, "EndTime=now+1");
    expect(await ended).toBe(1);
    expect(output()).toContain("ended as CANCELLED");
    expect(output()).toContain("ended as TIMEOUT");
  }, 240_000);

  test.each([
    ["PREEMPTED", () => slurm("sbatch", "--partition=urgent", "--exclusive", "--output=/dev/null", "--wrap=true")],
    [
      "NODE_FAIL",
      () =>
        ["DOWN", "IDLE"].map((state) =>
          slurm("scontrol", "update", "NodeName=localhost", `State=${state}`, "Reason=test"),
        ),
    ],
  ])("tasks that end as %s half way run again", async (state, interrupt) => {
    const { paper, starts, go } = gated();
    const { ended, output } = paper.start("run --on slurm");
    await eventually(starts).toEqual(["1", "2"]);
    interrupt();
    await eventually(starts).toEqual(["1", "1", "2", "2"]);
    go();
    expect(await ended).toBe(0);
    expect(output()).toContain(`ended as ${state}`);
  });

  test("a job says why it waits, and sees its cores when it runs", async () => {
    const paper = project({
      "pipeline/pipeline.yaml": "experiments: { a: { command: [printenv, SLURM_CPUS_PER_TASK], cpus: 3 } }",
    });
    slurm("scontrol", "update", "PartitionName=main", "State=DOWN");
    const { ended, output } = paper.start("run --on slurm");
    await eventually(output).toContain("is waiting (PartitionDown)");
    slurm("scontrol", "update", "PartitionName=main", "State=UP");
    expect(await ended).toBe(0);
    expect(paper.show("a")).toBe(3);
  });

  test.each([
    ["memory: 999999", {}, /Slurm refused: .*Memory specification/s],
    ["", { SBATCH_PARTITION: "nowhere" }, /Slurm refused: .*invalid partition/s],
    ["timeout: 3600", { SBATCH_PARTITION: "short" }, /can never start \(PartitionTimeLimit\)/],
  ])("a job that is refused (%s, %o) fails its task", async (more, variables, message) => {
    expect(gated(more).paper.fail("run --on slurm", { env: { ...process.env, ...variables } })).toMatch(message);
    await eventually(queue).toBe("");
  });
});
