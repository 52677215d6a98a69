// Gathers the citations of all pages, since a style's numbers and short forms depend on their order.
import { collect, describePlace, type Place, type Problem } from "../../core/errors.ts";
import { type CitationOptions, formatCitations } from "../citations/format.ts";
import { readLibrary } from "../citations/library.ts";
import { readCitationStyle } from "../citations/style.ts";
import { type Memo, signatureOf } from "../memo.ts";
import type { Page } from "../report.ts";
import type { Block, Citation, Inline, Node } from "../tree.ts";
import { findAll, walk } from "../walk.ts";
import { nodesOf } from "./page.ts";

export interface PageCitations {
  path: string;
  /** Each citation's position in the page's reading order. */
  order: Map<Citation, number>;
  /** The footnote that a citation stands in. */
  noteOf: Map<Citation, object>;
  /** Where the page asks for the list of references. */
  lists: (Place | undefined)[];
  signature: string;
}

export interface SetCitations {
  /** By the path of their page, in its reading order. */
  byPage: Map<string, Inline[][]>;
  references: Block[];
  /** The page that lists the references. */
  path: string;
  problems: Problem[];
}

export function citationsOf(page: Page): PageCitations {
  const order = new Map<Citation, number>();
  const noteOf = new Map<Citation, object>();
  function gather(nodes: Node[], note?: object): void {
    walk(nodes, (node) => {
      if (node.type === "citation" && !order.has(node)) order.set(node, order.size);
      if (node.type === "citation" && note) noteOf.set(node, note);
      if (node.type === "note") gather(node.content, note ?? node);
      if (node.type === "float" && node.computed?.values) gather([node.computed.values], note);
      return node.type !== "note";
    });
  }
  gather(nodesOf(page));
  const notes = [...new Set(noteOf.values())];
  const signature = signatureOf([...order.keys()].map((each) => [each.items, notes.indexOf(noteOf.get(each) ?? {})]));
  const lists = findAll(page.blocks, "bibliography").map(({ place }) => place);
  return { path: page.path, order, noteOf, lists, signature };
}

/** The list goes on the page `home`, unless another asks for it. */
export async function setCitations(
  root: string,
  pages: PageCitations[],
  options: CitationOptions,
  home: string,
  memo: Memo,
): Promise<SetCitations> {
  const { csl, bibliographyFiles = [], nocite = [] } = options;
  const cites = nocite.length + bibliographyFiles.length > 0 || pages.some(({ order }) => order.size > 0);
  const unread: Problem[] = [];
  const library = cites && readLibrary(root, bibliographyFiles, unread);
  const sources = [
    library && [...library.entries, library.definitions],
    csl && collect(unread, () => readCitationStyle(root, csl)),
  ];
  const inputs = [
    signatureOf([options, sources, unread]),
    ...pages.flatMap(({ path, signature }) => [path, signature]),
  ];
  const set = await memo.get("citations", inputs, () => format(root, pages, options));
  // The lines of its problems may have moved by the next time.
  if (set.problems.length > 0) memo.forget("citations");

  const [first, second] = pages.flatMap(({ path, lists }) => lists.map((place) => ({ path, place })));
  const problems = [...set.problems];
  if (second && first.place) {
    const cause = `The references are already listed at ${describePlace(first.place)}.`;
    problems.push({ place: second.place, cause, remedy: "A report has one list. Remove one of them." });
  }
  return { ...set, problems, path: first?.path ?? home };
}

async function format(
  root: string,
  pages: PageCitations[],
  options: CitationOptions,
): Promise<Omit<SetCitations, "path">> {
  const noteOf = new Map(pages.flatMap((page) => [...page.noteOf]));
  const all = pages.flatMap(({ order }) => [...order.keys()]);
  const { citations, references, problems } = await formatCitations(root, { ...options, noteOf }, all);
  const unclaimed = [...citations];
  return {
    byPage: new Map(pages.map(({ path, order }) => [path, unclaimed.splice(0, order.size)])),
    references,
    problems,
  };
}
