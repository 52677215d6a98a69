// A document as a site. A page is written when it is asked for, and again only when something that it uses changes.
import { downloadLabel, downloadPath } from "../config/downloads.ts";
import { byPlace, type Problem, throwIfAny } from "../core/errors.ts";
import type { Files } from "../core/folder.ts";
import { type Gathered, merge, PageContext } from "../document/context.ts";
import type { Document } from "../document/document.ts";
import type { Memo } from "../document/memo.ts";
import { rewritePage } from "../document/passes/page.ts";
import { resolver, withoutLinks } from "../document/passes/resolve.ts";
import type { Report } from "../document/report.ts";
import type { Block } from "../document/tree.ts";
import { onlyFor } from "../document/visibility.ts";
import { findAll, rewrite } from "../document/walk.ts";
import { html } from "../formats/html.ts";
import type { Assets } from "./assets.ts";
import { footnotes, numberedTitle, writeNode } from "./blocks.ts";
import { Frame, type WrittenPage } from "./layout.ts";
import { pipelineBlocks } from "./pages/pipeline.ts";
import { provenancePages, type SidePage } from "./pages/provenance.ts";
import { SEARCH_INDEX, type SearchEntry, searchBlocks, searchEntries, searchIndex } from "./pages/search.ts";
import { metaTags, titleBlock } from "./title-block.ts";
import { Writer } from "./writer.ts";

export interface SiteOptions {
  assets: Assets;
  /** The files of the run that must not be published, nor named. */
  privateFiles: ReadonlySet<string>;
  /** The steps whose results are about to be replaced. */
  outdated: ReadonlySet<string>;
  /** Whether the manuscripts will stand beside the pages. A preview does not wait for them. */
  offersDownloads: boolean;
}

interface Output {
  written: WrittenPage;
  gathered: Gathered;
  linked: Set<string>;
  entries(): SearchEntry[];
}

/** The pages whose text, after the author's introduction, makes sense only on the web. */
const WEB_PAGES: Record<string, (context: PageContext) => Block[]> = { pipeline: pipelineBlocks, search: searchBlocks };

const forWeb = onlyFor("html");

export class Site {
  readonly #document: Document;
  readonly #options: SiteOptions;
  readonly #memo: Memo;
  readonly #frame: Frame;
  #whole: { report: Report; problems: Problem[]; sidePages: Map<string, SidePage> } | undefined;

  constructor(document: Document, options: SiteOptions, memo: Memo) {
    this.#document = document;
    this.#options = options;
    this.#memo = memo;
    const { lang, words } = document.outline;
    const entries = document.paths
      .map((path) => document.headingOf(path))
      .filter(({ generated }) => generated !== "search");
    const parts = {
      title: document.titleIn(forWeb),
      lang,
      words,
      styles: options.assets.styles,
      entries: entries.map(({ path, part, number, title }) => ({
        path,
        part,
        title: numberedTitle(this.#writer(path), number, rewrite(title, forWeb)),
      })),
      downloads: (options.offersDownloads ? document.config.print.downloads : []).map((download) => ({
        label: downloadLabel(download, document.config.pages),
        path: downloadPath(download),
      })),
    };
    this.#frame = memo.get("frame", [JSON.stringify(parts)], () => new Frame(parts));
  }

  /** The report's pages, in reading order. */
  get pages(): string[] {
    return this.#document.paths;
  }

  /** The bibliographies, styles and other such files that the settings and the pages name, from the project's root. */
  get namedFiles(): string[] {
    const { config, outline } = this.#document;
    const { bibliographyFiles = [], csl } = outline.citationOptions;
    return [...bibliographyFiles, csl, config.macros, ...config.styles, ...config.scripts].flatMap(
      (named) => named?.file ?? [],
    );
  }

  /** Whether the report has no fault. If it has one, `files` throws it. */
  get isResolved(): boolean {
    return this.#resolved().problems.length === 0;
  }

  /** One file, with no more work than it needs. It throws the problems that are met on the way. */
  file(path: string): string | Uint8Array | undefined {
    if (this.pages.includes(path)) {
      const output = this.#page(path);
      throwIfAny([...this.#document.problems, ...output.gathered.problems].sort(byPlace));
      return this.#framed(output);
    }
    const asset = this.#options.assets.files.get(path);
    if (asset) return asset;
    if (path === SEARCH_INDEX) return this.#searchIndex();
    const { report, sidePages } = this.#resolved();
    const sidePage = sidePages.get(path);
    if (sidePage) return this.#frame.sidePage(this.#sidePage(sidePage).written);
    return report.files.get(path) ?? (path.startsWith("data/") ? this.files().get(path) : undefined);
  }

  /** The whole site. It throws every problem in it, those of failed tasks included. */
  files(): Files {
    const { report, problems, sidePages } = this.#resolved();
    const pages = this.pages.map((path) => this.#page(path));
    const sideOutputs = [...sidePages.values()].map((page) => this.#sidePage(page));
    const outputs = [...pages, ...sideOutputs];
    const index = this.#searchIndex();
    this.#document.materials.cache.save();
    throwIfAny([...problems, ...outputs.flatMap(({ gathered }) => gathered.problems)].sort(byPlace));

    const files: Files = new Map(this.#options.assets.files);
    const downloads = new Map(outputs.flatMap(({ gathered }) => gathered.files));
    // What only the manuscript shows stays off the site.
    for (const path of new Set(outputs.flatMap(({ linked }) => [...linked]))) {
      const content = files.get(path) ?? report.files.get(path) ?? downloads.get(path)?.();
      if (content !== undefined) files.set(path, content);
    }
    for (const output of pages) files.set(output.written.path, this.#framed(output));
    for (const { written } of sideOutputs) files.set(written.path, this.#frame.sidePage(written));
    return files.set(SEARCH_INDEX, index);
  }

  report(): Report {
    return this.#resolved().report;
  }

  #resolved(): { report: Report; problems: Problem[]; sidePages: Map<string, SidePage> } {
    if (this.#whole) return this.#whole;
    const { assets, privateFiles } = this.#options;
    const pages = provenancePages(this.#document.materials, this.#document.config, privateFiles, () => this.report());
    const sidePages = new Map(pages.map((page) => [page.path, page]));
    const isMade = (path: string): boolean =>
      assets.files.has(path) || sidePages.has(path) || path.startsWith("data/tasks-");
    this.#whole = { ...this.#document.report(isMade), sidePages };
    return this.#whole;
  }

  #writer(path: string): Writer {
    return new Writer(path, this.#document.materials, writeNode, this.#options.outdated);
  }

  #generate(path: string, build: (context: PageContext) => Block[]): { blocks: Block[]; gathered: Gathered } {
    const context = new PageContext(this.#document.materials, path);
    return { blocks: rewrite(build(context), resolver(context, [])), gathered: context.gathered };
  }

  #page(path: string): Output {
    const resolved = this.#document.resolve(path);
    return this.#memo.get(`html ${path}`, [resolved, [...this.#options.outdated].join()], () => {
      const own = this.#generate(path, WEB_PAGES[resolved.page.generated ?? ""] ?? (() => []));
      const page = rewritePage({ ...resolved.page, blocks: [...resolved.page.blocks, ...own.blocks] }, forWeb);
      const writer = this.#writer(path);
      const body = html`${titleBlock(writer, page)}${writer.write(page.blocks)}${footnotes(writer)}`;
      const sections = findAll(page.blocks, "heading")
        .filter(({ level, classes }) => level === 2 && !classes?.includes("unlisted"))
        .map(({ id = "", number, content }) => ({ id, title: numberedTitle(writer, number, withoutLinks(content)) }));
      const gathered = merge([resolved.gathered, own.gathered, { problems: writer.problems }]);
      const title = [page.number, this.#document.spell(page.title)].join(" ").trim();
      const head = metaTags(page, this.#document.outline.lang, (nodes) => this.#document.spell(nodes));
      let entries: SearchEntry[] | undefined;
      return {
        written: { path, title, head, body, sections, scripts: [...new Set(gathered.scripts)] },
        gathered,
        linked: writer.linked,
        entries: () => (entries ??= searchEntries(page, this.#document.materials.cache)),
      };
    });
  }

  #framed({ written }: Output): string {
    return this.#memo.get(`framed ${written.path}`, [written, this.#frame], () => this.#frame.page(written));
  }

  #sidePage({ path, title, blocks: build }: SidePage): Omit<Output, "entries"> {
    const { blocks, gathered } = this.#generate(path, build);
    const writer = this.#writer(path);
    const written = { path, title, body: writer.write(blocks), sections: [], scripts: [...new Set(gathered.scripts)] };
    return { written, gathered: merge([gathered, { problems: writer.problems }]), linked: writer.linked };
  }

  #searchIndex(): string {
    return searchIndex(this.pages.flatMap((path) => this.#page(path).entries()));
  }
}
