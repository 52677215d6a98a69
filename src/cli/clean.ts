import type { Command } from "commander";
import { allTasks } from "../runner/outcome.ts";
import { command } from "./options.ts";
import { counted, print } from "./output.ts";

export function register(program: Command): void {
  command(program, "clean", "remove the cached results that the pipeline no longer uses", "clean").action(async () => {
    const [{ inspect, openPipeline }, { Store }, { History }] = await Promise.all([
      import("./project.ts"),
      import("../runner/store.ts"),
      import("../runner/history.ts"),
    ]);
    const pipeline = openPipeline();
    const live = new Set(allTasks(await inspect(pipeline)).map(({ key }) => key));
    const removed = new Store(pipeline.root, "results").prune(live);
    new History(pipeline.root).prune([...pipeline.steps.values()]);
    print(`Removed ${counted(removed, "unused result")}.`);
  });
}
