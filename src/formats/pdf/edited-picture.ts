// A picture as graphicx shows it with the options page, trim, viewport and angle.
import { UserError } from "../../core/errors.ts";
import { placedAsPdf } from "./drawing.ts";

/** A length with no unit is in PDF's own points. */
const POINTS: Record<string, number> = { "": 1, bp: 1, px: 1, pt: 72 / 72.27, in: 72, cm: 72 / 2.54, mm: 72 / 25.4 };

export type PictureEdits = Partial<Record<"page" | "trim" | "viewport" | "angle", string>>;

export function editedPicture(picture: Uint8Array, edits: PictureEdits, name: string): Buffer {
  const refuse = (): never => {
    const options = Object.entries(edits).map(([option, value]) => `${option}=${value}`);
    throw new UserError({
      cause: `recount cannot apply ${options.join(", ")} to ${name}.`,
      remedy: "Check that it has that page, and give four lengths in bp, pt, mm, cm or in.",
    });
  };
  const lengths = (written: string): number[] => {
    const points = written.split(/\s+/).map((length) => {
      const [, amount, unit] = /^(-?[\d.]+)([a-z]*)$/.exec(length) ?? [];
      return Number(amount) * POINTS[unit];
    });
    return points.length === 4 && points.every(Number.isFinite) ? points : refuse();
  };
  const { page = "1", trim = "0 0 0 0", viewport, angle = "0" } = edits;
  const [left, bottom, right, top] = lengths(viewport ?? trim);
  // A viewport gives the corner that is kept, where a trim gives what is cut off.
  const far = viewport
    ? `right: ${right}pt - size.width, top: ${top}pt - size.height`
    : `right: ${-right}pt, top: ${-top}pt`;
  const source = `#context {
    let whole = image("/picture", page: ${Number(page)})
    let size = measure(whole)
    let cut = pad(left: ${-left}pt, bottom: ${-bottom}pt, ${far}, box(..size, whole))
    rotate(${-Number(angle)}deg, reflow: true, box(clip: true, cut))
  }`;
  return placedAsPdf(picture, source) ?? refuse();
}
