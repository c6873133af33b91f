import type { Random } from "../random.js";
import { HEIGHT, Picture, WIDTH } from "./picture.js";

export type ControllerKind = "ssd1306" | "sh1106";

const PAGES = HEIGHT / 8;

/** How many argument bytes follow each command that has any. */
// prettier-ignore
const COMMON_ARGUMENTS = { 0x81: 1, 0xa8: 1, 0xd3: 1, 0xd5: 1, 0xd9: 1, 0xda: 1, 0xdb: 1, 0xad: 1 };
// prettier-ignore
const ARGUMENTS: Record<ControllerKind, Partial<Record<number, number>>> = {
  sh1106: COMMON_ARGUMENTS,
  ssd1306: {
    ...COMMON_ARGUMENTS,
    0x20: 1, 0x21: 2, 0x22: 2, 0x23: 1, 0x26: 6, 0x27: 6, 0x29: 5, 0x2a: 5, 0x8d: 1, 0xa3: 2, 0xd6: 1,
  },
};

/** Whether a command only says where the next bytes go or come from, or does nothing at all. */
function isAddressing(code: number): boolean {
  return code <= 0x22 || (code >= 0xb0 && code < 0xb8) || [0xe0, 0xe3, 0xee].includes(code);
}

/**
 * The panel's controller chip from power-up on: its commands, its memory and what they show.
 *
 * Like the real part, an SH1106 ignores the commands that only an SSD1306 has, and then takes
 * their arguments for commands. Scrolling and the analogue settings are accepted without effect.
 */
export class Controller {
  on = false;
  inverted = false;
  contrast = 0x7f;
  page = 0;
  /** Whether an SSD1315, which passes for an SSD1306, would set its own current. */
  ownCurrentReference = false;

  private chargePump: boolean;
  private allLit = false;
  private mirrorColumns = false;
  private mirrorRows = false;
  private alternateRows = true;
  private startLine = 0;
  private rowOffset = 0;
  private lastRow = HEIGHT - 1;

  private addressing: "horizontal" | "vertical" | "page" = "page";
  private column = 0;
  /** Where the column returns to after a read-modify-write. */
  private modifyingFrom?: number;
  /** What the next read of memory gives: the byte that the last one fetched. */
  private latch = 0;
  private columnRange = { first: 0, last: WIDTH - 1 };
  private pageRange = { first: 0, last: PAGES - 1 };

  private pending: number[] = [];
  private readonly columns: number;
  /** By page, then by segment driver: mirroring applies as the bytes arrive. */
  private memory: Uint8Array;

  constructor(
    private readonly kind: ControllerKind,
    noise: Random,
    private readonly onBlink: (command: number) => void,
  ) {
    this.columns = kind === "sh1106" ? 132 : WIDTH;
    this.chargePump = kind === "sh1106";
    this.memory = noise.bytes(this.columns * PAGES);
  }

  get lit(): boolean {
    return this.on && this.chargePump;
  }

  /** A copy that later bytes do not change, for its picture to be worked out when it is wanted. */
  snapshot(): Pick<Controller, "picture"> {
    const copy = Object.assign(Object.create(Controller.prototype) as Controller, this);
    copy.memory = Uint8Array.from(this.memory);
    return copy;
  }

  /** Modules mount the glass so that the picture is upright with both axes mirrored. */
  picture(): Picture {
    if (!this.lit) return new Picture();
    const leftmostSegment = (this.columns + WIDTH) / 2 - 1;
    return new Picture((x, y) => {
      const wire = HEIGHT - 1 - y;
      const driver = this.alternateRows ? wire : (wire >> 1) + (wire & 1) * (HEIGHT / 2);
      if (driver > this.lastRow) return false;
      const line = this.mirrorRows ? this.lastRow - driver : driver;
      const row = (line + this.startLine + this.rowOffset) % HEIGHT;
      const byte = this.memory[(row >> 3) * this.columns + leftmostSegment - x];
      return this.allLit || ((byte >> (row & 7)) & 1) !== Number(this.inverted);
    });
  }

  /** Stores a byte of pixels. */
  data(byte: number): void {
    if (this.column < this.columns) this.memory[this.cursor] = byte;
    this.advance();
  }

  /** Reads an SH1106's memory. The answer is one byte behind, so the first is a dummy. */
  readData(): number {
    const byte = this.latch;
    this.latch = this.column < this.columns ? this.memory[this.cursor] : 0;
    if (this.modifyingFrom === undefined) this.advance();
    return byte;
  }

  private get cursor(): number {
    const { column, page, columns } = this;
    return page * columns + (this.mirrorColumns ? columns - 1 - column : column);
  }

  command(byte: number): void {
    this.pending.push(byte);
    const [code, first, second] = this.pending;
    if (this.pending.length <= (ARGUMENTS[this.kind][code] ?? 0)) return;
    this.pending = [];
    if (this.lit && !isAddressing(code)) this.onBlink(code);

    if (code < 0x10) this.column = (this.column & 0xf0) | code;
    else if (code < 0x20) this.column = ((code & 0x0f) << 4) | (this.column & 0x0f);
    else if (code >= 0x40 && code < 0x80) this.startLine = code & 0x3f;
    else if (code === 0x81) this.contrast = first;
    else if (code === 0xa0 || code === 0xa1) this.mirrorColumns = code === 0xa1;
    else if (code === 0xa4 || code === 0xa5) this.allLit = code === 0xa5;
    else if (code === 0xa6 || code === 0xa7) this.inverted = code === 0xa7;
    else if (code === 0xa8) this.lastRow = first & 0x3f;
    else if (code === 0xae || code === 0xaf) this.on = code === 0xaf;
    else if (code >= 0xb0 && code < 0xb8) this.page = code & 7;
    else if (code >= 0xc0 && code < 0xd0) this.mirrorRows = code >= 0xc8;
    else if (code === 0xd3) this.rowOffset = first & 0x3f;
    else if (code === 0xda) this.alternateRows = (first & 0x10) !== 0;
    else if (this.kind === "ssd1306") this.ssd1306Command(code, first, second);
    else this.sh1106Command(code, first);
  }

  private sh1106Command(code: number, first: number): void {
    if (code === 0xad) {
      this.chargePump = (first & 1) !== 0;
    } else if (code === 0xe0) {
      this.modifyingFrom = this.column;
    } else if (code === 0xee) {
      this.column = this.modifyingFrom ?? this.column;
      this.modifyingFrom = undefined;
    }
  }

  private ssd1306Command(code: number, first: number, second: number): void {
    if (code === 0x8d) {
      this.chargePump = (first & 4) !== 0;
    } else if (code === 0xad) {
      this.ownCurrentReference = (first & 0x10) !== 0;
    } else if (code === 0x20) {
      this.addressing = (["horizontal", "vertical", "page", "page"] as const)[first & 3];
    } else if (code === 0x21) {
      this.columnRange = { first: first & 0x7f, last: second & 0x7f };
      this.column = this.columnRange.first;
    } else if (code === 0x22) {
      this.pageRange = { first: first & 7, last: second & 7 };
      this.page = this.pageRange.first;
    }
  }

  private advance(): void {
    if (this.kind === "sh1106") this.column = Math.min(this.column + 1, this.columns);
    else if (this.addressing === "page") this.nextColumn();
    else if (this.addressing === "horizontal" && this.nextColumn()) this.nextPage();
    else if (this.addressing === "vertical" && this.nextPage()) this.nextColumn();
  }

  /** Returns whether it wrapped round. */
  private nextColumn(): boolean {
    const wraps = this.column >= this.columnRange.last;
    this.column = wraps ? this.columnRange.first : this.column + 1;
    return wraps;
  }

  /** Returns whether it wrapped round. */
  private nextPage(): boolean {
    const wraps = this.page >= this.pageRange.last;
    this.page = wraps ? this.pageRange.first : this.page + 1;
    return wraps;
  }
}
