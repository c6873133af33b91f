import { PNG } from "pngjs";
import { HEIGHT, WIDTH, type Picture } from "../parts/picture.js";

const LIT = [0xd8, 0xf0, 0xff, 0xff];
const DARK = [0x04, 0x06, 0x0c, 0xff];
const BEZEL = [0x50, 0x50, 0x58, 0xff];
const BEZEL_PIXELS = 2;

/** One picture, enlarged. */
export function toPng(picture: Picture, scale = 6): Buffer {
  return contactSheet([picture], { scale });
}

/** Pictures side by side, in reading order. */
export function contactSheet(
  pictures: readonly Picture[],
  { columns = 4, scale = 3 } = {},
): Buffer {
  if (pictures.length === 0) throw new RangeError("a contact sheet needs at least one picture");
  const across = Math.min(columns, pictures.length);
  const [cellWidth, cellHeight] = [WIDTH + BEZEL_PIXELS, HEIGHT + BEZEL_PIXELS];
  const png = new PNG({
    width: (across * cellWidth + BEZEL_PIXELS) * scale,
    height: (Math.ceil(pictures.length / across) * cellHeight + BEZEL_PIXELS) * scale,
  });
  png.data.fill(Buffer.from(BEZEL));

  pictures.forEach((picture, index) => {
    const left = ((index % across) * cellWidth + BEZEL_PIXELS) * scale;
    const top = (Math.floor(index / across) * cellHeight + BEZEL_PIXELS) * scale;
    for (let y = 0; y < HEIGHT * scale; y++) {
      for (let x = 0; x < WIDTH * scale; x++) {
        const lit = picture.isLit(Math.floor(x / scale), Math.floor(y / scale));
        png.data.set(lit ? LIT : DARK, 4 * ((top + y) * png.width + left + x));
      }
    }
  });
  return PNG.sync.write(png);
}
