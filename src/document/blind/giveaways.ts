// What would tell a reviewer who wrote the paper, as its front matter has it.
import { inlines, plainText } from "../nodes.ts";
import type { Author, FrontMatter } from "../report.ts";
import { rewrite } from "../walk.ts";

export interface Giveaway {
  text: string;
  /** An address is an email, an ORCID or a home page. A word, such as a surname, may also be an ordinary one. */
  kind: "address" | "phrase" | "word";
}

/** What an anonymous report must not say. */
export interface Blinding {
  giveaways: Giveaway[];
  repositories: string[];
  /** The phrases that its author lets stand. */
  exceptions: string[];
}

const EMAIL = /[\w.+-]+@[\w-]+(\.[\w-]+)+/g;
const INSTITUTION = /univers|institu|college|school|hospital|clinic|cent(er|re)|laborator|academ|foundation/i;
const DEPARTMENT = /^(dep|facult|division|school of)/i;
const NO_NAME = /^(anonymous|authors?|team|group|consortium|[js]r|ph\.?d|m\.?d|m\.?sc|mph|i+)\.?$/i;

export function giveawaysIn({ authors, affiliations, thanks }: FrontMatter): Giveaway[] {
  const written = plainText([...thanks, ...authors.flatMap(({ name, note }) => [...name, ...note])], {
    hasNotes: true,
  });
  const addresses = [
    ...authors.flatMap(({ email, orcid, url }) => [email, orcid, url]),
    ...affiliations.map(({ url }) => url),
    ...(written.match(EMAIL) ?? []),
  ].flatMap((address) => address?.replace(/^\w+:\/\/(www\.)?|\/$/g, "") || []);
  const names = [...authors.flatMap(namesOf), ...affiliations.flatMap(({ text }) => institutionsIn(text))];
  return [
    ...addresses.map((text): Giveaway => ({ text, kind: "address" })),
    ...names.map((text): Giveaway => ({ text, kind: /\s/.test(text) ? "phrase" : "word" })),
  ];
}

/** One entry may hold several people, their degrees and, on further lines, their institution. */
function namesOf({ name }: Author): string[] {
  const unmarked = rewrite(name, ({ type }) =>
    type === "lineBreak" ? inlines(",") : type === "superscript" ? [] : undefined,
  );
  const parts = plainText(unmarked)
    .replace(EMAIL, "")
    .split(/[,;&()]| and /);
  return parts.flatMap((part) => {
    const words = part.split(" ").filter((word) => /\p{L}/u.test(word));
    if (DEPARTMENT.test(words[0] ?? "")) return [];
    const own = words.filter((word) => !NO_NAME.test(word));
    if (own.length === 0) return [];
    if (INSTITUTION.test(part) || words.slice(-1).some((word) => /^(authors?|team|group|consortium)$/i.test(word)))
      return words.join(" ");
    const surname = own[own.length - 1].replace(/[^\p{L}\p{M}]+$/u, "");
    const full = own.length > 1 ? [own.join(" "), `${own[0]} ${surname}`, `${surname} ${own[0]}`] : [];
    return [...full, ...(surname.length > 1 ? [surname] : [])];
  });
}

/** Of "Department of Botany, Example University, Oslo, Norway", only the university tells much. */
function institutionsIn(affiliation: string): string[] {
  const parts = affiliation.split(/\s*[,;]\s*/).filter((part) => /\p{L}/u.test(part) && !DEPARTMENT.test(part));
  return parts.filter((part, at) => at === 0 || INSTITUTION.test(part)).map((part) => part.replace(/^the /i, ""));
}
