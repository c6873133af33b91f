/** What the eye sees of a v1's LEDs, worked out from the pins that drive them. */

/** Five rows of five: `#` is an LED at full brightness, `+` a dim one and `.` a dark one. */
export type Image = readonly string[];

export const EVENTS = ["nrf51_gpio_update_output_irq", "nrf51_timer_write"];

/** The pins at the two ends of each LED: the board wires them as three rows of nine. */
// prettier-ignore
const WIRING = [
  [[13, 4], [14, 7], [13, 5], [14, 8], [13, 6]],
  [[15, 7], [15, 8], [15, 9], [15, 10], [15, 11]],
  [[14, 5], [13, 12], [14, 6], [15, 12], [14, 4]],
  [[13, 11], [13, 10], [13, 9], [13, 8], [13, 7]],
  [[15, 6], [14, 10], [15, 4], [14, 9], [15, 5]],
];
const PIN = /output_irq line (\d+) value (-?\d+)/;
/** The display's timer ends a row with its first event. Its second lights the dim LEDs, late. */
const TIMER_EVENT = /timer 1 write addr 0x14([04])/;

export class Leds {
  private readonly levels: number[] = [];
  private readonly seen = WIRING.map((row) => row.map(() => "."));
  /** Those that were lit before the row's dim ones. */
  private early?: boolean[][];
  private hasChanged = false;

  get image(): Image {
    return this.seen.map((row) => row.join(""));
  }

  follow(trace: readonly string[]): void {
    for (const line of trace) {
      const pin = PIN.exec(line);
      const event = TIMER_EVENT.exec(line)?.[1];
      if (pin) {
        this.levels[Number(pin[1])] = Number(pin[2]);
        this.hasChanged = true;
      } else if (event === "0") {
        this.endRow();
      } else if (event === "4" && this.hasChanged) {
        this.early ??= this.lit();
      }
    }
  }

  private lit(): boolean[][] {
    return WIRING.map((row) =>
      row.map(([high, low]) => this.levels[high] === 1 && this.levels[low] === 0),
    );
  }

  private endRow(): void {
    const late = this.lit();
    const early = this.early ?? late;
    WIRING.forEach((row, y) => {
      row.forEach(([high], x) => {
        if (this.levels[high] === 1) this.seen[y][x] = early[y][x] ? "#" : late[y][x] ? "+" : ".";
      });
    });
    this.early = undefined;
    this.hasChanged = false;
  }
}
