// The one check that nothing which is about to be written names the authors of an anonymous report.
import { type Place, type Problem, throwIfAny } from "../../core/errors.ts";
import type { Files } from "../../core/folder.ts";
import { inlines, isRaw, plainText } from "../nodes.ts";
import type { Report } from "../report.ts";
import type { Node } from "../tree.ts";
import { findAll, rewrite, walk } from "../walk.ts";
import { textsInFile } from "./file-texts.ts";
import { type Mention, Search } from "./search.ts";

export interface Written {
  /** The text, as this format shows it. */
  nodes: Node[];
  /** The files that the text was set in. */
  typeset: Files;
  others: Files;
}

const PASSAGES = /^(paragraph|plain|heading|codeBlock)$/;
/** These are also read singly, as a title or a caption holds them with no passage around. */
const LEAVES = /^(text|code|math)$/;
/** The parts of a Word file that hold none of the text. */
const AROUND_THE_TEXT = /^(docProps\/|word\/(header|footer))/;
const IF_MEANT = "If it gives nobody away, list its phrase under anonymous-except in the front matter.";
/** A citation stands for a year, so that "Quill [-@key]" reads as a citation too. */
const ANY_YEAR = " 2000 ";

/** The tree knows the line of each mention, and which are citations. The files then show all that is not in the tree. */
export async function refuseGiveaways(report: Report, { nodes, typeset, others }: Written): Promise<void> {
  if (!report.blinding) return;
  const search = new Search(report.blinding);
  const problems: Problem[] = [];
  const refuse = (place: Place | undefined, subject: string, mentions: Mention[], remedy: string): void => {
    for (const { text, excerpt } of new Map(mentions.map((mention) => [mention.text, mention])).values())
      problems.push({ place, cause: `${subject} says "${text}": …${excerpt}…`, remedy: `${remedy} ${IF_MEANT}` });
  };

  const [{ file, front }] = report.pages;
  const title = { text: [report.title, ...front.keywords].join(", "), place: { file } };
  for (const { text, place } of [title, ...passagesOf(nodes, { file })]) {
    const mentions = search.mentionsIn(text).filter(({ isCitation }) => !isCitation);
    refuse(place, "The anonymous text", mentions, 'Hide it, as in [text]{.content-hidden when-meta="anonymous"}.');
  }
  for (const { to, url, place } of findAll(nodes, "image")) {
    const picture = to && report.files.get(to.path);
    if (picture)
      refuse(place, `The picture ${url}`, await mentionsInFile(search, to.path, picture), "Remove it there.");
  }
  throwIfAny(problems);

  // Any name left in the tree is a citation or an exception. The typeset files may repeat it, amid markup that hides why.
  const inTree = search.mentionsIn(plainText(nodes, { hasNotes: true }), { withExceptions: true });
  const vouched = new Set(inTree.flatMap(({ text }) => text.split(" ")));
  // BibTeX has the given name that a style has cut short.
  const isVouched = ({ text, kind }: Mention): boolean =>
    kind !== "address" && text.split(" ").some((word) => vouched.has(word));
  for (const [path, content] of [...typeset, ...others]) {
    const mentions = await mentionsInFile(search, path, content, typeset.has(path) ? isVouched : undefined);
    refuse(undefined, `The anonymous report's ${path}`, mentions, "Remove it from the file that this is made of.");
  }
  throwIfAny(problems);
}

async function mentionsInFile(
  search: Search,
  path: string,
  content: string | Uint8Array,
  isVouched?: (mention: Mention) => boolean,
): Promise<Mention[]> {
  // A file's name has no capitals to tell a surname by.
  let mentions = search.mentionsIn(path.toUpperCase());
  for await (const { text, isProse, member = "" } of textsInFile(path, Buffer.from(content))) {
    const found = search.mentionsIn(text).filter(({ kind }) => isProse || kind !== "word");
    mentions = mentions.concat(AROUND_THE_TEXT.test(member) ? found : found.filter((one) => !isVouched?.(one)));
  }
  return mentions;
}

/** All that the nodes say, apart from their citations and references, which a journal wants kept. */
function passagesOf(nodes: Node[], start: Place): { text: string; place: Place }[] {
  const uncited = rewrite(nodes, (node) => {
    if (node.type === "citation")
      return inlines(node.items.map(({ prefix, suffix }) => [prefix, ANY_YEAR, suffix, " "]));
    return node.type === "bibliography" ? [] : undefined;
  });
  const passages: { text: string; place: Place }[] = [];
  let place = start;
  const add = (text: string): unknown => passages.push({ text, place });
  const read = new Set<Node>();
  walk(uncited, (node) => {
    if ("place" in node && node.place) place = node.place;
    if (node.type === "link") add(node.url.toUpperCase());
    if (node.type === "image") add(node.alt);
    if (node.type === "plot") add(JSON.stringify(node.figure));
    if (isRaw(node)) add(node.text);
    else if (PASSAGES.test(node.type)) {
      add(plainText([node]));
      walk([node], (inner) => read.add(inner));
    } else if (LEAVES.test(node.type) && !read.has(node)) add(plainText([node]));
  });
  return passages;
}
