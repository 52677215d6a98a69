// A picture's file may say who made it, and where. A manuscript for blind review has the picture alone.

/** The chunks of a PNG that hold text, Exif data or a time. */
const PNG_NOTES = /^(tEXt|zTXt|iTXt|eXIf|tIME)$/;
/** The segments of a JPEG that hold Exif, XMP and IPTC data, and comments. */
const JPEG_NOTES = [0xe1, 0xed, 0xfe];
const START_OF_SCAN = 0xda;
const SVG_NOTES =
  /<(metadata|title|desc)\b(?:[^>]*\/>|.*?<\/\1>)|(?<=<a\b[^<>]*)\s(?:xlink:)?href="[^"]*"|<!--.*?-->|\s(?:inkscape:export-filename|sodipodi:doc(?:name|base))="[^"]*"/gs;

/** `orientation` is the one thing kept of a photograph's Exif data. */
export function withoutMetadata(bytes: Buffer, type: string, orientation: number): Buffer {
  if (type === "svg") return Buffer.from(bytes.toString().replace(SVG_NOTES, ""));
  if (type === "png") return barePng(bytes);
  return type === "jpg" ? bareJpeg(bytes, orientation) : bytes;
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

function bareJpeg(bytes: Buffer, orientation: number): Buffer {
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
