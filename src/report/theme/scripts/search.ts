import MiniSearch from "minisearch";
import type { SearchEntry } from "../../pages/search.ts";

const MOST_RESULTS = 30;
const CONTEXT = 90;

const entries = Reflect.get(window, "searchEntries") as SearchEntry[];
const input = document.getElementById("query") as HTMLInputElement;
// Unlike splitting at spaces, this also finds the words of Chinese.
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

const index = new MiniSearch({
  fields: ["title", "text"],
  tokenize: (text) => [...segmenter.segment(text)].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : [])),
  processTerm: (term) => term.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase(),
  searchOptions: { prefix: true, fuzzy: (term) => (term.length > 5 ? 1 : 0), combineWith: "AND", boost: { title: 3 } },
});
index.addAll(entries.map((entry, id) => ({ ...entry, id })));

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function excerpt(text: string, [term]: string[]): (Node | string)[] {
  const start = text.toLowerCase().indexOf(term);
  if (start < 0) return [text.slice(0, 2 * CONTEXT)];
  const end = start + term.length;
  const before = start > CONTEXT ? `…${text.slice(start - CONTEXT, start).replace(/^\S* /, "")}` : text.slice(0, start);
  return [before, element("mark", text.slice(start, end)), `${text.slice(end, end + CONTEXT)}…`];
}

function search(): void {
  const matches = index.search(input.value);
  const items = matches.slice(0, MOST_RESULTS).map(({ id, terms }) => {
    const { address, title, page, text } = entries[id];
    const link = Object.assign(element("a", title), { href: address });
    return element("li", link, page === title ? "" : element("small", page), element("p", ...excerpt(text, terms)));
  });
  document.getElementById("search-results")?.replaceChildren(...items);
  const count = `${matches.length} ${matches.length === 1 ? "section matches" : "sections match"}.`;
  document.getElementById("search-count")?.replaceChildren(input.value.trim() ? count : "");
}

input.value = new URLSearchParams(location.search).get("q") ?? "";
input.addEventListener("input", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  search();
});
input.focus();
search();
