import type { Pipeline } from "../config/pipeline.ts";
import { RECORD_FILE } from "../config/root.ts";
import { collect, UserError } from "../core/errors.ts";
import { git } from "../core/git.ts";
import { toJson } from "../core/json.ts";
import { PROSE_DIGITS, shownText, TABLE_DIGITS } from "../document/format.ts";
import { type Change, changesSince } from "../record/changes.ts";
import { parseRecord, type RunRecord } from "../record/record.ts";
import type { Results } from "../runner/results.ts";
import { examineRun } from "./verify.ts";

/** The record as it was committed at a revision. The project may be anywhere in its repository. */
export function recordAt(root: string, revision: string): RunRecord {
  const refuse = (cause: string, remedy: string): never => {
    throw new UserError({ cause, remedy });
  };
  const repository = git(root, ["rev-parse", "--git-dir"]);
  if (!repository.ok) {
    refuse(
      "The project is not in a git repository.",
      `Run git init and recount verify --update, and commit ${RECORD_FILE}.`,
    );
  }
  const commit = git(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);
  if (!commit.ok) {
    refuse(
      `git knows no commit "${revision}".`,
      "Name a commit, branch or tag. A shallow clone may need: git fetch --unshallow",
    );
  }
  const shown = git(root, ["cat-file", "blob", `${commit.stdout.trim()}:./${RECORD_FILE}`]);
  if (!shown.ok)
    refuse(`There is no record at ${revision}.`, `Run recount verify --update, and commit ${RECORD_FILE}.`);
  return parseRecord(shown.stdout, `${revision}:${RECORD_FILE}`);
}

export function diffResults(recorded: RunRecord, pipeline: Pipeline, results: Results): Promise<Change[]> {
  return changesSince(recorded, examineRun(pipeline, results), asShown);
}

function asShown(value: unknown, format: string | undefined, where: "prose" | "cell"): string {
  if (typeof value !== "number") return typeof value === "string" ? value : value === null ? "" : toJson(value);
  const digits = where === "prose" ? PROSE_DIGITS : TABLE_DIGITS;
  // An old value may not suit today's format, as 1.2 does not suit pvalue.
  return collect([], () => shownText(value, format, digits)) ?? shownText(value);
}
