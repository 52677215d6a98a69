// A picture's file may say who made it, and where. An anonymous report has the picture alone.
import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { JPG } from "image-size/types/jpg";
import type { Files } from "../../core/folder.ts";
import { hash } from "../../core/hash.ts";

const PICTURE = /\.(png|jpe?g|svg|gif|webp|avif)$/i;
/** The chunks of a PNG that hold text, Exif data or a time. */
const PNG_NOTES = /^(tEXt|zTXt|iTXt|eXIf|tIME)$/;
/** The segments of a JPEG that hold Exif, XMP and IPTC data, and comments. */
const JPEG_NOTES = [0xe1, 0xed, 0xfe];
const START_OF_SCAN = 0xda;
const SVG_NOTES =
  /<(metadata|title|desc)\b(?:[^>]*\/>|.*?<\/\1>)|(?<=<a\b[^<>]*)\s(?:xlink:)?href="[^"]*"|<!--.*?-->|\s(?:inkscape:export-filename|sodipodi:doc(?:name|base))="[^"]*"/gs;

/** Where a file of the project is published, if it is a picture. `isShown` tells a PDF figure from a document. */
export function namelessPath(file: string, isShown: boolean = false): string | undefined {
  return isShown || PICTURE.test(file) ? `pictures/${hash(file).slice(0, 12)}${posix.extname(file)}` : undefined;
}

export function removeMetadata(files: Files): void {
  for (const [path, content] of files) if (PICTURE.test(path)) files.set(path, withoutMetadata(Buffer.from(content)));
}

/** A format that is not known here stays as it is, and is searched like any other file. */
export function withoutMetadata(bytes: Buffer): Buffer {
  if (bytes.toString("latin1", 0, 4) === "\x89PNG") return barePng(bytes);
  if (JPG.validate(bytes)) return bareJpeg(bytes);
  const isSvg = isUtf8(bytes) && bytes.includes("<svg");
  return isSvg ? Buffer.from(bytes.toString().replace(SVG_NOTES, "")) : bytes;
}

function barePng(bytes: Buffer): Buffer {
  const kept = [bytes.subarray(0, 8)];
  for (let at = 8; at + 8 <= bytes.length; ) {
    const chunk = bytes.subarray(at, at + 12 + bytes.readUInt32BE(at));
    if (!PNG_NOTES.test(chunk.toString("latin1", 4, 8))) kept.push(chunk);
    at += chunk.length;
  }
  return Buffer.concat(kept);
}

/** Its orientation is the one thing kept of its Exif data. */
function bareJpeg(bytes: Buffer): Buffer {
  const orientation = orientationOf(bytes);
  const exif = Buffer.from(
    `ffe100224578696600004d4d002a000000080001011200030000000100${orientation.toString(16).padStart(2, "0")}000000000000`,
    "hex",
  );
  const kept = [bytes.subarray(0, 2), ...(orientation > 1 ? [exif] : [])];
  let at = 2;
  while (at + 4 <= bytes.length && bytes[at + 1] !== START_OF_SCAN) {
    const segment = bytes.subarray(at, at + 2 + bytes.readUInt16BE(at + 2));
    if (!JPEG_NOTES.includes(segment[1])) kept.push(segment);
    at += segment.length;
  }
  return Buffer.concat([...kept, bytes.subarray(at)]);
}

function orientationOf(jpeg: Buffer): number {
  try {
    return JPG.calculate(jpeg).orientation ?? 1;
  } catch {
    return 1;
  }
}
