// The keys of the front matter that lay out a manuscript, by the names that Pandoc, Quarto and journals' templates use.

import * as z from "zod/mini";
import { parseTex, printTex } from "../../formats/tex/parse.ts";
import { onlyCounterChanges } from "../latex/counters.ts";
import { type LineOptions, linesAskedIn } from "../latex/lines.ts";
import { placingIn } from "../layout.ts";
import { flag } from "./header-fields.ts";

const location = z.enum(["top", "bottom", "margin"]);

export const layoutFields = {
  "fig-cap-location": location,
  "tbl-cap-location": location,
  "cap-location": location,
  "fig-align": z.enum(["left", "center", "right", "default"]),
  linestretch: z.coerce.number().check(z.gte(0.5), z.lte(4)),
  "line-numbers": flag,
  linenumbers: flag,
  lineno: flag,
  supplement: flag,
  anonymous: flag,
};

type LayoutData = Partial<z.infer<z.ZodMiniObject<typeof layoutFields>>>;

export interface PageLayout {
  lines: LineOptions;
  isSupplement?: boolean;
  /** The LaTeX that changes how all of the page is numbered. */
  counters: string;
  /** The attributes that its figures and tables have unless they say otherwise. */
  floats: Record<string, string>;
}

export function readLayout(data: LayoutData, preamble: string): PageLayout {
  const asked = linesAskedIn(preamble);
  // Those in the body of a macro take effect only where it is called.
  const own = printTex(
    parseTex(preamble).filter((node) => typeof node === "string" || !onlyCounterChanges(printTex(node.content))),
  );
  return {
    floats: placingIn(data),
    lines: {
      linestretch: data.linestretch ?? asked.linestretch,
      lineNumbers: data["line-numbers"] ?? data.linenumbers ?? data.lineno ?? asked.lineNumbers,
    },
    isSupplement: data.supplement,
    counters: onlyCounterChanges(own),
  };
}
