import { join } from "node:path";
import type { AuditedClaim, AuditedObservation } from "../audit/audit.ts";
import type { PaperReport } from "../audit/paper/report.ts";
import type { Review } from "../audit/review.ts";
import type { Pipeline } from "../config/pipeline.ts";
import { collect, type Place, type Problem } from "../core/errors.ts";
import { isFile, readBytes } from "../core/files.ts";
import type { Macro } from "../formats/tex/macros.ts";
import type { Results } from "../runner/results.ts";
import type { Switches } from "./markdown/conditions.ts";
import { inlines, link } from "./nodes.ts";
import type { RenderCache } from "./renderers/cache.ts";
import type { Display, Quote, ShownFile } from "./report.ts";
import type { Destination, Inline, Node, Numbered } from "./tree.ts";
import { rewrite, rewriteWithin } from "./walk.ts";
import type { Words } from "./words.ts";

/** What a label refers to. An unnumbered section has no name, and goes by its title. */
export interface Target extends Numbered {
  label: string;
  /** The path of its page in the site. */
  path: string;
  place?: Place;
  title?: Inline[];
  /** Set if only other formats than the web show it. */
  isOffWeb?: boolean;
}

/** All that the pages of one report draw on. */
export interface Materials {
  pipeline: Pipeline;
  results: Results;
  /** Where the site's top lies among the project's files, and the file of each page by its path in the site. */
  layout: { folder: string; files: ReadonlyMap<string, string> };
  audited: AuditedClaim[];
  observed: AuditedObservation[];
  /** Only where a package has been adopted. */
  review?: Review;
  labels: ReadonlyMap<string, Target>;
  macros: ReadonlyMap<string, Macro>;
  /** Only where the pipeline names one. */
  paper?: PaperReport;
  words: Words;
  switches: Switches;
  cache: RenderCache;
}

/** A link or picture that an author wrote, to be checked once every page is known. */
export interface WrittenLink {
  url: string;
  to: Destination;
  /** What it means if it is no page: a file, from the root of the project. */
  file: string;

  place?: Place;
  isPicture?: boolean;
}

/** What working on a page leaves beside its tree. */
export interface Gathered {
  problems: Problem[];
  warnings: Problem[];
  quotes: Quote[];
  displays: Display[];
  shownFiles: ShownFile[];
  links: WrittenLink[];
  scripts: string[];
  /** Downloads, which are made only when they are asked for. */
  files: [path: string, make: () => string | Uint8Array][];
}

export function merge(parts: Partial<Gathered>[]): Gathered {
  const all = <Key extends keyof Gathered>(key: Key) =>
    parts.flatMap((part): unknown[] => part[key] ?? []) as Gathered[Key];
  return {
    problems: all("problems"),
    warnings: all("warnings"),
    quotes: all("quotes"),
    displays: all("displays"),
    shownFiles: all("shownFiles"),
    links: all("links"),
    scripts: all("scripts"),
    files: all("files"),
  };
}

/** Text that Markdown would leave as it is, and for which the parser need not be loaded. */
const PLAIN_PHRASE = /^(?!.*\.\.\.)[\p{L}\p{N} ,.()%=]*$/u;

/** The materials as one page uses them. */
export class PageContext {
  readonly materials: Materials;
  /** Of the page in the site. */
  readonly path: string;
  readonly gathered: Gathered = merge([]);

  constructor(materials: Materials, path: string) {
    this.materials = materials;
    this.path = path;
  }

  /** Runs `action`, and notes what goes wrong as a problem at `place`. */
  attempt<Value>(place: Place | undefined, action: () => Value): Value | undefined {
    return collect(this.gathered.problems, action, place);
  }

  /** A phrase of Markdown that was written outside a page, at `place`. */
  phrase(text: string, place: Place): Inline[] {
    if (PLAIN_PHRASE.test(text)) return inlines(text);
    const { content, problems } = this.materials.cache.call("parsePhrase", text, this.materials.switches);
    this.gathered.problems.push(...problems.map((problem) => ({ ...problem, place })));
    const placed = (node: Node): Node | undefined =>
      "place" in node ? rewriteWithin({ ...node, place }, placed) : undefined;
    return rewrite(content, placed);
  }

  /** Adds a file to the site, and gives a link that downloads it. */
  download(path: string, make: () => string | Uint8Array, text: string): Inline {
    this.gathered.files.push([path, make]);
    return link({ path }, text, { attributes: { download: "" } });
  }
}

/** The bytes that gave the results, where the run read or wrote the file, and not what the disk holds by now. */
export function readUsed(root: string, results: Results, file: string): Buffer | undefined {
  const path = join(root, file);
  return results.readFile(file) ?? (!results.producerOf(file) && isFile(path) ? readBytes(path) : undefined);
}
