import { posix } from "node:path";
import { imageSize } from "image-size";
import { type Place, UserError } from "../core/errors.ts";
import type { Files } from "../core/folder.ts";
import { figureSvg } from "../displays/figure/markup.ts";
import type { NodeOf } from "../document/tree.ts";
import { safeName } from "./ids.ts";

/** A line of text is about this many CSS pixels wide in every format: 16 cm. */
export const TEXT_WIDTH = 605;
/** The widest that recount draws a figure. All are reduced alike, so that their lettering has one size. */
const DRAWING_WIDTH = 720;
/** The tallest picture that leaves room on a page for its caption, as a share of the text's width. */
const TALLEST = 1.22;
const PIXELS: Record<string, number> = { "": 1, px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 96 / 72, em: 15 };
const TYPES = ["svg", "png", "jpg", "gif"];

export interface Picture {
  /** Unique, and with no extension. */
  name: string;
  type: string;
  bytes: Buffer;
  /** In CSS pixels. */
  width: number;
  height: number;
  /** The widest that it is shown. */
  shownWidth: number;
  place?: Place;
}

export interface ShownPicture extends Picture {
  alt: string;
  /** Its width, as a share of the space that it stands in. */
  share: number;
  /** That space, as a share of the text's width. It is less than 1 beside other pictures. */
  room: number;
}

/** The pictures that a writer has come across. */
export class Pictures {
  readonly #files: Files;
  readonly #bySource = new Map<string, Picture>();
  #room = 1;

  constructor(files: Files) {
    this.#files = files;
  }

  all(): Picture[] {
    return [...this.#bySource.values()];
  }

  /** Writes what stands in one of several columns. */
  inColumns<Written>(count: number, write: () => Written): Written {
    const outer = this.#room;
    this.#room = outer / count;
    const written = write();
    this.#room = outer;
    return written;
  }

  show(node: NodeOf<"plot" | "image">): ShownPicture {
    const [picture, room] = [this.#read(node), this.#room];
    const wanted = node.type === "plot" ? picture.width / DRAWING_WIDTH / room : wantedShare(node, picture, room);
    const share = Math.min(1, wanted, (TALLEST * picture.width) / picture.height / room);
    picture.shownWidth = Math.max(picture.shownWidth, share * room * TEXT_WIDTH);
    return {
      ...picture,
      room,
      alt: node.type === "plot" ? node.figure.alt : node.alt,
      share: Number(share.toFixed(3)),
    };
  }

  #read(node: NodeOf<"plot" | "image">): Picture {
    const source = node.type === "plot" ? node.step : (node.to?.path ?? node.url);
    const known = this.#bySource.get(source);
    if (known) return known;
    const bytes = node.type === "plot" ? Buffer.from(figureSvg(node.figure)) : this.#bytesOf(node);
    const { type = "", width, height } = measure(bytes);
    if (!TYPES.includes(type) && node.type === "image") {
      const remedy = "Save it as SVG, PNG or JPEG.";
      throw new UserError({ place: node.place, cause: `${node.url} is not a picture that can be printed.`, remedy });
    }
    const stem = safeName(source.startsWith("data:") ? "picture" : posix.parse(source.replace(/^\w+:/, "")).name);
    const isTaken = (name: string): boolean =>
      this.all().some((other) => other.name.toLowerCase() === name.toLowerCase());
    let name = stem;
    for (let count = 2; isTaken(name); count++) name = `${stem}-${count}`;
    const picture = {
      name,
      type,
      bytes,
      width,
      height,
      shownWidth: 0,
      place: "place" in node ? node.place : undefined,
    };
    this.#bySource.set(source, picture);
    return picture;
  }

  #bytesOf({ url, to, place }: NodeOf<"image">): Buffer {
    const content = to && this.#files.get(to.path);
    if (content !== undefined) return Buffer.from(content);
    const embedded = /^data:[^,]*;base64,(.*)/s.exec(url)?.[1];
    if (embedded) return Buffer.from(embedded, "base64");
    throw new UserError({
      place,
      cause: `The picture ${url} is on another site, and recount downloads nothing.`,
      remedy: 'Save it under content/, or put it in ::: {.content-visible when-format="html"}.',
    });
  }
}

function measure(bytes: Buffer): { type?: string; width: number; height: number } {
  try {
    return imageSize(bytes);
  } catch {
    return { width: 0, height: 0 };
  }
}

function wantedShare({ attributes = {} }: NodeOf<"image">, { width, height }: Picture, room: number): number {
  const share = (length: string = ""): number | undefined => {
    const [, amount, unit] = /^([\d.]+)\s*(%|\\?[a-z]*)$/.exec(length) ?? [];
    if (unit?.startsWith("\\")) return Number(amount);
    if (unit === "%") return Number(amount) / 100;
    return unit in PIXELS ? (Number(amount) * PIXELS[unit]) / TEXT_WIDTH / room : undefined;
  };
  const byHeight = share(attributes.height);
  return share(attributes.width) ?? (byHeight ? (byHeight * width) / height : width / TEXT_WIDTH / room);
}
