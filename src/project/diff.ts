import type { Pipeline } from "../config/pipeline.ts";
import { commandOn, type Project, recordFileOf } from "../config/root.ts";
import { UserError } from "../core/errors.ts";
import { git } from "../core/git.ts";
import { type Change, changesSince } from "../record/changes.ts";
import { parseRecord, type RunRecord } from "../record/record.ts";
import type { Results } from "../runner/results.ts";
import { examineRun } from "./verify.ts";

/** The record as it was committed at a revision. The project may be anywhere in its repository. */
export function recordAt(project: Project, revision: string): RunRecord {
  const [root, file] = [project.root, recordFileOf(project)];
  const updating = commandOn(project, "recount verify --update");
  const refuse = (cause: string, remedy: string): never => {
    throw new UserError({ cause, remedy });
  };
  const repository = git(root, ["rev-parse", "--git-dir"]);
  if (!repository.ok) {
    refuse("The project is not in a git repository.", `Run git init and ${updating}, and commit ${file}.`);
  }
  const commit = git(root, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{commit}`]);
  if (!commit.ok) {
    refuse(
      `git knows no commit "${revision}".`,
      "Name a commit, branch or tag. A shallow clone may need: git fetch --unshallow",
    );
  }
  const shown = git(root, ["cat-file", "blob", `${commit.stdout.trim()}:./${file}`]);
  if (!shown.ok) refuse(`There is no record at ${revision}.`, `Run ${updating}, and commit ${file}.`);
  return parseRecord(shown.stdout, `${revision}:${file}`);
}

export async function diffResults(recorded: RunRecord, pipeline: Pipeline, results: Results): Promise<Change[]> {
  return changesSince(recorded, await examineRun(pipeline, results));
}
