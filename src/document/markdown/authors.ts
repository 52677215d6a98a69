// Authors and their affiliations, in the several ways that Quarto and Pandoc's templates take them.

import * as z from "zod/mini";
import type { Locate } from "../../config/yaml.ts";
import { type Place, UserError } from "../../core/errors.ts";
import { isRecord } from "../../core/result.ts";
import { suggest } from "../../core/suggest.ts";
import type { Affiliation, Author, FrontMatter } from "../report.ts";
import { barsAsLineBreaks, flag, type HeaderReader, phrase, reportUnused, several } from "./header-fields.ts";

/** Text stands for a mapping with that name. Pandoc's scholarly filters write `Name: { email }` and `id: Name`. */
function named<Shape extends z.core.$ZodLooseShape>(shape: Shape) {
  function spelledOut(given: unknown): unknown {
    if (!isRecord(given)) return { name: given ?? "" };
    const entries = Object.entries(given).filter(([, value]) => value !== null);
    const [key, value] = entries[0] ?? [];
    if (entries.length !== 1 || key in shape) return Object.fromEntries(entries);
    return isRecord(value) ? { name: key, ...("id" in shape && { id: key }), ...value } : { id: key, name: value };
  }
  return z.pipe(z.transform(spelledOut), z.partial(z.looseObject(shape)));
}

const ADDRESS = [
  "group",
  "department",
  "name",
  "institution",
  "organization",
  "addressline",
  "address",
  "city",
  "region",
  "state",
  "postal-code",
  "country",
];
const NAME = ["literal", "given", "dropping-particle", "non-dropping-particle", "family"];

const affiliationShape: Record<string, typeof phrase> = Object.fromEntries(
  [...ADDRESS, "id", "code", "num", "index", "ref", "url"].map((key) => [key, phrase]),
);
const affiliations = several(named(affiliationShape));
const flags = { corresponding: flag, correspondence: flag, "equal-contributor": flag, equal_contributor: flag };
const authorShape = {
  name: z.union([phrase, z.record(z.string(), phrase)], "Give a name."),
  affiliation: affiliations,
  affiliations,
  institute: affiliations,
  orcid: phrase,
  email: z.string(),
  url: z.string(),
  note: phrase,
  ...flags,
  attributes: z.union([z.array(z.string()), z.partial(z.object(flags))]),
};
const authors = z.nullable(several(named(authorShape)));

export const authorFields = {
  author: authors,
  authors,
  affiliations,
  affiliation: affiliations,
  address: affiliations,
  institute: affiliations,
};

type Fields = Partial<z.infer<z.ZodMiniObject<typeof authorFields>>>;
type Institution = z.infer<typeof affiliations>[number];

export function readAuthors(
  data: Fields,
  locate: Locate,
  reader: HeaderReader,
): Pick<FrontMatter, "authors" | "affiliations"> {
  const shared = data.affiliations ?? data.institute ?? data.affiliation ?? data.address ?? [];
  const key = data.authors ? "authors" : "author";
  // An empty name is how a blinded manuscript has none.
  const people = (data[key] ?? []).filter(({ name }) => name !== "");
  const ownOf = (person: (typeof people)[number]) =>
    person.affiliations ?? person.affiliation ?? person.institute ?? [];
  const declared = [...shared, ...people.flatMap(ownOf)];
  const listed: Affiliation[] = [];

  function enlist(given: Institution, place: Place): number {
    const id = given.ref ?? given.name;
    const byNumber = /^\d+$/.test(id ?? "") ? shared[Number(id) - 1] : undefined;
    const found =
      declared.find((other) => id !== undefined && (other.id ?? other.code ?? other.num ?? other.index) === id) ??
      byNumber;
    if (!found && given.ref !== undefined) {
      const remedy = suggest(
        given.ref,
        declared.flatMap((other) => other.id ?? []),
      );
      throw new UserError({ place, cause: `No affiliation has the id "${given.ref}".`, remedy });
    }
    const institution = found ?? given;
    reportUnused(institution, Object.keys(affiliationShape), () => place, reader.warnings);
    const text = ADDRESS.flatMap((part) => institution[part] ?? []).join(", ");
    const index = listed.findIndex((other) => other.text === text);
    return index >= 0 ? index : listed.push({ text, url: institution.url }) - 1;
  }

  /** "1, 2" names two of the shared affiliations. */
  function spread(given: Institution): Institution[] {
    const refs = given.name?.split(/\s*,\s*/) ?? [];
    const isId = (ref: string): boolean => /^\d+$/.test(ref) || shared.some(({ id, code }) => (id ?? code) === ref);
    return refs.length > 1 && refs.every(isId) ? refs.map((ref) => ({ ref })) : [given];
  }

  const read = people.map((person, index): Author => {
    const at: Locate = (...path) => locate(key, index, ...path);
    reportUnused(person, Object.keys(authorShape), at, reader.warnings);
    const { name, attributes = [] } = person;
    const written = typeof name === "object" ? NAME.flatMap((part) => name[part] ?? []).join(" ") : name;
    if (!written) throw new UserError({ place: at(), cause: "This author has no name.", remedy: "Add name: …" });
    const has = (flag: keyof typeof flags): boolean =>
      person[flag] ?? (Array.isArray(attributes) ? attributes.includes(flag) : attributes[flag] === true);
    const own = ownOf(person).flatMap(spread);
    return {
      name: reader.inlines(barsAsLineBreaks(written), at()),
      affiliations: own.map((given) => enlist(given, at())),
      orcid: person.orcid?.replace(/^https?:\/\/orcid\.org\//, ""),
      email: person.email,
      url: person.url,
      isCorresponding: has("corresponding") || has("correspondence"),
      isEqualContributor: has("equal-contributor") || has("equal_contributor"),
      note: reader.inlines(person.note ?? "", at("note")),
    };
  });
  for (const institution of shared) enlist(institution, locate("affiliations"));
  return { authors: read, affiliations: listed };
}
