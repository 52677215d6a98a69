import { chmodSync, constants, copyFileSync, lstatSync } from "node:fs";
import { resolve } from "node:path";
import type { Pipeline } from "../config/pipeline.ts";
import { throwIfAny } from "../core/errors.ts";
import { hash } from "../core/hash.ts";
import { placeFile } from "../core/move-file.ts";
import { Store } from "../core/store.ts";
import { FileHashes } from "../runner/cache/file-hashes.ts";
import type { Results } from "../runner/results.ts";

/** The entry that remembers the hash of each file that `checkout` has written. */
const LEDGER = hash("checkouts");

export function scriptNames({ steps }: Pipeline): string[] {
  return [...steps.values()].filter(({ action }) => action.type === "script").map(({ id }) => id);
}

/** Copies the outputs of these steps or tasks to their paths, or none of them if one is in the way. */
export function checkOut(
  root: string,
  results: Results,
  names: string[],
  force: boolean,
): { written: string[]; upToDate: number } {
  const tasks = [...new Set(names)].flatMap(
    (name) => results.steps.get(name)?.tasks ?? results.tasks().filter((task) => task.name === name),
  );
  const store = new Store(root, "state");
  const ledger: Record<string, string> = JSON.parse(store.readText(LEDGER) ?? "{}");
  const hashes = new FileHashes(root);
  const outputs = tasks.flatMap(({ result }) => Object.entries(result?.files ?? {}));
  const behind = outputs.filter(([path, file]) => hashes.of(path)?.hash !== file.hash);

  throwIfAny(
    behind.flatMap(([path]) => {
      const present = lstatSync(resolve(root, path), { throwIfNoEntry: false });
      const place = { file: path };
      if (present?.isDirectory()) return { place, cause: "A folder is in the way.", remedy: "Move it." };
      if (!present || force || (path in ledger && ledger[path] === hashes.of(path)?.hash)) return [];
      return {
        place,
        cause: "recount did not write this file, so nothing was copied.",
        remedy: "Move it, or replace it with --force.",
      };
    }),
  );
  try {
    for (const [path, file] of behind) {
      placeFile(resolve(root, path), (temporary) => {
        copyFileSync(results.storedAt({ ...file, path }), temporary, constants.COPYFILE_FICLONE);
        chmodSync(temporary, file.isExecutable ? 0o755 : 0o644);
      });
      ledger[path] = file.hash;
    }
  } finally {
    store.write(LEDGER, JSON.stringify(ledger));
  }
  return { written: behind.map(([path]) => path), upToDate: outputs.length - behind.length };
}
