// All the text that can be got out of a file.
import { isUtf8 } from "node:buffer";
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { isPdf } from "../../core/files.ts";
import { textsInPdf } from "../../formats/pdf/pages.ts";

export interface FileText {
  text: string;
  /** Whether it is words for a reader. In markup or packed data, a short name may turn up by chance. */
  isProse: boolean;
  /** Its name within a zip. */
  member?: string;
}

/** Far below the longest string, and with room for a name that lies across two pieces. */
const [PIECE, OVERLAP] = [32e6, 1000];
const EMBEDDED = /data:[\w/+.-]+;base64,([\w+/=]+)/g;
const MARKUP = /<(script|style)\b.*?<\/\1>|<[^<>]*>/gs;
const ENTITY = /&(?:#(\d{1,6})|#x([\da-f]{1,5})|\w+);/gi;

export async function* textsInFile(path: string, bytes: Buffer): AsyncGenerator<FileText> {
  const members = unpacked(path, bytes);
  for (const [member, content] of members ?? [])
    for await (const text of textsInFile(member, content)) yield { ...text, member };
  if (members) return;
  if (bytes.subarray(0, 1024).includes("%PDF-"))
    for (const text of await textsInPdf(bytes)) yield { text, isProse: true };
  const isText = isUtf8(bytes) && !bytes.includes(0) && !isPdf(path);
  for (let start = 0; start < bytes.length; start += PIECE) {
    const piece = bytes.subarray(start, start + PIECE + OVERLAP);
    if (isText) yield* textsInSource(path, String(piece));
    // Without its zeros, UTF-16 reads as Latin-1 does.
    else
      for (const encoding of ["utf8", "latin1"] as const)
        yield { text: piece.toString(encoding).replaceAll("\0", ""), isProse: /\.([ct]sv|txt)$/i.test(path) };
  }
}

async function* textsInSource(path: string, source: string): AsyncGenerator<FileText> {
  for (const [, encoded] of source.matchAll(EMBEDDED)) yield* textsInFile("", Buffer.from(encoded, "base64"));
  const text = source.replace(EMBEDDED, "");
  if (/\.(html?|svg|xml|rels)$/i.test(path)) {
    yield { text: withoutEntities(text.replace(MARKUP, " ")), isProse: true };
    yield { text: withoutEntities(text), isProse: false };
  } else {
    yield { text: /\.(js|json|ipynb)$/i.test(path) ? text.replace(/\\[nt]/g, " ") : text, isProse: true };
  }
}

/** A named entity, such as &amp;, is taken for a space. */
function withoutEntities(markup: string): string {
  return markup.replace(ENTITY, (_, decimal, hex) =>
    decimal || hex ? String.fromCodePoint(Number(decimal ?? `0x${hex}`)) : " ",
  );
}

function unpacked(path: string, bytes: Buffer): [name: string, content: Buffer][] | undefined {
  try {
    if (bytes.toString("latin1", 0, 2) !== "PK") return [[path.replace(/\.gz$/i, ""), gunzipSync(bytes)]];
    return Object.entries(unzipSync(bytes)).map(([name, content]) => [name, Buffer.from(content)]);
  } catch {
    return undefined;
  }
}
