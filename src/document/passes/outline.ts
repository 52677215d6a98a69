// What the pages of a report must know of each other: their numbers, labels and macros.

import type { PageEntry } from "../../config/pages/page-list.ts";
import type { SiteConfig } from "../../config/site.ts";
import { siteFileOf } from "../../config/site-schema.ts";
import { collect, describePlace, type Problem, UserError } from "../../core/errors.ts";
import { readText } from "../../core/files.ts";
import { publicOrigin } from "../../core/repository.ts";
import { type Macro, takeDefinitions } from "../../formats/tex/macros.ts";
import { withoutTexComments } from "../../formats/tex/text.ts";
import { type Blinding, giveawaysIn, ownerPageOf } from "../blind/giveaways.ts";
import { anonymised } from "../blind/pages.ts";
import type { CitationOptions } from "../citations/format.ts";
import type { Target } from "../context.ts";
import { labelKind } from "../labels.ts";
import type { Switches } from "../markdown/conditions.ts";
import { type Memo, signatureOf } from "../memo.ts";
import type { Page } from "../report.ts";
import { checkedLanguage, type Words, wordsFor } from "../words.ts";
import { citationOptions } from "./citation-options.ts";
import { withDates } from "./dates.ts";
import { type Counts, numberPage } from "./numbers.ts";
import { type FileSource, isCurrent, type PageSource, readPageSource } from "./source.ts";

export interface OutlinedPage {
  page: Page;
  source: PageSource;
}

export interface Outline {
  pages: OutlinedPage[];
  lang: string;
  words: Words;
  labels: Map<string, Target>;
  macros: Map<string, Macro>;
  /** Those of the first page. */
  switches: Switches;
  blinding?: Blinding;
  citationOptions: CitationOptions;
  /** The same for two outlines if a page would be resolved alike in both. */
  signature: string;
  problems: Problem[];
  warnings: Problem[];
}

export function hasAudit({ claims, papers }: FileSource["pipeline"]): boolean {
  return claims.length + papers.length > 0;
}

export function readOutline(config: SiteConfig, from: FileSource, memo: Memo): Outline {
  const { pipeline, root } = from;
  const hasContent = {
    audit: hasAudit(pipeline),
    pipeline: pipeline.steps.size > 0,
    references: true,
    search: true,
  };
  function readSource(entry: PageEntry, inherited: Switches): PageSource {
    const name = `source ${entry.name}`;
    const earlier = memo.latest<PageSource>(name);
    if (earlier && !isCurrent(earlier, from)) memo.forget(name);
    return memo.get(name, [JSON.stringify([entry, inherited])], () => readPageSource(entry, from, inherited));
  }
  const index = readSource(config.pages[0], config.isAnonymous ? { anonymous: true } : {});
  const read = [index, ...config.pages.slice(1).map((entry) => readSource(entry, index.switches))];
  if (index.header.isDraft && !pipeline.manuscript) {
    const remedy = "Remove draft: true once it may be published.";
    throw new UserError({ place: { file: read[0].page.file }, cause: "The first page is a draft.", remedy });
  }
  const sources = read.filter(
    ({ header, page, files }) =>
      (!header.isDraft || page === index.page) &&
      (!page.generated || hasContent[page.generated] || files.get(page.file)),
  );
  const problems = sources.flatMap((source) => source.problems);
  const tested = new Set(sources.flatMap((source) => source.tested.map((path) => path.split(".")[0])));
  const warnings = sources.flatMap((source) => source.warnings).filter(({ key = "" }) => !tested.has(key));
  for (const name of config.unlisted) {
    warnings.push({ cause: `content/${name} is not published, as site/site.yaml does not list it.` });
  }
  const [{ header: first }] = sources;
  const lang = checkedLanguage(
    config.lang ?? first.lang ?? "en",
    config.lang ? siteFileOf(pipeline) : sources[0].page.file,
  );
  const words = wordsFor(lang, config.words, problems, warnings);
  for (const { page } of sources.filter(({ header }) => header.lang && header.lang !== lang)) {
    warnings.push({
      place: { file: page.file },
      cause: `"lang" has no effect here, as the whole report is in "${lang}".`,
    });
  }
  const language = JSON.stringify([lang, words]);

  const repositories = index.switches.anonymous
    ? [config.repository, publicOrigin(root)].flatMap((address) => address || [])
    : undefined;
  let counts: Counts = { chapters: 0, appendices: 0, kinds: {} };
  const numbered = sources.map((source) => {
    const isNumbered = source.header.numbersSections ?? true;
    const result = memo.get(
      `numbers ${source.page.path}`,
      [source, language, JSON.stringify([counts, repositories])],
      () => {
        const dated = { ...source, page: { ...source.page, front: withDates(root, source, lang) } };
        const shown = repositories ? { ...dated, page: anonymised(dated.page, repositories) } : dated;
        const { page, targets, next } = numberPage(shown, counts, words, isNumbered);
        return { page, source, targets, next, signature: signatureOf([targets, source.macros]) };
      },
    );
    counts = result.next;
    return result;
  });
  const blinding = repositories && {
    giveaways: [...sources.flatMap(({ page }) => giveawaysIn(page.front)), ...repositories.flatMap(ownerPageOf)],
    repositories,
    exceptions: sources.flatMap(({ header }) => header.anonymousExcept),
  };
  const ownMacros = collect(problems, () => siteMacros(root, config)) ?? [];
  const macros = [...ownMacros, ...sources.flatMap((source) => source.macros)];
  return {
    pages: numbered,
    lang,
    words,
    labels: listLabels(
      numbered.flatMap(({ targets }) => targets),
      problems,
    ),
    // Reversed, so that the first definition of a name is the one that stays.
    macros: new Map(macros.reverse().map((macro) => [macro.name, macro])),
    switches: index.switches,
    blinding,
    citationOptions: {
      ...citationOptions(config, sources, from, lang, { problems, warnings }),
      withheld: repositories,
    },
    signature: [
      language,
      JSON.stringify([ownMacros, index.switches]),
      ...numbered.map(({ signature }) => signature),
    ].join(),
    problems,
    warnings,
  };
}

/** An id such as "summary" may recur on other pages. A label may not, nor may an equation's number. */
function listLabels(targets: Target[], problems: Problem[]): Map<string, Target> {
  const labels = new Map<string, Target>();
  const declared = new Map<string, Target>();
  const byName = new Map<string | undefined, Target>();
  for (const target of targets) {
    const { label, path, place, title, name, number } = target;
    // Only a heading has a title.
    const isGlobal = !title || labelKind(label) !== undefined;
    const key = isGlobal ? label : `${path}#${label}`;
    const earlier = declared.get(key);
    const namesake = name && number && !title ? byName.get(name) : undefined;
    if (earlier && (isGlobal || place)) {
      const where = earlier.place ? `: it is already used at ${describePlace(earlier.place)}` : "";
      problems.push({ place, cause: `Duplicate label "${label}"${where}.`, remedy: "Rename one of them." });
    } else if (namesake) {
      problems.push({
        place,
        cause: `"${label}" and "${namesake.label}" are both ${name}.`,
        remedy: "Change the \\tag.",
      });
    }
    declared.set(key, earlier ?? target);
    byName.set(name, target);
    if (isGlobal || !labels.has(label)) labels.set(label, target);
  }
  return labels;
}

function siteMacros(root: string, { macros: given }: SiteConfig): Macro[] {
  const macros: Macro[] = [];
  if (!given) return macros;
  const { tex, file, place } = given;
  takeDefinitions(
    withoutTexComments(file ? readText(root, file, place) : (tex ?? "")),
    file ? { file } : place,
    macros,
  );
  return macros;
}
