import { posix } from "node:path";
import { imageSize } from "image-size";
import { type Place, UserError } from "../core/errors.ts";
import type { Files } from "../core/folder.ts";
import { figureSvg } from "../displays/figure/markup.ts";
import { drawingPath } from "../document/addresses.ts";
import type { Panel } from "../document/layout.ts";
import type { Report } from "../document/report.ts";
import type { Block, NodeOf } from "../document/tree.ts";
import { findAll } from "../document/walk.ts";
import { uprightSize } from "../formats/orientation.ts";
import { pdfAsSvg } from "../formats/pdf/drawing.ts";
import { safeName } from "./ids.ts";

/** A line of text is about this many CSS pixels wide in every format: 16 cm. */
const TEXT_WIDTH = 605;
/** The widest that recount draws a figure. All are reduced alike, so that their lettering has one size. */
const DRAWING_WIDTH = 720;
/** The tallest picture that leaves room on a page for its caption, as a share of the text's width. */
const [TALLEST, TALLEST_ON_TURNED_PAGE] = [1.22, 0.5];
const [MOST_ROWS_ON_A_PAGE, PART_CAPTION, LEAST_HEIGHT] = [3, 0.05, 0.2];
const PIXELS: Record<string, number> = { "": 1, px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, pt: 96 / 72, em: 15 };
const TYPES = ["pdf", "svg", "png", "jpg", "gif"];

export interface Picture {
  /** Unique, and with no extension. */
  name: string;
  type: string;
  bytes: Buffer;
  /** Of a drawing, in SVG or PDF. */
  svg?: string;
  /** Of a photograph that is stored turned or mirrored, as its Exif data say. */
  isTurned: boolean;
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
  readonly #isAnonymous: boolean;
  readonly #bySource = new Map<string, Picture>();
  #room = 1;
  #tallest = TALLEST;

  constructor({ files, blinding }: Report) {
    this.#files = files;
    this.#isAnonymous = blinding !== undefined;
  }

  all(): Picture[] {
    return [...this.#bySource.values()];
  }

  /** Writes each panel of a layout, with its pictures sized for the room that it has. */
  inPanels<Written>(rows: Panel[][], write: (block: Block | undefined, share: number) => Written): Written[][] {
    const [room, tallest] = [this.#room, this.#tallest];
    const withPictures = rows.filter((row) => row.some(({ block }) => block && hasPicture(block))).length;
    // A few rows are made to fit one page. More would be too small, and run on to the next.
    if (withPictures > 1 && withPictures <= MOST_ROWS_ON_A_PAGE) this.#tallest = tallest / withPictures - PART_CAPTION;
    const written = rows.map((row) =>
      row.map(({ block, share }) => {
        this.#room = room * share;
        return write(block, share);
      }),
    );
    [this.#room, this.#tallest] = [room, tallest];
    return written;
  }

  onTurnedPage<Written>(write: () => Written): Written {
    const outer = this.#tallest;
    this.#tallest = TALLEST_ON_TURNED_PAGE;
    const written = write();
    this.#tallest = outer;
    return written;
  }

  show(node: NodeOf<"plot" | "image">): ShownPicture {
    const [picture, room] = [this.#read(node), this.#room];
    const wanted = node.type === "plot" ? picture.width / DRAWING_WIDTH / room : wantedShare(node, picture, room);
    const share = Math.min(1, wanted, (Math.max(this.#tallest, LEAST_HEIGHT) * picture.width) / picture.height / room);
    picture.shownWidth = Math.max(picture.shownWidth, share * room * TEXT_WIDTH);
    return {
      ...picture,
      room,
      alt: node.type === "plot" ? node.figure.alt : node.alt,
      share: Math.max(0.001, Number(share.toFixed(3))),
    };
  }

  #read(node: NodeOf<"plot" | "image">): Picture {
    const source = node.type === "plot" ? node.step : (node.to?.path ?? node.url);
    const known = this.#bySource.get(source);
    if (known) return known;
    const bytes = node.type === "plot" ? Buffer.from(withOutlinesBehind(figureSvg(node.figure))) : this.#bytesOf(node);
    const isPdf = bytes.subarray(0, 1024).includes("%PDF-") && node.type === "image";
    const drawn = isPdf ? String(this.#files.get(drawingPath(source)) ?? pdfAsSvg(bytes, node.url)) : undefined;
    const { orientation = 1, ...size } = measure(drawn ? Buffer.from(drawn) : bytes);
    const type = drawn ? "pdf" : (size.type ?? "");
    const { width, height } = uprightSize(size, orientation);
    if (!TYPES.includes(type) && node.type === "image") {
      const remedy = "Save it as PDF, SVG, PNG or JPEG.";
      throw new UserError({ place: node.place, cause: `${node.url} is not a picture that can be printed.`, remedy });
    }
    const isNameless = source.startsWith("data:") || (this.#isAnonymous && node.type === "image");
    const stem = safeName(isNameless ? "picture" : posix.parse(source.replace(/^\w+:/, "")).name);
    const isTaken = (name: string): boolean =>
      this.all().some((other) => other.name.toLowerCase() === name.toLowerCase());
    let name = stem;
    for (let count = 2; isTaken(name); count++) name = `${stem}-${count}`;
    const picture = {
      name,
      type,
      bytes,
      svg: drawn ?? (type === "svg" ? bytes.toString() : undefined),
      isTurned: orientation > 1,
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

/** In a PDF each letter's outline would cover the letter before it, so all the outlines are drawn first. */
function withOutlinesBehind(svg: string): string {
  return svg.replace(
    /<g ([^<>]*\bpaint-order="stroke"[^<>]*)>((?:(?!<\/?g\b).)*)<\/g>/gs,
    (group, own: string, texts: string) => {
      const without = (paint: string): string =>
        `<g ${paint}="none" ${own}>${texts}</g>`.replace(new RegExp(`(?<!<g) ${paint}="[^"]*"`, "g"), "");
      return texts.includes("<text") ? without("fill") + without("stroke") : group;
    },
  );
}

function hasPicture(block: Block): boolean {
  return findAll([block], "image").length + findAll([block], "plot").length > 0;
}

function measure(bytes: Buffer): { type?: string; width: number; height: number; orientation?: number } {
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
