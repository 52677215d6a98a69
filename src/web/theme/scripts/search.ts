import { Finder, type Found, type SearchEntry } from "../../pages/search/find.ts";

/** In characters. */
const BEFORE_MATCH = 70;
const EXCERPT = 220;
const MOST_GUESSES_NAMED = 4;

const finder = new Finder(Reflect.get(window, "searchEntries") as SearchEntry[]);
const input = document.getElementById("query") as HTMLInputElement;

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

function marked(text: string, { matchesIn }: Found): (Node | string)[] {
  const matches = matchesIn(text);
  const pieces = matches.flatMap(({ start, end }, index) => [
    text.slice(matches[index - 1]?.end ?? 0, start),
    element("mark", text.slice(start, end)),
  ]);
  return [...pieces, text.slice(matches.at(-1)?.end ?? 0)];
}

/** The text around the first match, cut between words where it has spaces. */
function excerpt(text: string, { matchesIn }: Found): string {
  const from = Math.max((matchesIn(text)[0]?.start ?? 0) - BEFORE_MATCH, 0);
  const piece = text.slice(from, from + EXCERPT);
  const begun = from > 0 ? `…${piece.replace(/^\S{0,20} /, "")}` : piece;
  return from + EXCERPT < text.length ? `${begun.replace(/ \S{0,20}$/, "")}…` : begun;
}

function describe({ entries: { length }, guesses }: Found): string {
  if (length === 0) return "No section matches.";
  const named = guesses.slice(0, MOST_GUESSES_NAMED).map((word) => ` “${word}”`);
  return `${length} ${length === 1 ? "section matches" : "sections match"}${named}.`;
}

function search(): void {
  const found = finder.find(input.value);
  const items = found.entries.map(({ address, title, page, text }) => {
    const link = Object.assign(element("a", ...marked(title, found)), { href: address });
    const passage = element("p", ...marked(excerpt(text, found), found));
    return element("li", link, " ", page === title ? "" : element("small", page), passage);
  });
  document.getElementById("search-results")?.replaceChildren(...items);
  document.getElementById("search-count")?.replaceChildren(input.value.trim() && describe(found));
}

input.value = new URLSearchParams(location.search).get("q") ?? "";
input.addEventListener("input", () => {
  history.replaceState(null, "", `?${new URLSearchParams({ q: input.value })}`);
  search();
});
input.focus();
search();
