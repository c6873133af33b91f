import type { Clock } from "../clock.js";
import type { Random } from "../random.js";

export interface Touch {
  /** When, in the board's time. Default: now. */
  at?: number;
  /** For how many milliseconds the contacts chatter afterwards. Default: 0. Poor switches take 6. */
  bounce?: number;
}

const MAX_REBOUNDS = 5;

/** A push button. Its methods only schedule edges: run the board to make them happen. */
export class Button {
  /** Whether the contacts are closed. */
  closed = false;
  /** Tells the wiring that `closed` has changed. */
  onChange?: () => void;

  constructor(
    private readonly clock: Clock,
    private readonly random: Random,
  ) {}

  /** Pushes it down and lets go `duration` milliseconds later. */
  press({
    at = this.clock.ms,
    duration = 80,
    bounce = 0,
  }: Touch & { duration?: number } = {}): void {
    if (duration <= bounce) throw new RangeError("a press must last longer than its bounce");
    this.hold({ at, bounce });
    this.release({ at: at + duration, bounce });
  }

  /** Pushes it down and keeps it there. */
  hold(touch: Touch = {}): void {
    this.move(true, touch);
  }

  release(touch: Touch = {}): void {
    this.move(false, touch);
  }

  private move(closed: boolean, { at = this.clock.ms, bounce = 0 }: Touch): void {
    const rebounds = bounce > 0 ? 1 + this.random.below(MAX_REBOUNDS) : 0;
    const chatter = Array.from(
      { length: 2 * rebounds },
      () => at + bounce * this.random.fraction(),
    );
    [at, ...chatter.sort((x, y) => x - y)].forEach((time, edge) => {
      this.clock.at(time, () => {
        this.closed = edge % 2 === 0 ? closed : !closed;
        this.onChange?.();
      });
    });
  }
}
