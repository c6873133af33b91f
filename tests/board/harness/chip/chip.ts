import { RP2040 } from "rp2040js";
import { Uptime, type Clock } from "../clock.js";
import { Cpu } from "../cpu/cpu.js";
import type { Meter } from "../cpu/meter.js";
import type { Button } from "../parts/button.js";
import type { Led } from "../parts/led.js";
import { boot } from "./bootrom.js";
import { connectBus } from "./bus.js";
import { fitPeripherals, type ResetCause, type Surroundings } from "./peripherals.js";
import { wire } from "./wiring.js";

export interface Circuit extends Surroundings {
  clock: Clock;
  meter: Meter;
  button: Button;
  led: Led;
  compile: boolean;
}

/** The RP2040 for the length of one boot. rp2040js cannot be reset, so each boot gets a new one. */
export class Chip {
  readonly rp2040: RP2040;
  readonly cpu: Cpu;
  /** Set when the chip has reset itself, and must be replaced. */
  resetCause?: ResetCause;

  private readonly uptime: Uptime;

  constructor(
    private readonly circuit: Circuit,
    ram: Uint8Array,
  ) {
    const { clock, flash, meter, compile } = circuit;
    this.uptime = new Uptime(clock);
    this.rp2040 = new RP2040(this.uptime);
    this.rp2040.sram.set(ram);
    this.cpu = new Cpu(this.rp2040, clock, flash, meter, compile);

    boot(this.rp2040, this.cpu, flash);
    connectBus(this.rp2040, flash);
    fitPeripherals(this.rp2040, circuit, (cause) => {
      this.resetCause = cause;
      this.cpu.pause();
    });
    wire(this.rp2040, circuit);
  }

  stop(): void {
    const { flash, led, button, panel } = this.circuit;
    this.uptime.stop();
    flash.interrupt();
    led.drive(false);
    button.onChange = panel.onSdaChange = undefined;
  }
}
