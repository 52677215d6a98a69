import type { PageContext } from "../../context.ts";
import type { Privacy } from "../privacy.ts";
import type { Library } from "./library.ts";
import type { Commands } from "./recompute.ts";
import type { Uses } from "./uses.ts";

/** What the sections of a step's page draw on. */
export interface Shared {
  context: PageContext;
  privacy: Privacy;
  library: Library;
  commands: Commands;
  uses: Uses;
  /** The text of a file of code, as it ran. */
  readCode(file: string): string;
}
