import type { Clock } from "../clock.js";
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
}

export interface Frame {
  /** When its transfer ended. */
  readonly time: number;
  readonly picture: Picture;
}

/** The bits of the control byte that precedes commands or pixels. */
const ONE_BYTE_ONLY = 0x80;
const IS_DATA = 0x40;

/** A 128 × 64 OLED module on the I2C bus. */
export class Panel {
  /** The picture after each transfer that reached the end of the bottom page with the display on. */
  readonly frames: Frame[] = [];
  /** Missing while the module has no power. */
  controller?: Controller;
  /** Tells the wiring that `holdsSda` may have changed. */
  onSdaChange?: () => void;

  private plugged: boolean;
  private supplied = false;
  private readyAt = 0;
  private clocksUntilFree = 0;
  private transfer?: { control?: number; endsFrame: boolean };

  constructor(
    private readonly clock: Clock,
    private readonly noise: Random,
    private readonly options: PanelOptions = {},
  ) {
    this.plugged = options.plugged ?? true;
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

  supply(on: boolean): void {
    this.supplied = on;
    this.updatePower();
  }

  sclPulsed(): void {
    if (this.holdsSda && --this.clocksUntilFree === 0) this.onSdaChange?.();
  }

  /** Returns whether the address is acknowledged. */
  start(address: number): boolean {
    const ready = this.controller !== undefined && this.clock.ms >= this.readyAt;
    const addressed = ready && address === (this.options.address ?? 0x3c);
    this.transfer = addressed ? { endsFrame: false } : undefined;
    return addressed;
  }

  /** Returns whether the byte is acknowledged. */
  write(byte: number): boolean {
    const { transfer, controller } = this;
    if (!transfer || !controller) return false;
    const { control } = transfer;
    if (control === undefined) {
      transfer.control = byte;
      return true;
    }
    if (!(control & IS_DATA)) controller.command(byte);
    else if (controller.data(byte)) transfer.endsFrame = true;
    if (control & ONE_BYTE_ONLY) transfer.control = undefined;
    return true;
  }

  /** The status byte, whose bit 6 says that the display is off. */
  read(): number {
    return this.controller?.on ? 0x00 : 0x40;
  }

  stop(): void {
    if (this.transfer?.endsFrame && this.controller?.on) {
      this.frames.push({ time: this.clock.ms, picture: this.picture() });
    }
    this.transfer = undefined;
  }

  private updatePower(): void {
    const powered = this.plugged && this.supplied;
    if (powered === (this.controller !== undefined)) return;
    this.controller = powered
      ? new Controller(this.options.kind ?? "ssd1306", this.noise)
      : undefined;
    this.readyAt = this.clock.ms + (this.options.startup ?? 0);
    this.transfer = undefined;
    this.clocksUntilFree = 0;
    this.onSdaChange?.();
  }
}
