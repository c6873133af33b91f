/** Supplies the registers that the firmware needs and rp2040js lacks, and mends one that it has. */

import { BasePeripheral, type RP2040 } from "rp2040js";
import type { Alarm } from "../clock.js";
import type { Flash } from "../parts/flash.js";
import type { Panel } from "../parts/panel.js";
import type { Random } from "../random.js";
import { I2c } from "./i2c.js";
import { Watchdog, type WatchdogMemory } from "./watchdog.js";

/** rp2040js files each peripheral under its base address without the last three digits. */
// prettier-ignore
const BLOCK = {
  xipControl: 0x14000, ssi: 0x18000, resets: 0x4000c, i2c0: 0x40044, timer: 0x40054,
  watchdog: 0x40058, rosc: 0x40060,
};

const SSI_ENABLE = 0x08;
const RESETS_RESET = 0x00;
const RESET_I2C0 = 1 << 3;
const ROSC_RANDOM_BIT = 0x1c;
const TIMER_ALARMS = [0x10, 0x14, 0x18, 0x1c];
const AIRCR = 0xd0c;
const SYSRESETREQ = 0x05fa_0004;

/** `forced` is the watchdog's trigger bit, and `software` is SYSRESETREQ. */
export type ResetCause = "watchdog" | "forced" | "software";

export interface Surroundings {
  flash: Flash;
  panel: Panel;
  rosc: Random;
  watchdogMemory: WatchdogMemory;
}

type Peripheral = RP2040["peripherals"][number];

export function fitPeripherals(
  chip: RP2040,
  { flash, panel, rosc, watchdogMemory }: Surroundings,
  onReset: (cause: ResetCause) => void,
): void {
  const { peripherals } = chip;
  const i2c = new I2c(chip, panel);
  peripherals[BLOCK.i2c0] = i2c;
  peripherals[BLOCK.watchdog] = new Watchdog(chip, watchdogMemory, onReset);
  // No stream is ever in progress, which is what the flash driver waits for.
  peripherals[BLOCK.xipControl] = readOnly(chip, "XIP_CTRL", () => 0);
  // All ones elsewhere reports the oscillator as running and stable.
  peripherals[BLOCK.rosc] = readOnly(chip, "ROSC", (offset) =>
    offset === ROSC_RANDOM_BIT ? rosc.below(2) : 0xffff_ffff,
  );

  afterWrite(peripherals[BLOCK.resets], (offset, value) => {
    if (offset === RESETS_RESET && value & RESET_I2C0) i2c.reset();
  });
  // Enabling the serial interface is the last thing that boot2 does to map the flash.
  afterWrite(peripherals[BLOCK.ssi], (offset, value) => {
    if (offset === SSI_ENABLE) flash.mapped = (value & 1) !== 0;
  });
  afterWrite(chip.ppb, (offset, value) => {
    if (offset === AIRCR && (value & 0xffff_0004) === SYSRESETREQ) onReset("software");
  });
  ringAlarmsOnTheTick(chip);
}

/**
 * rp2040js rounds an alarm's delay down, so it rings before the counter reaches its time. A driver
 * that then sets it again can be just too late, and waits 72 minutes for the counter to come round.
 */
function ringAlarmsOnTheTick(chip: RP2040): void {
  const timer = chip.peripherals[BLOCK.timer] as Peripheral & { alarms: { clockAlarm: Alarm }[] };
  afterWrite(timer, (offset, micros) => {
    const index = TIMER_ALARMS.indexOf(offset);
    if (index < 0) return;
    const { nanos } = chip.clock;
    const ticks = (micros - Math.floor(nanos / 1000)) >>> 0;
    timer.alarms[index].clockAlarm.schedule(1000 * ticks - (nanos % 1000));
  });
}

function afterWrite(peripheral: Peripheral, then: (offset: number, value: number) => void): void {
  const write = peripheral.writeUint32.bind(peripheral);
  peripheral.writeUint32 = (offset, value) => {
    write(offset, value);
    then(offset, value);
  };
}

function readOnly(chip: RP2040, name: string, read: (offset: number) => number): Peripheral {
  const peripheral = new BasePeripheral(chip, name);
  peripheral.readUint32 = read;
  return peripheral;
}
