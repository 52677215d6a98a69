// Writes steps into a pipeline's YAML as a person would lay them out, and keeps all else that stands there.
import { type Document, isSeq, parseDocument, type YAMLMap, type YAMLSeq } from "yaml";

/** What a user may have added to a step, which adopting it afresh keeps. */
const USERS_KEYS = ["timeout", "memory", "cpus", "log"];

const FRESH = `folder: ..
adopted: true

# To check what the paper prints, name it, or paste a table into a file:
# paper: paper.pdf
# claims:
#   table-1: { printed: paper/table-1.txt, against: NAME }

experiments:
`;

export interface Additions {
  /** By their names. One that is there already is replaced. */
  steps: Map<string, object>;
  readings: Map<string, string>;
  /** Its path from the root, if there is one. */
  patch?: string;
}

export function withSteps(text: string | undefined, { steps, readings, patch }: Additions): string {
  const document = parseDocument(text ?? FRESH);
  if (patch && !document.has("patch"))
    (document.contents as YAMLMap).items.splice(2, 0, document.createPair("patch", patch));
  if (!document.get("experiments")) document.set("experiments", document.createNode({}));
  const experiments = document.get("experiments") as YAMLMap;
  for (const [name, entry] of steps) {
    const node = document.createNode(entry, { aliasDuplicateObjects: false }) as YAMLMap;
    for (const { value } of node.items) if (isSeq(value)) value.flow = true;
    const own = (experiments.get(name) as YAMLMap | undefined)?.items.filter(({ key }) =>
      USERS_KEYS.includes(String(key)),
    );
    node.items.push(...(own ?? []));
    experiments.set(name, node);
  }
  for (const [name, file] of readings) experiments.set(name, document.createNode({ file }, { flow: true }));
  return laidOut(document);
}

/** `path` is from the folder where that file's paths start. */
export function withInclude(text: string, path: string): string {
  const document = parseDocument(text);
  const included = document.get("include") as YAMLSeq | undefined;
  if (included) included.add(path);
  else document.set("include", document.createNode([path], { flow: true }));
  return laidOut(document);
}

export function startOf(text: string): string {
  return String(parseDocument(text).get("folder") ?? ".");
}

function laidOut(document: Document): string {
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}
