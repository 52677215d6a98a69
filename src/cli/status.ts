import type { Command } from "commander";
import { toJson } from "../core/json.ts";
import { command, documentArgument } from "./options.ts";
import { print, textTable } from "./output.ts";

export function register(program: Command): void {
  command(program, "status", "say which experiments and pages are stale, and why", "status")
    .addArgument(documentArgument())
    .option("--json", "print each task's name, status and reason")
    .action(async (document: string | undefined, { json }: { json?: boolean }) => {
      const [{ openPipeline }, { stepsOfKind }, { planSteps }] = await Promise.all([
        import("./project.ts"),
        import("../config/pipeline.ts"),
        import("../project/compute.ts"),
      ]);
      const pipeline = openPipeline(document);
      const tasks = (await planSteps(pipeline, stepsOfKind(pipeline, "experiment", "page"))).tasks();
      const rows = tasks.map(({ name, status, reason }) => ({ name, status, reason }));
      if (json) return print(toJson(rows, 2));
      const behind = rows.filter(({ status }) => status !== "cached");
      if (behind.length > 0) print(textTable(behind.map(({ name, status, reason }) => [status, name, reason])));
      print(`${rows.length - behind.length} of ${rows.length} tasks are up to date.`);
    });
}
