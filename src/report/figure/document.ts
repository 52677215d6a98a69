import { encode } from "fast-png";
import { JSDOM } from "jsdom";

interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

/** A document for Plot to draw in, with just enough of a canvas for rasters and colour ramps. */
export function createDocument(): Document {
  const { window } = new JSDOM();
  const images = new WeakMap<object, Pixels>();
  Object.assign(window.HTMLCanvasElement.prototype, {
    getContext(this: HTMLCanvasElement): object {
      const image = blank(this.width, this.height);
      images.set(this, image);
      return {
        fillStyle: "",
        createImageData: blank,
        // A copy, as from a real canvas: Plot keeps one for each colour.
        getImageData: () => ({ ...image, data: image.data.slice() }),
        putImageData: ({ data }: Pixels) => image.data.set(data),
        clearRect: () => image.data.fill(0),
        // Plot fills only single pixels of a single row.
        fillRect(this: { fillStyle: string }, x: number): void {
          image.data.set(channels(window.document, this.fillStyle), 4 * x);
        },
      };
    },
    // Node's own zlib gives different bytes in different versions; this encoder is plain JavaScript.
    toDataURL(this: HTMLCanvasElement): string {
      return `data:image/png;base64,${Buffer.from(encode(images.get(this) as Pixels)).toString("base64")}`;
    },
  });
  return window.document;
}

function blank(width: number, height: number): Pixels {
  return { width, height, data: new Uint8ClampedArray(4 * width * height) };
}

function channels(document: Document, colour: string): number[] {
  let rgb = colour;
  if (!rgb.startsWith("rgb")) {
    const probe = document.createElement("span");
    probe.style.color = colour;
    rgb = document.defaultView?.getComputedStyle(probe).color ?? "";
  }
  const [red = 0, green = 0, blue = 0, alpha = 1] = rgb.match(/[\d.]+/g)?.map(Number) ?? [];
  return [red, green, blue, 255 * alpha];
}
