import type { Command } from "commander";
import { command } from "./options.ts";
import { print } from "./output.ts";

export function register(program: Command): void {
  command(program, "init <dir>", "start a small, complete paper in a folder", "init my-paper").action(
    async (folder: string) => {
      const { scaffold } = await import("../project/init/init.ts");
      scaffold(folder);
      print(`Wrote a small paper in ${folder}. In that folder:

  npm install      install the copy of recount in vendor/
  npm run dev      preview it as you write
  npm run build    write site/dist`);
    },
  );
}
