/** From this value on, a JPEG's Exif orientation turns it on its side. */
const SIDEWAYS = 5;

interface Size {
  width: number;
  height: number;
}

/** The size of a picture as it is shown. */
export function uprightSize({ width, height }: Size, orientation: number): Size {
  return orientation < SIDEWAYS ? { width, height } : { width: height, height: width };
}
