#!/usr/bin/env node
import { Command } from "commander";
import { version } from "../../package.json";
import { explainFailure } from "../core/errors.ts";
import { optimiseLater } from "../core/optimiser.ts";
import * as adopt from "./adopt.ts";
import * as advise from "./advise.ts";
import * as archive from "./archive.ts";
import * as audit from "./audit.ts";
import * as build from "./build.ts";
import * as check from "./check.ts";
import * as checkout from "./checkout.ts";
import * as clean from "./clean.ts";
import * as dev from "./dev.ts";
import * as diff from "./diff.ts";
import * as estimate from "./estimate.ts";
import * as manuscript from "./export.ts";
import * as init from "./init.ts";
import * as log from "./log.ts";
import { warn } from "./output.ts";
import * as pdf from "./pdf.ts";
import * as publish from "./publish.ts";
import * as run from "./run.ts";
import * as show from "./show.ts";
import * as slurmJob from "./slurm-job.ts";
import * as status from "./status.ts";
import * as strata from "./strata.ts";
import * as verify from "./verify.ts";

optimiseLater();

const program = new Command("recount")
  .description("Recompute a paper, audit its claims and publish the report.")
  .version(version)
  .addHelpText("after", "\nExample:\n  recount init my-paper\n\nEvery command has its own --help.");

const GROUPS = {
  "Papers:": [check, init, adopt, build, dev, audit, verify, diff],
  "Experiments:": [run, status, show, log, checkout, clean, slurmJob],
  "Handing over:": [pdf, manuscript, archive, publish],
  "Count tables:": [advise, estimate, strata],
};
for (const [heading, commands] of Object.entries(GROUPS)) {
  program.commandsGroup(heading);
  for (const { register } of commands) register(program);
}

// A reader such as `head` may close the pipe early.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
}

try {
  await program.parseAsync();
} catch (error) {
  warn(explainFailure(error));
  process.exitCode = 1;
}
