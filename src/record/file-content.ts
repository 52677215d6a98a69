// What a file says and how it looks, apart from how its bytes happen to fall.
import { gunzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { type DefaultTreeAdapterTypes, parse } from "parse5";
import { hash } from "../core/hash.ts";
import { mapPages } from "../formats/pdf/pages.ts";
import { pixelsIn } from "../formats/pixels.ts";
import type { Tolerance } from "./rounding.ts";
import { type RunTimes, withoutMetadata, withoutRandomNames, withoutRStamps, withoutRunTimes } from "./stamps.ts";
import { linesOf, textIn, wordsAndNumbers } from "./text-content.ts";

export interface FileContent {
  /** What must be the same on any machine, within rounding. */
  says?: Iterable<unknown>;
  /**
   * Only where a date, a program's version or the machine's fonts can give other bytes for the same results.
   * Two files look the same if any one of these hashes is.
   */
  looks?: string[];
  /** A hash of how it looks, less what programs name at random. Two runs on one machine must agree in it. */
  repeats?: string;
}

/** Formats whose bytes vary by themselves. */
const VARYING =
  /\.(?:pdf|png|jpe?g|gif|tiff?|bmp|webp|svg|e?ps|emf|wmf|rds|rda|rdata|qs|fst|pkl|pickle|joblib|npz|mat|dta|sav|zsav|xpt|sas7bdat|gph|ster|h5|hdf5|nc|parquet|feather|sqlite|xlsx?|docx|pptx|od[st]|zip|gz|html?|ipynb|log|rout|smcl)$/i;
/** Where an office file keeps its author and dates. */
const DOCUMENT_PROPERTIES = /^(docProps\/|meta\.xml$)/;
const UNSEEN_ELEMENTS = new Set(["script", "style", "metadata", "head"]);
const EMBEDDED_PICTURE = /data:image\/(?:png|jpeg);base64,[\w+/=\s]+/g;
const NAME = /[\w-]+/g;

export function variesByItself(path: string): boolean {
  return VARYING.test(path);
}

export async function contentOf(
  bytes: Buffer,
  path: string,
  times: RunTimes,
  tolerance: Tolerance,
): Promise<FileContent> {
  const undated: Undated = (text) => withoutRunTimes(text, times);
  if (!variesByItself(path)) {
    const text = textIn(bytes, path);
    return { says: text === undefined ? undefined : linesOf(undated(text), tolerance) };
  }
  const { says, look, repeats } = await readVarying(bytes, path, undated);
  return { says, looks: [hash(withoutMetadata(bytes)), hash(look)], repeats: hash(repeats ?? look) };
}

/** A published log. What it sends to its two streams may arrive in either order. */
export function logContent(log: string, times: RunTimes): FileContent {
  const undated = withoutRunTimes(log, times);
  const lines = withoutRandomNames(undated).split("\n").sort().join("\n");
  return { says: linesOf(lines, "published"), looks: [hash(undated)], repeats: hash(lines) };
}

type Undated = (text: string) => string;

interface Reading {
  says?: unknown[];
  look: string;
  repeats?: string;
}

async function readVarying(bytes: Buffer, path: string, undated: Undated): Promise<Reading> {
  if (/\.(html?|svg)$/i.test(path)) return readMarkup(undated(String(bytes)));
  if (/\.(log|rout|smcl)$/i.test(path))
    return { ...readOpaque(bytes, undated), says: numbersIn(undated(String(bytes))) };
  const picture = pixelHash(bytes);
  if (picture) return { look: picture };
  const pages =
    /\.pdf$/i.test(path) && (await mapPages(bytes, ({ text, pixels }) => ({ text, look: hash(pixels.data) })));
  if (!pages) return readOpaque(bytes, undated);
  const text = pages.map((page) => page.text).join("\n");
  const look = pages.map((page) => page.look).join();
  // A page that prints the time of its run is drawn otherwise in each, and only its text can show that it repeats.
  const hasTime = (words: string): boolean => undated(words).split(":").length < words.split(":").length;
  const repeats = pages.map((page) => (hasTime(page.text) ? undated(page.text) : page.look));
  return { says: numbersIn(undated(text)), look, repeats: repeats.join() };
}

function numbersIn(text: string): number[] {
  return wordsAndNumbers(withoutRandomNames(text)).filter((part) => typeof part === "number");
}

function pixelHash(bytes: Buffer): string | undefined {
  const pixels = pixelsIn(bytes);
  return pixels && `${pixels.width} ${hash(pixels.data)}`;
}

/** A hash of each. */
export function embeddedPictures(markup: string): string[] {
  return (markup.match(EMBEDDED_PICTURE) ?? []).map((address) => {
    const bytes = Buffer.from(address.split(",")[1], "base64");
    return pixelHash(bytes) ?? hash(bytes);
  });
}

function readMarkup(source: string): Reading {
  const words: string[] = [];
  // Packages such as gt and pandas draw their ids at random, so each is known by its place.
  const ids = new Map<string, string>();
  const waiting: [node: DefaultTreeAdapterTypes.Node, isSeen: boolean][] = [[parse(source), true]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, isSeen] = next;
    if (node.nodeName === "#text" && isSeen) words.push((node as DefaultTreeAdapterTypes.TextNode).value);
    const id = "attrs" in node && node.attrs.find(({ name }) => name === "id")?.value;
    if (id && /^\D.{5}/.test(id)) ids.set(id, `id-${ids.size}`);
    if (!("childNodes" in node)) continue;
    for (const child of node.childNodes.toReversed())
      waiting.push([child, isSeen && !UNSEEN_ELEMENTS.has(node.nodeName)]);
  }
  const text = words.join(" ");
  const pictures = embeddedPictures(source);
  const markup = source.replace(EMBEDDED_PICTURE, "").replace(NAME, (name) => ids.get(name) ?? name);
  const rest = text + withoutMetadata(Buffer.from(markup));
  return { says: numbersIn(text), look: pictures + rest, repeats: pictures + withoutRandomNames(rest) };
}

/** A format that only its own program can read. It is unpacked, since zip and gzip note the time. */
function readOpaque(bytes: Buffer, undated: Undated): Reading {
  const look = unpacked(bytes).map(withoutRStamps).map(withoutMetadata).map(undated).join("\0");
  return { look, repeats: withoutRandomNames(look) };
}

function unpacked(bytes: Buffer): Buffer[] {
  try {
    if (bytes.toString("latin1", 0, 2) !== "PK") return [gunzipSync(bytes, { maxOutputLength: 256e6 })];
    const members = Object.entries(unzipSync(bytes, { filter: ({ name }) => !DOCUMENT_PROPERTIES.test(name) }));
    return members.sort(([a], [b]) => (a < b ? -1 : 1)).flatMap((member) => member.map((part) => Buffer.from(part)));
  } catch {
    return [bytes];
  }
}
