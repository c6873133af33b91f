import { NANOS_PER_MS, type Alarm, type Clock } from "../clock.js";
import type { Random } from "../random.js";
import { Controller, type ControllerKind } from "./controller.js";
import { Picture } from "./picture.js";

export interface PanelOptions {
  /** Default: `"ssd1306"`. */
  kind?: ControllerKind;
  /** Default: 0x3C. */
  address?: 0x3c | 0x3d;
  /** Milliseconds after power-up in which it does not answer. Default: 0. Slow modules take 100. */
  startup?: number;
  /** Default: true. */
  plugged?: boolean;
  /**
   * A module that cannot be read either refuses the address, or takes it and then leaves SDA alone
   * or low, so that every byte is 0xFF or 0x00. Or it jams the bus, at once or when the read has
   * ended, as `wedge` does. Default: `"answered"`.
   */
  reads?: "answered" | "refused" | "ones" | "zeros" | "jammed" | "left jammed";
  /** The status byte's low bits, which differ from batch to batch. Default: 3, or 8 on an SH1106. */
  statusBits?: number;
  /** Nanoseconds for a line to rise. Default: 0. Weak pull-ups take 850. */
  rise?: number;
}

export interface Frame {
  /** When its last pixels arrived. */
  readonly time: number;
  readonly picture: Picture;
}

/** The bits of the control byte that precedes commands or pixels. */
const ONE_BYTE_ONLY = 0x80;
const IS_DATA = 0x40;
/** The status byte's bit for a panel that is switched off. */
const OFF = 0x40;
/** Milliseconds of silence on the bus that end a frame. */
const PAUSE = 3;

/** A 128 × 64 OLED module on the I2C bus. */
export class Panel {
  /**
   * The picture after each burst of pixels, if the panel is lit. A burst may leave pages out. It
   * ends with a pause, or when the pixels go back to a higher page.
   */
  readonly frames: Frame[] = [];
  /**
   * Every setting that it was sent while it was lit. A real SH1106 goes dark for a moment at some
   * of them, and nobody knows which, so all count but the commands that only place the next byte.
   */
  readonly blinks: { time: number; command: number }[] = [];
  /** Missing while the module has no power. */
  controller?: Controller;
  /** Tells the wiring that `holdsSda` may have changed. */
  onSdaChange?: () => void;

  private plugged: boolean;
  private supplied = false;
  private readyAt = 0;
  private clocksUntilFree = 0;
  private transfer?: { control?: number; toRead: boolean };
  /** Whether the last control byte was for memory. It also decides what a read gives. */
  private atMemory = false;
  private burst?: { page: number; time: number };
  private readonly pause: Alarm;

  constructor(
    private readonly clock: Clock,
    private readonly noise: Random,
    private readonly options: PanelOptions = {},
  ) {
    this.plugged = options.plugged ?? true;
    this.pause = clock.createAlarm(() => this.endBurst());
  }

  /** What it shows at this instant, which may be half one frame and half the next. */
  picture(): Picture {
    return this.controller?.picture() ?? new Picture();
  }

  framesBetween(from: number, to = Infinity): Frame[] {
    return this.frames.filter(({ time }) => time >= from && time < to);
  }

  /** It stops answering, and forgets its setup and its memory. */
  unplug(): void {
    this.plugged = false;
    this.updatePower();
  }

  plugIn(): void {
    this.plugged = true;
    this.updatePower();
  }

  /** Its supply dips for an instant. No transfer need fail, but it is dark and has no settings. */
  brownOut(): void {
    this.unplug();
    this.plugIn();
  }

  /** Holds SDA low, as if caught in mid-byte, until the firmware has pulsed SCL by hand. */
  wedge(clocks = 9): void {
    if (!this.controller) throw new Error("a panel without power cannot wedge the bus");
    this.transfer = undefined;
    this.clocksUntilFree = clocks;
    this.onSdaChange?.();
  }

  get holdsSda(): boolean {
    return this.clocksUntilFree > 0;
  }

  // The rest is the module's side of the wires, for the harness.

  get riseNanos(): number {
    return this.options.rise ?? 0;
  }

  supply(on: boolean): void {
    this.supplied = on;
    this.updatePower();
  }

  sclPulsed(): void {
    if (this.holdsSda && --this.clocksUntilFree === 0) this.onSdaChange?.();
  }

  /** Returns whether the address is acknowledged. */
  start(address: number, toRead = false): boolean {
    const ready = this.controller !== undefined && this.clock.ms >= this.readyAt;
    const refused = toRead && this.options.reads === "refused";
    const addressed = ready && !refused && address === (this.options.address ?? 0x3c);
    this.transfer = addressed ? { toRead } : undefined;
    this.pause.cancel();
    if (addressed && toRead && this.options.reads === "jammed") this.wedge();
    return addressed;
  }

  /** Returns whether the byte is acknowledged. */
  write(byte: number): boolean {
    const { transfer, controller } = this;
    if (!transfer || !controller) return false;
    const { control } = transfer;
    if (control === undefined) {
      transfer.control = byte;
      this.atMemory = (byte & IS_DATA) !== 0;
      return true;
    }
    if (this.atMemory) {
      if (this.burst && controller.page < this.burst.page) this.endBurst();
      this.burst = { page: controller.page, time: this.clock.ms };
      controller.data(byte);
    } else {
      controller.command(byte);
    }
    if (control & ONE_BYTE_ONLY) transfer.control = undefined;
    return true;
  }

  /** An SSD1306 has no way to give its memory over I2C, and gives its status whatever is asked. */
  read(): number {
    const { controller } = this;
    const { reads, kind, statusBits = kind === "sh1106" ? 8 : 3 } = this.options;
    if (!controller || !this.transfer || reads === "ones") return 0xff;
    if (reads === "zeros") return 0x00;
    if (kind === "sh1106" && this.atMemory) return controller.readData();
    return (controller.on ? 0 : OFF) | statusBits;
  }

  stop(): void {
    if (this.transfer?.toRead && this.options.reads === "left jammed") this.wedge();
    this.transfer = undefined;
    this.pause.schedule(PAUSE * NANOS_PER_MS);
  }

  private endBurst(): void {
    const { burst, controller } = this;
    this.burst = undefined;
    if (!burst || !controller?.lit) return;
    // Most frames are only counted, and working out a picture takes longer than emulating it.
    const snapshot = controller.snapshot();
    let picture: Picture | undefined;
    this.frames.push({
      time: burst.time,
      get picture() {
        return (picture ??= snapshot.picture());
      },
    });
  }

  private updatePower(): void {
    const powered = this.plugged && this.supplied;
    if (powered === (this.controller !== undefined)) return;
    this.controller = powered
      ? new Controller(this.options.kind ?? "ssd1306", this.noise, (command) =>
          this.blinks.push({ time: this.clock.ms, command }),
        )
      : undefined;
    this.readyAt = this.clock.ms + (this.options.startup ?? 0);
    this.transfer = this.burst = undefined;
    this.atMemory = false;
    this.clocksUntilFree = 0;
    this.onSdaChange?.();
  }
}
