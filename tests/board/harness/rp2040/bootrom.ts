/**
 * A stand-in for the RP2040's boot ROM (datasheet 2.8), which rp2040js does not include. Each
 * routine is a breakpoint and a return; the work is done here when the breakpoint is hit.
 */

import type { RP2040 } from "rp2040js";
import type { FlashCache } from "./cache.js";
import type { Cpu } from "./cpu.js";
import { Fault } from "../fault.js";
import { RAM_BASE, RAM_BYTES, hex } from "../memory-map.js";
import type { Flash } from "../parts/flash.js";

const BOOT2_BYTES = 256;
const RAM_END = RAM_BASE + RAM_BYTES;
const STUBS = 0x100;
const STUB = 0x4770_be00; // bkpt; bx lr
const UNDEFINED = 0xde00_de00; // udf; udf

/** Takes r0 to r2, and may give a new r0. */
type Routine = (r0: number, r1: number, r2: number) => number | undefined;

/** CRC-32/MPEG-2, which is not the CRC-32 that Node has. */
export function boot2Crc(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ 0x04c1_1db7 : crc << 1;
  }
  return crc >>> 0;
}

/** Fills the ROM, and leaves the processor about to run the second-stage loader from flash. */
export function boot(chip: RP2040, cpu: Cpu, flash: Flash, cache?: FlashCache): void {
  const boot2 = flash.bytes.subarray(0, BOOT2_BYTES);
  if (boot2Crc(boot2.subarray(0, -4)) !== flash.view.getUint32(BOOT2_BYTES - 4, true)) {
    throw new Fault("boot2 fails its checksum, so a real Pico would start its USB bootloader");
  }
  installRoutines(chip, {
    ...flashRoutines(chip, cpu, flash, cache),
    ...libraryRoutines(chip, cpu),
  });
  chip.sram.set(boot2, RAM_BYTES - BOOT2_BYTES);
  chip.core.PC = RAM_END - BOOT2_BYTES;
  chip.core.SP = RAM_END;
  chip.core.LR = 0; // Tells boot2 to start the program instead of returning.
}

function installRoutines(chip: RP2040, named: Record<string, Routine>): void {
  const lookUp: Routine = (_table, code) => {
    const name = String.fromCharCode(code & 0xff, (code >> 8) & 0xff);
    const index = Object.keys(named).indexOf(name);
    if (index < 0) throw new Fault(`the harness's boot ROM has no entry "${name}"`);
    return (STUBS + 4 * (index + 1)) | 1;
  };
  const routines = [lookUp, ...Object.values(named)];

  chip.bootrom.fill(UNDEFINED).fill(STUB, STUBS / 4, STUBS / 4 + routines.length);
  chip.bootrom[0x10 / 4] = 0x0301_754d; // "Mu", 1, then the ROM's version.
  chip.bootrom[0x18 / 4] = STUBS | 1;
  chip.onBreak = () => {
    const { registers, PC } = chip.core;
    const index = (PC - 2 - STUBS) / 4;
    if (!(index in routines))
      throw new Fault(`breakpoint or undefined instruction at ${hex(PC - 2)}`);
    registers[0] = routines[index](registers[0], registers[1], registers[2]) ?? registers[0];
  };
}

function isRam(address: number, count: number): boolean {
  return address >= RAM_BASE && address + count <= RAM_END;
}

function readBytes(chip: RP2040, address: number, count: number): Uint8Array {
  const offset = address - RAM_BASE;
  if (isRam(address, count)) return chip.sram.slice(offset, offset + count);
  return Uint8Array.from({ length: count }, (_, i) => chip.readUint8(address + i));
}

function flashRoutines(
  chip: RP2040,
  cpu: Cpu,
  flash: Flash,
  cache?: FlashCache,
): Record<string, Routine> {
  const map = (mapped: boolean) => () => void (flash.mapped = mapped);
  // Pausing lets a test see each operation at the instant it begins.
  const begun = (offset: number) => {
    cpu.flashChangesFrom(offset);
    cpu.pause();
  };
  return {
    IF: () => undefined,
    FC: () => {
      cache?.flush();
      return undefined;
    },
    EX: map(false),
    CX: map(true),
    RE: (offset, count) => {
      flash.erase(offset, count);
      begun(offset);
      return undefined;
    },
    RP: (offset, source, count) => {
      flash.program(offset, readBytes(chip, source, count));
      begun(offset);
      return undefined;
    },
  };
}

/** The cycle counts are estimates. */
function libraryRoutines(chip: RP2040, cpu: Cpu): Record<string, Routine> {
  const write = (to: number, bytes: Uint8Array, cyclesPerByte: number) => {
    if (isRam(to, bytes.length)) chip.sram.set(bytes, to - RAM_BASE);
    else bytes.forEach((byte, i) => chip.writeUint8(to + i, byte));
    cpu.charge(20 + cyclesPerByte * bytes.length);
    return to;
  };
  const copy: Routine = (to, from, count) =>
    write(to, readBytes(chip, from, count), (to ^ from) & 3 ? 4 : 0.8);
  const fill: Routine = (to, byte, count) => write(to, new Uint8Array(count).fill(byte), 0.4);
  const onBits = (compute: (bits: string) => number) => (word: number) => {
    cpu.charge(15);
    return compute(word.toString(2).padStart(32, "0"));
  };
  return {
    MC: copy,
    C4: copy,
    MS: fill,
    S4: fill,
    L3: onBits((bits) => `${bits}1`.indexOf("1")),
    T3: onBits((bits) => 31 - bits.lastIndexOf("1")),
    P3: onBits((bits) => bits.replaceAll("0", "").length),
    R3: onBits((bits) => parseInt(bits.split("").reverse().join(""), 2)),
  };
}
