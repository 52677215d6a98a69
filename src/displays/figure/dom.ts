import { rgb } from "d3";
import { encode } from "fast-png";
import { JSDOM } from "jsdom";

interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

/** A document for Plot to draw in, with just enough of a canvas for rasters and colour ramps. */
export function createDocument(): Document {
  const { document, HTMLCanvasElement } = new JSDOM().window;
  const images = new WeakMap<object, Pixels>();
  Object.assign(HTMLCanvasElement.prototype, {
    getContext(this: HTMLCanvasElement): object {
      const image = blank(this.width, this.height);
      images.set(this, image);
      return {
        fillStyle: "black",
        globalAlpha: 1,
        createImageData: blank,
        // A copy, as from a real canvas: Plot keeps one for each colour.
        getImageData: () => ({ ...image, data: image.data.slice() }),
        putImageData: ({ data }: Pixels) => image.data.set(data),
        clearRect: () => image.data.fill(0),
        // Plot fills only single pixels of a single row.
        fillRect(this: { fillStyle: string; globalAlpha: number }, x: number): void {
          const { r, g, b, opacity } = rgb(this.fillStyle);
          image.data.set([r, g, b, 255 * opacity * this.globalAlpha], 4 * x);
        },
      };
    },
    // Node's own zlib gives different bytes in different versions; this encoder is plain JavaScript.
    toDataURL(this: HTMLCanvasElement): string {
      return `data:image/png;base64,${Buffer.from(encode(images.get(this) as Pixels)).toString("base64")}`;
    },
  });
  return document;
}

function blank(width: number, height: number): Pixels {
  return { width, height, data: new Uint8ClampedArray(4 * width * height) };
}
