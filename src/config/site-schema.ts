import * as z from "zod/mini";
import { optional, texts } from "./fields.ts";
import { printFields } from "./print.ts";
import { mapping } from "./yaml.ts";

const part = mapping({ part: z.string(), pages: texts });

export const siteSchema = mapping({
  title: optional(z.string(), "The site's name. The index page's title by default."),
  lang: optional(z.string(), "The language of the pages. en by default."),
  pages: optional(
    z.array(z.union([z.string(), part], "Give a file name, or a part and its pages.")),
    "The files under content/, in reading order, alone or grouped in parts.",
  ),
  styles: optional(texts, "Stylesheets for every page, relative to this file."),
  scripts: optional(texts, "Browser scripts, relative to this file. Each is bundled as scripts/NAME.js."),
  macros: optional(
    z.string(),
    "TeX macros for every formula: \\newcommand lines, or a .tex file relative to this one.",
  ),
  words: optional(z.record(z.string(), z.string()), "Your own words for those that recount adds, such as figure: Fig."),
  bibliography: optional(z.union([z.string(), texts]), "Bibliographies outside content/, relative to this file."),
  ...printFields,
});
