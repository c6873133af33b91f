export const WIDTH = 128;
export const HEIGHT = 64;

/** What someone looking at the panel sees, with the origin at the top left. */
export class Picture {
  /** One bit a pixel, in the panel's own order: eight pages of 128 columns, top row in bit 0. */
  readonly bytes = new Uint8Array((WIDTH * HEIGHT) / 8);

  constructor(isLit: (x: number, y: number) => boolean = () => false) {
    for (let y = 0; y < HEIGHT; y++) {
      for (let x = 0; x < WIDTH; x++) {
        if (isLit(x, y)) this.bytes[(y >> 3) * WIDTH + x] |= 1 << (y & 7);
      }
    }
  }

  isLit(x: number, y: number): boolean {
    if (x < 0 || x >= WIDTH || y < 0 || y >= HEIGHT) return false;
    return (this.bytes[(y >> 3) * WIDTH + x] & (1 << (y & 7))) !== 0;
  }

  get isDark(): boolean {
    return this.bytes.every((byte) => byte === 0);
  }

  /** A line a row, with `#` for a lit pixel and `.` for a dark one. */
  toText({ x = 0, y = 0, width = WIDTH - x, height = HEIGHT - y }: Partial<Area> = {}): string {
    const row = (dy: number) =>
      Array.from({ length: width }, (_, dx) => (this.isLit(x + dx, y + dy) ? "#" : ".")).join("");
    return Array.from({ length: height }, (_, dy) => row(dy)).join("\n");
  }
}

export interface Area {
  x: number;
  y: number;
  width: number;
  height: number;
}
