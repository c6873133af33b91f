import type { Clock } from "../clock.js";

/** The Pico's own LED. */
export class Led {
  readonly changes: { time: number; on: boolean }[] = [];

  constructor(private readonly clock: Clock) {}

  get on(): boolean {
    return this.changes.at(-1)?.on ?? false;
  }

  drive(on: boolean): void {
    if (on !== this.on) this.changes.push({ time: this.clock.ms, on });
  }
}
