// Takes a project's pages through the passes, in this order: reading, numbers, expand, citations, resolve.
// The last is done for a page only when it is asked for, and none is done again while its inputs stay the same.

import { audit, observe } from "../audit/audit.ts";
import { downloadPath } from "../config/downloads.ts";
import { standsAlone } from "../config/pages/page-list.ts";
import { type Pipeline, stepsOfKind } from "../config/pipeline.ts";
import type { SiteConfig } from "../config/site.ts";
import { collect, type Problem } from "../core/errors.ts";
import type { Results } from "../runner/results.ts";
import { auditBlocks } from "./audit/audit.ts";
import { removeMetadata } from "./blind/pictures.ts";
import { placeNoteMarks } from "./citations/notes.ts";
import { type Gathered, type Materials, merge, PageContext } from "./context.ts";
import type { Memo } from "./memo.ts";
import { heading, idsOf, inlines, plainText } from "./nodes.ts";
import { omissionsIn } from "./omissions.ts";
import { citationsOf, type PageCitations, type SetCitations, setCitations } from "./passes/citations.ts";
import { addDrawings } from "./passes/drawings.ts";
import { expander } from "./passes/expand.ts";
import { followLinks } from "./passes/links.ts";
import { hasAudit, type Outline, type OutlinedPage, readOutline } from "./passes/outline.ts";
import { nodesOf, rewritePage } from "./passes/page.ts";
import { type Cited, resolver, withoutLinks } from "./passes/resolve.ts";
import { inlineQuotes } from "./passes/values.ts";
import type { RenderCache } from "./renderers/cache.ts";
import type { Page, Report } from "./report.ts";
import { sortOutProblems } from "./tolerated-faults.ts";
import type { Block, Inline, Node } from "./tree.ts";
import { type Rewrite, rewrite, walk } from "./walk.ts";

interface ExpandedPage extends OutlinedPage {
  gathered: Gathered;
  citations: PageCitations;
}

export interface ResolvedPage {
  page: Page;
  gathered: Gathered;
  ids: Set<string>;
}

export class Document {
  readonly config: SiteConfig;
  readonly outline: Outline;
  readonly materials: Materials;
  readonly #memo: Memo;
  readonly #problems: Problem[];
  #pages: Map<string, ExpandedPage>;
  #set: SetCitations | undefined;

  constructor(
    config: SiteConfig,
    pipeline: Pipeline,
    results: Results,
    cache: RenderCache,
    memo: Memo,
    examined: Pick<Materials, "review" | "paper"> = {},
  ) {
    this.#memo = memo;
    this.outline = readOutline(
      config,
      {
        root: pipeline.root,
        folder: config.folder,
        standsAlone: standsAlone(pipeline, config),
        pipeline,
        results,
        cache,
      },
      memo,
    );
    this.config = this.outline.switches.anonymous ? { ...config, repository: false } : config;
    const { problems, ...claims } = memo.get("audit", [pipeline, results], () => {
      const problems = results.failures();
      const audited = collect(problems, () => audit(pipeline, results)) ?? [];
      return { problems, audited, observed: collect(problems, () => observe(pipeline, results)) ?? [] };
    });
    const { labels, macros, words, switches } = this.outline;
    const files = new Map(this.outline.pages.map(({ page }) => [page.path, page.file]));
    const layout = { folder: config.folder, files };
    this.materials = { pipeline, results, layout, cache, labels, macros, words, switches, ...examined, ...claims };
    this.#problems = [...problems, ...this.outline.problems];
    this.#pages = new Map(this.outline.pages.map((outlined) => [outlined.page.path, this.#expand(outlined)]));
  }

  /** In reading order. */
  get paths(): string[] {
    return [...this.#pages.keys()];
  }

  /** What is wrong with the whole, or with the text of any page, as far as is known without resolving one. */
  get problems(): Problem[] {
    return this.#sorted(this.#problems).problems;
  }

  /** The report's title as text. `select` may leave out what is for other formats. */
  titleIn(select: Rewrite = () => undefined): string {
    return this.config.title ?? this.spell(rewrite(this.headingOf(this.paths[0]).title, select));
  }

  /** For where only text can stand, such as a browser's tab: formulas are signs, and not TeX. */
  spell(nodes: Node[]): string {
    const { cache } = this.materials;
    return plainText(
      rewrite(nodes, (node) => (node.type === "math" ? inlines(cache.call("formulaText", node.tex)) : undefined)),
    );
  }

  /** Sets the citations of all pages. Until then they resolve to nothing. */
  async cite(): Promise<void> {
    const pages = [...this.#pages.values()].map(({ citations }) => citations);
    const { pipeline } = this.materials;
    const home = standsAlone(pipeline, this.config) ? "index.html" : "references.html";
    const set = await setCitations(pipeline.root, pages, this.outline.citationOptions, home, this.#memo);
    this.#set = set;
    this.#problems.push(...set.problems);
    const own = this.#pages.get("references.html")?.source;
    const isNeeded = set.path === "references.html" && set.references.length > 0;
    if (!isNeeded && !own?.files.get(own.page.file)) this.#pages.delete("references.html");
  }

  /** A page's title and number, for the contents. */
  headingOf(path: string): Pick<Page, "path" | "part" | "number" | "generated" | "title"> {
    const expanded = this.#pages.get(path) as ExpandedPage;
    const { page, source } = expanded;
    const resolve = resolver(new PageContext(this.materials, path), source.macros, this.#cited(expanded));
    const { part, number, generated } = page;
    return { path, part, number, generated, title: withoutLinks(rewrite<Inline>(page.title, resolve)) };
  }

  resolve(path: string): ResolvedPage {
    const expanded = this.#pages.get(path) as ExpandedPage;
    const cited = this.#cited(expanded);
    const isList = cited?.path === path;
    const set = JSON.stringify([cited?.path, this.#set?.byPage.get(path), isList && cited.references]);
    return this.#memo.get(`resolve ${path}`, [expanded, this.outline.signature, set], () => {
      const context = new PageContext(this.materials, path);
      const list = isList && expanded.citations.lists.length === 0 ? this.#listAfter(expanded.page, cited) : [];
      const whole = { ...expanded.page, blocks: [...expanded.page.blocks, ...list] };
      const page = rewritePage(whole, resolver(context, expanded.source.macros, cited));
      const { shownFiles, values } = expanded.source;
      const gathered = merge([
        { shownFiles, quotes: inlineQuotes(context, values) },
        expanded.gathered,
        context.gathered,
      ]);
      const { problems, warnings } = this.#sorted(gathered.problems);
      Object.assign(gathered, { problems, warnings: [...gathered.warnings, ...warnings] });
      const marked = (blocks: Block[]): Block[] =>
        expanded.citations.order.size > 0 ? placeNoteMarks(blocks) : blocks;
      const front = { ...page.front, abstract: marked(page.front.abstract) };

      return { page: { ...page, front, blocks: marked(page.blocks) }, gathered, ids: anchorsOf(page) };
    });
  }

  /** Every page resolved. `isMade` tells which of the paths that pages link to are the site's own files. */
  report(isMade: (path: string) => boolean): { report: Report; problems: Problem[] } {
    const resolved = this.paths.map((path) => this.resolve(path));
    const gathered = merge([
      { problems: this.#problems, warnings: [...this.outline.warnings, ...(this.materials.paper?.warnings ?? [])] },
      ...resolved.map((each) => each.gathered),
    ]);
    const { problems, warnings, quotes, displays, shownFiles, links } = gathered;
    const downloads = new Map(gathered.files);
    const manuscripts = this.config.print.downloads.map(downloadPath);
    const known = {
      pages: new Map(resolved.map(({ page, ids }) => [page.path, ids])),
      isMade: (path: string) => downloads.has(path) || manuscripts.includes(path) || isMade(path),
    };
    const files = followLinks(links, known, this.materials, gathered);
    for (const [path, make] of downloads) files.set(path, this.#memo.get(`file ${path}`, [make], make));
    const { lang, words, blinding, citationOptions } = this.outline;
    const pages = resolved.map(({ page }) => page);
    warnings.push(...omissionsIn("html", pages.flatMap(nodesOf)).warnings);
    if (blinding) removeMetadata(files);
    addDrawings(this.materials.pipeline.root, { pages, files, blinding }, problems);
    const sorted = this.#sorted(problems);
    warnings.push(...sorted.warnings);
    return {
      report: {
        title: this.titleIn(),
        lang,
        blinding,
        words,
        pages,
        files,
        quotes,
        displays,
        shownFiles,
        shownOutputs: this.outline.pages.flatMap(({ source }) => source.outputs),
        citationOptions,
        warnings,
      },
      problems: sorted.problems,
    };
  }

  /** While a page's code has no result, most faults would only be what it has yet to give. */
  #sorted(all: Problem[]): { problems: Problem[]; warnings: Problem[] } {
    const { pipeline, results } = this.materials;
    const isWaiting = stepsOfKind(pipeline, "page").some(({ id }) => !results.has(id));
    return isWaiting ? { problems: results.failures(), warnings: [] } : sortOutProblems(pipeline, all);
  }

  #expand(outlined: OutlinedPage): ExpandedPage {
    const { pipeline, results, paper } = this.materials;
    const { path, generated } = outlined.page;
    const isAudit = generated === "audit" && hasAudit(pipeline);
    return this.#memo.get(
      `expand ${path}`,
      [outlined, pipeline, results, paper, isAudit && this.outline.signature],
      () => {
        const context = new PageContext(this.materials, path);
        const blocks = [...outlined.page.blocks, ...(isAudit ? auditBlocks(context) : [])];
        const page = rewritePage({ ...outlined.page, blocks }, expander(context));
        return { page, source: outlined.source, gathered: context.gathered, citations: citationsOf(page) };
      },
    );
  }

  /** The references, where no page has made a place for them. */
  #listAfter({ generated, blocks }: Page, { references }: Cited): Block[] {
    const list: Block = { type: "bibliography", content: [] };
    if (generated || blocks.at(-1)?.type === "heading") return [list];
    const title = heading(2, "reference-list", this.outline.words.references);
    return references.length > 0 ? [{ ...title, classes: ["unnumbered"] } as Block, list] : [];
  }

  #cited({ citations: { path, order } }: ExpandedPage): Cited | undefined {
    const set = this.#set;
    return set && { ...set, contentOf: (citation) => set.byPage.get(path)?.[order.get(citation) ?? -1] ?? [] };
  }
}

function anchorsOf(page: Page): Set<string> {
  const ids: (string | undefined)[] = [page.id];
  walk(nodesOf(page), (node) => {
    ids.push(...idsOf(node));
    if ("ids" in node) ids.push(...(node.ids ?? []));
    if (node.type === "bibliography") ids.push("refs");
  });
  return new Set(ids.filter((id) => id !== undefined));
}
