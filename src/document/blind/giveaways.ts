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
/** Without a department's part, as in example.edu or example.ac.uk. */
const EMAIL_DOMAIN = /@(?:[\w-]+\.)*?([\w-]+\.(?:(?:ac|co|com|edu|gov|org)\.)?[a-z]+)$/i;
const UNIVERSITY = /^University of (.+)$|^(.+?)(?: State)? University$/;
const SORT_OF_UNIVERSITY = /^(National|State|Technical|Technology|Medical|Open|Free|City|Central|Catholic|American)$/;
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
  const institutions = affiliations.flatMap(({ text }) => institutionsIn(text));
  const names = [...authors.flatMap(namesOf), ...institutions, ...institutions.flatMap(shortNameOf)];
  const domains = addresses.flatMap((address) => EMAIL_DOMAIN.exec(address)?.[1] ?? []);
  return [
    ...addresses.map((text): Giveaway => ({ text, kind: "address" })),
    // Like a name, and unlike an address, a domain may stand in a reference.
    ...domains.map((text): Giveaway => ({ text, kind: "phrase" })),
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

/** As in "the Example review board", for Example University. */
function shortNameOf(institution: string): string[] {
  const [, after, before] = UNIVERSITY.exec(institution) ?? [];
  const name = after ?? before;
  return name && !SORT_OF_UNIVERSITY.test(name) ? [name] : [];
}

/** The page that lists all of an owner's repositories, as github.com/quill does. */
export function ownerPageOf(repository: string): Giveaway[] {
  const [host, owner, name] = repository.replace(/^\w+:\/\/(www\.)?/, "").split("/");
  return name
    ? [`${host}/${owner}`, `${owner}.${host.replace(/\w+$/, "io")}`].map((text) => ({ text, kind: "address" }))
    : [];
}
