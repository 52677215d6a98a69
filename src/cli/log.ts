import type { Command } from "commander";
import { command } from "./options.ts";
import { print, warn } from "./output.ts";

export function register(program: Command): void {
  const description = "print what an experiment or a page printed when it last ran, or failed";
  command(program, "log <name>", description, "log fit", 'log "sim[k=5]"').action(log);
}

async function log(given: string): Promise<void> {
  const [{ openWithSteps }, { logsOf }, { findStep }] = await Promise.all([
    import("./project.ts"),
    import("../project/logs.ts"),
    import("../runner/select.ts"),
  ]);
  const {
    pipeline,
    ids: [name],
  } = openWithSteps([given]);
  for (const { task, printed, remarks } of await logsOf(pipeline, findStep(pipeline, name), name)) {
    if (task !== name) print(`== ${task}`);
    for await (const chunk of printed()) process.stdout.write(chunk);
    for (const remark of remarks) warn(`${task} ${remark}`);
  }
}
