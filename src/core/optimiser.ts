import { setFlagsFromString } from "node:v8";

/** recount runs much code for a short while each, and Node 20 spends up to a third of the time optimising what is nearly done. */
export function optimiseLater(): void {
  if (process.versions.v8.startsWith("11.3.")) setFlagsFromString("--interrupt-budget=500000");
}
