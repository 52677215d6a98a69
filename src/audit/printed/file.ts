// The author's file, as it lies.
import { join } from "node:path";
import type { Claim, PrintedSpec } from "../../config/claim.ts";
import { experimentsOf } from "../../config/claim-needs.ts";
import type { Pipeline } from "../../config/pipeline.ts";
import { UserError } from "../../core/errors.ts";
import { isFile, readNamedFile } from "../../core/files.ts";
import { CHECKOUT_LIST, OwnFiles } from "../../core/own-files.ts";
import type { Results } from "../../runner/results.ts";

/** Refuses a file that is our own result, which would be compared with itself. */
export function readPrinted(
  { root, outputs, steps }: Pipeline,
  claim: Claim,
  { file }: PrintedSpec,
  results: Results,
): Buffer {
  const place = claim.locate("printed");
  const refuse = (cause: string, remedy: string): never => {
    throw new UserError({ place, cause, remedy });
  };
  const writer = outputs.at(file)?.step.id;
  const path = join(root, file);
  if (writer && !isFile(path)) {
    refuse(
      `There is no file ${file}. "printed" is the author's own, and never what "${writer}" writes there.`,
      "Save the table as the paper prints it.",
    );
  }
  if (writer && new OwnFiles(CHECKOUT_LIST).has(path)) {
    refuse(
      `${file} is a copy of what "${writer}" wrote, made by recount checkout.`,
      "Put the author's file back, or save the printed table under another name.",
    );
  }
  const reader = experimentsOf(claim).find(
    (id) => steps.get(id)?.action.type === "file" && results.provenance(id).used.some((used) => used.path === file),
  );
  if (reader)
    refuse(
      `"${reader}" only reads ${file}, so the table would be compared with itself.`,
      'Name in "against" the experiment that computes it.',
    );
  return readNamedFile(root, file, place);
}
