import { existsSync } from "node:fs";
import { join } from "node:path";
import { audit } from "../audit/audit.ts";
import type { Pipeline } from "../config/pipeline.ts";
import type { SiteConfig } from "../config/site.ts";
import { collect, type Problem, throwIfAny } from "../core/errors.ts";
import type { Files } from "../core/folder.ts";
import type { Results } from "../runner/results.ts";
import { Addresses, relativeAddress } from "./addresses.ts";
import type { Assets } from "./assets.ts";
import { Bibliography } from "./bibliography/bibliography.ts";
import { RenderCache } from "./cache.ts";
import type { Report } from "./context.ts";
import { type Html, html, joined, plainText, raw, withoutLinks } from "./html.ts";
import { type Frame, layOut, layOutAside, type WrittenPage } from "./layout.ts";
import { outline } from "./outline.ts";
import { type Page, readPage } from "./page.ts";
import { auditPage } from "./pages/audit.ts";
import { pipelinePage } from "./pages/pipeline.ts";
import { provenancePages } from "./pages/provenance.ts";
import { SEARCH_INDEX, searchIndex, searchPage } from "./pages/search.ts";
import { type Origin, Writer } from "./writer.ts";

const GENERATED: Record<string, (writer: Writer) => Html> = {
  "audit.md": auditPage,
  "pipeline.md": pipelinePage,
  "references.md": (writer) => writer.report.bibliography.render(),
  "search.md": searchPage,
};

export interface Site {
  files: Files;
  frame: Frame;
}

/** Renders the whole site in memory, or throws every problem in it, those of failed tasks included. */
export function renderSite(pipeline: Pipeline, config: SiteConfig, results: Results, assets: Assets): Site {
  const { root } = pipeline;
  const problems = results.failures();
  const cache = new RenderCache(root);
  const bibliography = new Bibliography(root, cache, problems);
  const isEmpty: Record<string, boolean> = {
    "audit.md": pipeline.claims.length === 0,
    "pipeline.md": pipeline.steps.size === 0,
    "references.md": bibliography.isEmpty,
  };
  const pages = config.pages
    .filter(({ name }) => !isEmpty[name] || existsSync(join(root, "content", name)))
    .flatMap((entry) => collect(problems, () => readPage(root, entry, cache)) ?? []);
  const report: Report = {
    pipeline,
    results,
    audited: collect(problems, () => audit(pipeline, results)) ?? [],
    outline: outline(pages, problems),
    bibliography,
    addresses: new Addresses(root),
    cache,
    problems,
  };

  // The references come last, when every other page has made its citations.
  const isLast = (page: Page): number => Number(page.name === "references.md");
  const bodies = new Map(
    pages.toSorted((a, b) => isLast(a) - isLast(b)).map((page) => [page, writePage(report, page, !isEmpty[page.name])]),
  );
  const written = pages.map((page) => bodies.get(page) as WrittenPage);
  const frame: Frame = {
    title: config.title ?? plainText(written[0].title),
    lang: config.lang,
    styles: assets.styles,
    pages: written.filter(({ path }) => path !== "search.html"),
  };

  const { files } = report.addresses;
  for (const [path, content] of assets.files) files.set(path, content);
  for (const page of written) files.set(page.path, layOut(frame, page));
  for (const { path, title, body } of provenancePages(report)) files.set(path, layOutAside(frame, path, title, body));
  files.set(SEARCH_INDEX, searchIndex(frame.pages));
  throwIfAny([...problems, ...report.addresses.check()].sort(byPlace));
  cache.prune();
  return { files, frame };
}

function writePage(report: Report, page: Page, isGenerated: boolean): WrittenPage {
  const { path, part, file, front, template, headings } = page;
  const writer = new Writer(report, path);
  const origin: Origin = { template, placeOf: (line) => ({ file, line }) };
  const line = (name: string, ...texts: (string | undefined)[]): Html | false => {
    const phrases = texts.flatMap((text) => (text ? writer.phrase(text, origin.placeOf(1)) : []));
    return phrases.length > 0 && html`<p class="${name}">${joined(phrases, " · ")}</p>`;
  };
  const byline = html`${line("subtitle", front.subtitle)}${line("byline", ...[front.author].flat(), front.date)}${line("abstract", front.abstract)}`;
  const text = writer.write(origin).text.replace("</h1>", (end) => end + byline.text);
  return {
    path,
    address: relativeAddress("", path),
    part,
    title: withoutLinks(writer.headingText(headings[0], origin)),
    body: html`${raw(text)}${isGenerated && GENERATED[page.name]?.(writer)}`,
  };
}

function byPlace({ place: a }: Problem, { place: b }: Problem): number {
  const [first, second] = [a?.file ?? "", b?.file ?? ""];
  return first === second ? (a?.line ?? 0) - (b?.line ?? 0) : first < second ? -1 : 1;
}
