import type { PageContext } from "../../../document/context.ts";
import type { Privacy } from "../privacy.ts";
import type { LibraryCode } from "./library.ts";
import type { RecomputeCommands } from "./recompute.ts";
import type { Uses } from "./uses.ts";

/** What the sections of a step's page draw on. */
export interface StepContext {
  context: PageContext;
  privacy: Privacy;
  library: LibraryCode;
  commands: RecomputeCommands;
  uses: Uses;
  /** The text of a file of code, as it ran. */
  readCode(file: string): string;
}
