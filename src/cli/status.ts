import type { Command } from "commander";
import { toJson } from "../core/json.ts";
import { allTasks } from "../runner/outcome.ts";
import { command } from "./options.ts";
import { print, textTable } from "./output.ts";

export function register(program: Command): void {
  command(program, "status", "say which experiments are stale, and why", "status")
    .option("--json", "print each task's name, status and reason")
    .action(async ({ json }: { json?: boolean }) => {
      const { inspect, openPipeline, stepsOfKind } = await import("./project.ts");
      const pipeline = openPipeline();
      const tasks = allTasks(await inspect(pipeline, stepsOfKind(pipeline, "experiment")));
      const rows = tasks.map(({ name, status, reason }) => ({ name, status, reason }));
      if (json) return print(toJson(rows, 2));
      const behind = rows.filter(({ status }) => status !== "cached");
      if (behind.length > 0) print(textTable(behind.map(({ name, status, reason }) => [status, name, reason])));
      print(`${rows.length - behind.length} of ${rows.length} tasks are up to date.`);
    });
}
