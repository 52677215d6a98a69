import { dependencies } from "../../../package.json";
import type { Store } from "../../core/store.ts";
import { type Conversion, convert, type PandocJob } from "./pandoc.ts";

/** Loads Pandoc only for a job whose answer is not in the store. */
export async function convertOnce(store: Store, job: PandocJob): Promise<Conversion> {
  const recipe = JSON.stringify([dependencies["pandoc-wasm"], job]);
  return JSON.parse(String(await store.remember(recipe, async () => JSON.stringify(await convert(job)))));
}
