/** The v1's `.hex` on an emulated board, with its buttons, its LEDs and a probe for its log. */

import { decodeDefmt } from "../harness/files/defmt.js";
import { Elf } from "../harness/files/elf.js";
import { V1 } from "./build.js";
import { EVENTS, Leds, type Image } from "./leds.js";
import { Qemu } from "./qemu.js";

export const PRESS_MS = 70;
const BUTTONS = { A: 17, B: 26 };
/** The firmware clears these timers' events: once a frame, and once for each row of LEDs. */
const [FRAME_EVENT, ROW_EVENT] = [0x4000_8140, 0x4000_9140];
/** The firmware leaves this timer alone, so it serves as a stopwatch. It counts microseconds. */
const TIMER2 = 0x4000_a000;
const TIMER = { start: 0, capture: 0x40, bitMode: 0x508, prescaler: 0x510, captured: 0x540 };
/**
 * Each time that QEMU stops, its clock jumps to the next event of any timer. So the firmware's unused
 * SysTick is set to have one every quarter of a millisecond, with no interrupt.
 */
const SYSTICK = { control: 0xe000_e010, reload: 0xe000_e014, cycles: 4000, countCycles: 0b101 };
/** Offsets in RTT's control block. */
const RTT = { buffer: 28, size: 32, written: 36, read: 40, end: 44 };
const PAINT = 0xa5;

export class Microbit {
  private readonly elf = new Elf(V1.elf);
  private readonly rtt = this.elf.symbol("_SEGGER_RTT").address;
  private readonly stack = this.elf.symbol("_stack_end").address;
  private readonly leds = new Leds();
  private readonly decoded: string[] = [];
  private undecoded = "";
  /** Milliseconds since power-on. */
  now = 0;

  private constructor(private readonly qemu: Qemu) {}

  /** Runs `use` on a new board. */
  static async with<T>(use: (board: Microbit) => Promise<T>): Promise<T> {
    const qemu = new Qemu(V1.hex, EVENTS);
    try {
      const board = new Microbit(qemu);
      await board.powerOn();
      return await use(board);
    } finally {
      qemu.close();
    }
  }

  get image(): Image {
    return this.leds.image;
  }

  get log(): readonly string[] {
    // defmt ends each frame with a zero, and has none inside one.
    const frames = this.undecoded.split("\0");
    this.undecoded = frames.pop() ?? "";
    const whole = frames.filter(Boolean).map((frame) => Buffer.from(`${frame}\0`, "latin1"));
    if (whole.length > 0) this.decoded.push(...decodeDefmt(this.elf, whole).map((it) => it.text));
    return this.decoded;
  }

  /** Runs whole frames, until this many milliseconds have passed. */
  async run(duration: number): Promise<void> {
    const end = this.now + duration;
    while (this.now < end) {
      await this.qemu.runToWrite(FRAME_EVENT);
      await this.qemu.runToWrite(ROW_EVENT);
      await this.drainLog();
      await this.qemu.writeWord(TIMER2 + TIMER.capture, 1);
      this.now = (await this.qemu.read(TIMER2 + TIMER.captured, 4)).readUInt32LE() / 1000;
    }
    this.leds.follow(this.qemu.takeTrace());
  }

  /** Runs until a new line of the log matches. */
  async runUntilLog(pattern: RegExp): Promise<RegExpExecArray> {
    for (let line = this.log.length; ; line++) {
      while (line === this.log.length) {
        await this.qemu.runToWrite(this.rtt + RTT.written);
        await this.run(1);
      }
      const match = pattern.exec(this.log[line]);
      if (match) return match;
    }
  }

  /** The board pulls a button's pin up, and the button pulls it down. */
  async set(button: keyof typeof BUTTONS, isDown: boolean): Promise<void> {
    await this.qemu.setPin(BUTTONS[button], isDown ? 0 : 1);
  }

  async press(button: keyof typeof BUTTONS): Promise<void> {
    await this.set(button, true);
    await this.run(PRESS_MS);
    await this.set(button, false);
  }

  /** The bytes at the bottom of the stack that have never been used. */
  async spareStack(): Promise<number> {
    const stack = await this.qemu.read(this.stack, this.elf.stackBytes);
    return stack.findIndex((byte) => byte !== PAINT);
  }

  private async powerOn(): Promise<void> {
    await this.set("A", false);
    await this.set("B", false);
    await this.qemu.fill(this.stack, this.elf.stackBytes, PAINT);
    await this.qemu.writeWord(TIMER2 + TIMER.bitMode, 3);
    await this.qemu.writeWord(TIMER2 + TIMER.prescaler, 4);
    await this.qemu.writeWord(TIMER2 + TIMER.start, 1);
    await this.qemu.writeWord(SYSTICK.reload, SYSTICK.cycles);
    await this.qemu.writeWord(SYSTICK.control, SYSTICK.countCycles);
    await this.run(200);
  }

  private async drainLog(): Promise<void> {
    const block = await this.qemu.read(this.rtt, RTT.end);
    const field = (name: keyof typeof RTT) => block.readUInt32LE(RTT[name]);
    const [read, written, size] = [field("read"), field("written"), field("size")];
    if (read === written) return;
    const ring = (await this.qemu.read(field("buffer"), size)).toString("latin1");
    this.undecoded += (ring + ring).slice(read, written < read ? written + size : written);
    await this.qemu.writeWord(this.rtt + RTT.read, written);
  }
}
