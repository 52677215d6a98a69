import { join } from "node:path";
import { collect, type Place, type Problem, UserError } from "../../core/errors.ts";
import { listFiles, readText } from "../../core/files.ts";
import { suggest } from "../../core/suggest.ts";
import type { RenderCache } from "../cache.ts";
import { type Html, html, joined, plainText, raw } from "../html.ts";
import type { Source } from "./parse.ts";

/** The sources in every .bib file under content/, in author–year style. */
export class Bibliography {
  readonly #sources = new Map<string, Source & { place: Place }>();
  readonly #cited = new Set<Source>();

  constructor(root: string, cache: RenderCache, problems: Problem[]) {
    for (const name of listFiles(join(root, "content")).filter((path) => /\.bib$/i.test(path))) {
      const file = `content/${name}`;
      const parsed = cache.call("parseBibtex", collect(problems, () => readText(root, file)) ?? "");
      problems.push(...parsed.problems.map(({ line, ...problem }) => ({ ...problem, place: { file, line } })));
      for (const source of parsed.sources) {
        const place = { file, line: source.line };
        const earlier = this.#sources.get(source.key)?.place;
        const cause = `The key "${source.key}" is already used at ${earlier?.file}:${earlier?.line}.`;
        if (earlier) problems.push({ place, cause, remedy: "Remove or rename one of the two entries." });
        else this.#sources.set(source.key, { ...source, place });
      }
    }
  }

  get isEmpty(): boolean {
    return this.#sources.size === 0;
  }

  cite(key: string): { names: string; year: string; id: string } {
    const source = this.#sources.get(key);
    if (!source) {
      const remedy = `${suggest(key, this.#sources.keys())} Add it to a .bib file in content/, or write \\@ for an at sign.`;
      throw new UserError({ cause: `Unknown citation @${key}.`, remedy });
    }
    this.#cited.add(source);
    return { names: shortNames(source), year: this.#year(source), id: `ref-${key}` };
  }

  /** The works cited so far. */
  render(): Html {
    const sortKey = (source: Source): string =>
      `${source.authors.map(({ family }) => family).join("\t") || shortNames(source)}\t\t${this.#year(source)}`
        .normalize("NFD")
        .toLowerCase();
    const sorted = [...this.#cited].sort((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1));
    return html`<ul class="references">\n${sorted.map((source) => this.#entry(source))}</ul>`;
  }

  #entry(source: Source): Html {
    const { key, authors, title, container, details, url } = source;
    const names = authors.map(({ family, given }) => (given ? `${family}, ${initials(given)}` : family));
    const where = joined([container && html`<i>${raw(container)}</i>`, details && raw(details)].filter(Boolean), ", ");
    const sentence = (part: Html): Html | "" => part.text && html` ${part}${/[.?!]$/.test(plainText(part)) ? "" : "."}`;
    const link = url && html` <a href="${url}">${url}</a>`;
    const work = container || !title ? raw(title) : html`<i>${raw(title)}</i>`;
    return html`<li id="ref-${key}">${list(names)} (${this.#year(source)}).${sentence(work)}${sentence(where)}${link}</li>\n`;
  }

  /** With a letter where the same authors have several works in one year. */
  #year(source: Source): string {
    const twins = [...this.#sources.values()].filter(
      (other) => other.year === source.year && shortNames(other) === shortNames(source),
    );
    const index = twins.findIndex(({ key }) => key === source.key);
    return twins.length > 1 ? source.year + String.fromCharCode(97 + (index % 26)) : source.year;
  }
}

function shortNames({ authors, title }: Source): string {
  const families = authors.map(({ family }) => family);
  if (families.length === 0) return plainText(raw(title));
  return families.length > 2 ? `${families[0]} et al.` : list(families);
}

function list(names: string[]): string {
  const others = names.slice(0, -1).join(", ");
  if (names.at(-1) === "others") return `${others} et al.`;
  return others ? `${others} and ${names.at(-1)}` : (names[0] ?? "");
}

function initials(given: string): string {
  return given.replace(/(\p{Lu})[\p{Ll}\p{M}]*\.?/gu, "$1.");
}
