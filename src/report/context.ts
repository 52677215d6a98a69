import type { AuditedClaim } from "../audit/audit.ts";
import type { Pipeline } from "../config/pipeline.ts";
import type { Problem } from "../core/errors.ts";
import type { Results } from "../runner/results.ts";
import type { Addresses } from "./addresses.ts";
import type { Bibliography } from "./bibliography/bibliography.ts";
import type { RenderCache } from "./cache.ts";
import type { Outline } from "./outline.ts";

/** All that the pages of one build draw on, and add to. */
export interface Report {
  pipeline: Pipeline;
  results: Results;
  audited: AuditedClaim[];
  outline: Outline;
  bibliography: Bibliography;
  addresses: Addresses;
  cache: RenderCache;
  problems: Problem[];
}
