import type { Command } from "commander";
import { counted } from "../core/text.ts";
import { command, documentArgument } from "./options.ts";
import { print } from "./output.ts";

export function register(program: Command): void {
  command(program, "clean", "remove the cached results that the pipeline no longer uses", "clean")
    .addArgument(documentArgument())
    .action(async (document?: string) => {
      const [{ openPipeline }, { clean }] = await Promise.all([import("./project.ts"), import("../project/clean.ts")]);
      print(`Removed ${counted(await clean(openPipeline(document)), "unused result")}.`);
    });
}
