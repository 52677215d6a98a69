import { join } from "node:path";
import * as z from "zod/mini";
import { exists, readText } from "../core/files.ts";
import { optional, texts } from "./fields.ts";
import { printFields } from "./print.ts";
import { type Project, siteFolderOf } from "./root.ts";
import { mapping, type ParsedYaml, parseYaml } from "./yaml.ts";

const PUBLIC_ADDRESS = /^https?:\/\/[^\s/@]+\/[^\s?#]+$/;
const ADDRESS_RULE = "Give an address such as https://example.org/lab/paper, with no user name or token, or false.";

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
  repository: optional(
    z.union([z.string().check(z.regex(PUBLIC_ADDRESS, ADDRESS_RULE)), z.literal(false)], ADDRESS_RULE),
    "Where readers can clone the project, or false to withhold it. By default its origin, if that is on a public host.",
  ),
  ...printFields,
});

export type SiteYaml = ParsedYaml<z.infer<typeof siteSchema>>;

export function siteFileOf(project: Project): string {
  return `${siteFolderOf(project)}/site.yaml`;
}

export function readSiteYaml(project: Project): SiteYaml {
  const file = siteFileOf(project);
  return parseYaml(exists(join(project.root, file)) ? readText(project.root, file) : "", file, siteSchema);
}
