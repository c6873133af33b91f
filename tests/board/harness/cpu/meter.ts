import { FLASH_BYTES, RAM_BASE, RAM_BYTES } from "../memory-map.js";

/** Processor cycles, by what they went on. */
export interface Cycles {
  /** Outside any interrupt. */
  thread: number;
  /** In interrupt handlers, which includes the tasks of an interrupt executor. */
  interrupts: number;
  /** Waiting for an erase or a program, or hung. */
  stalled: number;
  asleep: number;
}

/** What the processor has done, over all boots. */
export class Meter {
  readonly cycles: Cycles = { thread: 0, interrupts: 0, stalled: 0, asleep: 0 };
  /** Cycles by halfword of flash. A stretch of code is charged to the address where it began. */
  readonly cyclesAt = new Float64Array(FLASH_BYTES / 2);
  /** The lowest value that the stack pointer has had. */
  readonly stack = { lowest: RAM_BASE + RAM_BYTES };
}
