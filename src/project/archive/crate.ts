// The archive's metadata, in RO-Crate 1.1: https://www.researchobject.org/ro-crate/specification/1.1/

import { lookup } from "mrmime";
import { sealText } from "../../core/own-files.ts";
import { jsonFile } from "../../core/own-package.ts";
import { encodePath } from "../../core/text.ts";
import type { Software } from "../../runner/package-versions.ts";
import type { HashedFile } from "../../runner/results.ts";
import type { Description } from "./description.ts";

export const CRATE_FILE = "ro-crate-metadata.json";

const SPECIFICATION = "https://w3id.org/ro/crate/1.1";
const LICENCE_FILE = /^(LICEN[CS]E|COPYING)(\.\w+)?$/i;

type Entity = { "@id": string; [property: string]: unknown };

const reference = ({ "@id": id }: Entity): Entity => ({ "@id": id });

export function crate(paper: Description, files: HashedFile[], software: Software[]): Buffer {
  const parts = files.map(({ path, hash, size }) => ({
    "@id": encodePath(path),
    "@type": "File",
    name: path,
    contentSize: String(size),
    encodingFormat: lookup(path),
    sha256: hash,
  }));
  const places = [...new Set(paper.authors.flatMap(({ affiliations }) => affiliations))];
  const organisations = places.map((name, index) => ({
    "@id": `#organization-${index + 1}`,
    "@type": "Organization",
    name,
  }));
  const people = paper.authors.map(({ name, orcid, affiliations }, index) => ({
    "@id": orcid ? `https://orcid.org/${orcid.replace(/.*orcid\.org\//, "")}` : `#author-${index + 1}`,
    "@type": "Person",
    name,
    affiliation: affiliations.map((place) => reference(organisations[places.indexOf(place)])),
  }));
  const programs = software.map(({ name, version }, index) => ({
    "@id": `#software-${index + 1}`,
    "@type": "SoftwareApplication",
    name,
    version,
  }));
  const making = {
    "@id": "#build",
    "@type": "CreateAction",
    name: "recount build",
    instrument: programs.map(reference),
    result: { "@id": "./" },
  };
  const licence = parts.find(({ name }) => LICENCE_FILE.test(name));
  const dataset = {
    "@id": "./",
    "@type": "Dataset",
    name: paper.title,
    description: paper.abstract || `The sources, results and report of “${paper.title}”.`,
    datePublished: paper.date,
    identifier: paper.doi && `https://doi.org/${paper.doi.replace(/.*doi\.org\//, "")}`,
    inLanguage: paper.lang,
    keywords: paper.keywords.join(", ") || undefined,
    license: licence ? reference(licence) : "No licence is stated.",
    author: people.map(reference),
    mentions: reference(making),
    hasPart: parts.map(reference),
  };
  const descriptor = {
    "@id": CRATE_FILE,
    "@type": "CreativeWork",
    conformsTo: { "@id": SPECIFICATION },
    about: reference(dataset),
    description: "",
  };
  const json = jsonFile({
    "@context": [`${SPECIFICATION}/context`, { sha256: "http://schema.org/sha256" }],
    "@graph": [dataset, ...people, ...organisations, making, ...programs, ...parts, descriptor],
  });
  // The seal goes in that last description.
  const end = json.lastIndexOf('"');
  return sealText(json.slice(0, end), json.slice(end));
}
