// A busy cluster, mocked. test/system has a real Slurm.
import { existsSync, readdirSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { canNeverStart, isOutOfService, queueLimitIn } from "../../src/runner/slurm/answers.ts";
import { Batch } from "../../src/runner/slurm/batch.ts";
import { SlurmExecutor } from "../../src/runner/slurm/executor.ts";
import { folder } from "../support/cli.ts";
import { eventually, project } from "../support/project.ts";
import { gated, mockSlurm } from "../support/slurm-mock.ts";

const echoes = (count) =>
  project({
    "pipeline/pipeline.yaml": `experiments: { a: { command: [echo, "1"], matrix: { k: [${[...Array(count).keys()]}] } } }`,
  });

/** An executor in this process, whose clocks the test can put forward. */
function withClock(slurm, atOnce = undefined) {
  for (const name of ["PATH", "MOCK"]) vi.stubEnv(name, slurm.env[name]);
  vi.useFakeTimers({ toFake: ["Date", "setInterval", "clearInterval"] });
  const root = folder();
  const said = [];
  const executor = new SlurmExecutor(root, atOnce, (text) => said.push(text));
  onTestFinished(async () => {
    await executor.close();
    vi.useRealTimers();
    vi.unstubAllEnvs();
  });
  const assignment = { cpus: 1 };
  return {
    run: (key) => executor.run({ key, assignment, files: [] }),
    said: () => said.join(""),
    batch: () => Batch.open(join(root, ".recount/slurm", readdirSync(join(root, ".recount/slurm"))[0])),
    /** Each look lets five seconds pass. */
    soon: (probe) => eventually(() => vi.advanceTimersByTime(5000) && probe()),
  };
}

test("only a reason that cannot pass makes a job hopeless", () => {
  const isHopeless = (reason, partitions = ["main"]) => canNeverStart({ state: "PENDING", reason, partitions });
  const lasting =
    `QOSMaxCpuPerJobLimit QOSMaxMemoryPerNode AssocMaxCpuPerNode AssocMaxWallDurationPerJobLimit QOSMinGRES
    AccountNotAllowed QOSNotAllowed MaxMemPerLimit PartitionTimeLimit BadConstraints`.split(/\s+/);
  const passing = `Priority Resources QOSMaxNodePerUserLimit QOSMaxJobsPerUserLimit AssocMaxJobsLimit AssocGrpCpuLimit
    MaxNodePerAccount PartitionDown PartitionNodeLimit InvalidAccount JobHeldAdmin SomethingNew`.split(/\s+/);
  expect([...lasting, ...passing].filter((reason) => isHopeless(reason))).toEqual(lasting);
  expect(isHopeless("PartitionTimeLimit", ["short", "long"])).toBe(false);
});

test("a refusal for a job's size is not taken for a full queue, though Slurm ends both alike", () => {
  const ending = "\nJob violates accounting/QOS policy (job submit limit, user's size and/or time limits)";
  for (const limit of ["AssocMaxSubmitJobLimit", "QOSGrpSubmitJobsLimit", "MaxSubmitJobsPerAccount"])
    expect(queueLimitIn(`sbatch: error: ${limit}${ending}`)).toBe(limit);
  expect(queueLimitIn(`sbatch: error: QOSMaxCpuPerJobLimit${ending}`)).toBeUndefined();
  expect(isOutOfService(ending)).toBe(false);
});

describe.skipIf(process.platform !== "linux")("on a busy cluster", () => {
  test("a run waits while other jobs fill the queue, and then keeps within MaxSubmitJobs", async () => {
    const slurm = mockSlurm({ room: "0" });
    const { ended, output } = echoes(12).start("run --on slurm", { env: slurm.env });
    await eventually(output).toContain("no more jobs for now (QOSMaxSubmitJobPerUserLimit)");
    slurm.write({ room: "3" });
    slurm.start(await slurm.nextPending());
    expect(await ended).toBe(0);
    expect(output()).toContain("12 computed");
  });

  test.each([
    [undefined, 5],
    [3, 3],
  ])("room that comes free is used while long tasks still run, up to --jobs %s", async (atOnce, most) => {
    const slurm = mockSlurm({ room: "1" });
    const { run, batch, soon } = withClock(slurm, atOnce);
    const keys = [..."abcde"];
    for (const key of keys) run(key);
    await slurm.nextPending();
    slurm.write({ room: "100" });
    const startPending = () => {
      for (const id of slurm.inState("PENDING")) {
        batch().claim(keys.shift(), id);
        slurm.set(id, "RUNNING");
      }
      return slurm.inState("RUNNING").length;
    };
    await soon(startPending).toBeGreaterThanOrEqual(most);
    const looks = slurm.calls("squeue").length;
    await soon(() => slurm.calls("squeue").length).toBeGreaterThan(looks + 3);
    expect(startPending()).toBe(most);
  });

  test.each([
    ["answer-is-lost", 1],
    ["sbatch-times-out", 2],
    ["scontrol-times-out", 1],
    ["squeue-times-out", 1],
  ])("a controller that times out (%s) ends with one array in the queue", async (fault, submissions) => {
    const slurm = mockSlurm({ [fault]: "" });
    const { said, run, soon } = withClock(slurm);
    run("a");
    await soon(() => slurm.calls("squeue").length).toBeGreaterThan(2);
    expect(said()).toContain("Socket timed out");
    expect(said()).toContain(`Slurm's job ${submissions} has 1 task`);
    expect(slurm.inState("PENDING")).toEqual([`${submissions}_0`]);
  });

  test("a task that is pre-empted half way runs again, and its neighbour does not", async () => {
    const slurm = mockSlurm();
    const { paper, starts, go } = gated();
    const { ended, output } = paper.start("run --on slurm", { env: slurm.env });
    const kill = slurm.start(await slurm.nextPending());
    await eventually(starts).toEqual(["1"]);
    slurm.start(await slurm.nextPending());
    await eventually(starts).toEqual(["1", "2"]);
    await kill("PREEMPTED");
    go();
    slurm.start(await slurm.nextPending());
    expect(await ended).toBe(0);
    expect(output()).toContain("1_0 ended as PREEMPTED");
    expect(starts()).toEqual(["1", "1", "2"]);
  });

  test.each([
    ["NODE_FAIL", 5, "interrupted it 5 times"],
    ["FAILED", 1, "1_0 ended as FAILED"],
    ["CANCELLED", 1, "1_0 ended as CANCELLED"],
  ])("a job that always ends as %s is submitted %i times", async (state, times, message) => {
    const slurm = mockSlurm();
    const { run, soon } = withClock(slurm);
    let reply;
    run("a").then((given) => {
      reply = given;
    });
    await soon(() => {
      for (const id of slurm.inState("PENDING")) slurm.set(id, state);
      return reply?.problem.cause ?? "";
    }).toContain(message);
    expect(slurm.calls("sbatch")).toHaveLength(times);
  });

  test("each reason to wait is said once, and one that cannot pass fails the task", async () => {
    const slurm = mockSlurm();
    const { ended, output } = echoes(2).start("run --on slurm", { env: slurm.env });
    await eventually(() => slurm.inState("PENDING")).toHaveLength(2);
    for (const id of ["1_0", "1_1"]) slurm.set(id, "PENDING", "QOSMaxJobsPerUserLimit");
    await eventually(output).toContain("waiting");
    for (const id of ["1_0", "1_1"]) slurm.set(id, "PENDING", "QOSMinGRES");
    expect(await ended).toBe(1);
    expect(output().match(/job 1 is waiting \(QOSMaxJobsPerUserLimit\)/g)).toHaveLength(1);
    expect(output()).toContain("can never start (QOSMinGRES)");
    expect(slurm.inState("PENDING")).toEqual([]);
  });

  test("a live run keeps signing its batch", async () => {
    const slurm = mockSlurm();
    const { run, batch, soon } = withClock(slurm);
    run("a");
    await slurm.nextPending();
    const file = join(batch().folder, "owner");
    utimesSync(file, 0, 0);
    await soon(() => statSync(file).mtimeMs).toBeGreaterThan(0);
  });

  test("the jobs of a run on another login node are cancelled only after its long silence", async () => {
    const slurm = mockSlurm();
    const paper = echoes(1);
    const { child, ended } = paper.start("run --on slurm", { env: slurm.env });
    await slurm.nextPending();
    child.kill("SIGKILL");
    await ended;
    const batches = join(paper.root, ".recount/slurm");
    const owner = join(batches, readdirSync(batches)[0], "owner");
    writeFileSync(owner, JSON.stringify(`another-login-node ${child.pid}`));
    paper.succeed("run");
    paper.succeed("run --on slurm", { env: slurm.env });
    expect([slurm.inState("PENDING"), existsSync(owner)]).toEqual([["1_0"], true]);
    const anHourAgo = Date.now() / 1000 - 3600;
    utimesSync(owner, anHourAgo, anHourAgo);
    paper.succeed("run --on slurm", { env: slurm.env });
    expect([slurm.inState("CANCELLED"), existsSync(owner)]).toEqual([["1_0"], false]);
  });

  test("a command sees its job's GPUs and cores, which are no part of its key", async () => {
    const slurm = mockSlurm();
    const paper = project({
      "pipeline/pipeline.yaml": "experiments: { a: { command: [sh, a.sh] } }",
      "pipeline/a.sh": 'echo "[$CUDA_VISIBLE_DEVICES, $SLURM_CPUS_PER_TASK, \\"$SLURM_ARRAY_TASK_ID\\"]"',
    });
    const { ended } = paper.start("run --on slurm", { env: slurm.env });
    slurm.start(await slurm.nextPending(), { CUDA_VISIBLE_DEVICES: "3", SLURM_CPUS_PER_TASK: "4" });
    expect(await ended).toBe(0);
    expect(paper.show("a", { env: { ...process.env, CUDA_VISIBLE_DEVICES: "0" } })).toEqual([3, 4, ""]);
  });
});
