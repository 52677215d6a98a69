// The keys of the front matter that lay out a manuscript, by the names that Pandoc, Quarto and journals' templates use.

import * as z from "zod/mini";
import { placingIn } from "../layout.ts";
import { flag } from "./authors.ts";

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
};

type LayoutData = Partial<z.infer<z.ZodMiniObject<typeof layoutFields>>>;

/** What a page asks of the manuscript's lines. */
export interface LineOptions {
  linestretch?: number;
  lineNumbers?: boolean;
}

export interface PageLayout extends LineOptions {
  /** The attributes that its figures and tables have unless they say otherwise. */
  floats: Record<string, string>;
}

export function readLayout(data: LayoutData): PageLayout {
  return {
    floats: placingIn(data),
    linestretch: data.linestretch,
    lineNumbers: data["line-numbers"] ?? data.linenumbers ?? data.lineno,
  };
}
