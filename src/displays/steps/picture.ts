// Makes the result of a figure that some other program drew. The bytes stay in the store.
import { JPG } from "image-size/types/jpg";
import { PNG } from "image-size/types/png";
import { SVG } from "image-size/types/svg";
import { UserError } from "../../core/errors.ts";
import type { StepFile } from "../../core/types.ts";
import { uprightSize } from "../../formats/orientation.ts";
import type { PictureFigure } from "../figure/value.ts";

type Picture = PictureFigure["picture"];

/** A file that stops short of its ending was cut off, as when a script does not close its graphics device. */
const FORMATS = [
  { type: "png", reader: PNG, beginning: /^\x89PNG/, ending: "IEND" },
  { type: "jpeg", reader: JPG, beginning: /^\xff\xd8\xff/, ending: "\xff\xd9" },
  { type: "pdf", reader: undefined, beginning: /^%PDF-/, ending: "%%EOF" },
  { type: "svg", reader: SVG, beginning: /^\s*<svg[\s>]/, ending: "</svg>" },
] as const;
/** Room for the licence or document type that may come before an svg element. */
const BEGINNING_BYTES = 16_384;
const XML_PROLOGUE = /^\xef\xbb\xbf|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^[>]*(\[.*?\]\s*)?>/gs;

export function fromFile(file: StepFile, { alt }: { alt?: string } = {}): PictureFigure {
  if (!alt) {
    const remedy = "Add alt: what a reader who cannot see the figure should know.";
    throw new UserError({ cause: `The picture ${file.path} has no description.`, remedy });
  }
  return { picture: inspect(file.path, Buffer.from(file.bytes())), alt };
}

function inspect(path: string, bytes: Buffer): Picture {
  const start = bytes.toString("latin1", 0, BEGINNING_BYTES).replace(XML_PROLOGUE, "");
  const format = FORMATS.find(({ beginning }) => beginning.test(start));
  if (!format) {
    const cause = `${path} is ${bytes.length === 0 ? "empty" : "not a picture"}.`;
    throw new UserError({ cause, remedy: "Save the figure as PDF, SVG, PNG or JPEG." });
  }
  const { type, reader, ending } = format;
  if (!bytes.includes(ending, 0, "latin1") && !/^\s*<svg[^>]*\/>/.test(start)) {
    const remedy = "Save it again. In R, call dev.off() after drawing.";
    throw new UserError({ cause: `${path} is an unfinished ${type.toUpperCase()} file.`, remedy });
  }
  if (!reader) return { path, type };
  const { width, height, orientation = 1 } = measure(reader, type === "svg" ? withPlainViewBox(start) : bytes);
  if (!width || !height) {
    const remedy = type === "svg" ? "Give its svg element a viewBox, or a width and height." : "Save it again.";
    throw new UserError({ cause: `The size of ${path} cannot be read.`, remedy });
  }
  return { path, type, ...uprightSize({ width, height }, orientation) };
}

function measure(reader: typeof PNG, bytes: Uint8Array): { width?: number; height?: number; orientation?: number } {
  try {
    return reader.calculate(bytes);
  } catch {
    return {};
  }
}

/** SVG allows commas and any spacing between the four numbers, and the reader only single spaces. */
function withPlainViewBox(svg: string): Buffer {
  return Buffer.from(svg.replace(/(?<=viewBox=["'])[^"']*/, (box) => box.trim().replace(/[\s,]+/g, " ")));
}
