#!/usr/bin/env node
import { Command } from "commander";
import { UserError } from "../core/errors.ts";

const program = new Command("recount").description("Recompute a paper, audit its claims and publish the report.");

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof UserError)) throw error;
  process.stderr.write(`${error.message}\n`);
  process.exitCode = 1;
}
