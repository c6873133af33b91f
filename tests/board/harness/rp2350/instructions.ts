/** Executes the instructions that rp2350js 2.0.1 gets wrong, from the Armv8-M reference manual. */

import { conditionPassed, type CortexM33Core } from "rp2350js";

/** Takes the instruction's two halfwords, with the PC already past them. */
type Execute = (core: CortexM33Core, first: number, second: number) => void;

const CYCLES = 2;
/**
 * The cores that have made an exclusive load, and may still make its store. rp2350js lets every
 * such store succeed, which undoes whatever an interrupt did in between, and so loses wake-ups.
 */
const reserved = new WeakSet<CortexM33Core>();

export function mendInstructions(core: CortexM33Core): void {
  const { regs, chip } = core;
  const original = core.executeInstruction.bind(core);
  core.executeInstruction = () => {
    const at = regs.r[15] & ~1;
    const first = chip.readUint16(at);
    if (first < 0xe800) return original();
    const second = chip.readUint16(at + 2);
    const execute = replacement(first, second);
    if (!execute) return original();

    const it = regs.itState;
    regs.pc = at + 4;
    if (it === 0 || conditionPassed(regs, it >> 4)) execute(core, first, second);
    regs.itState = it & 7 ? (it & 0xe0) | ((it << 1) & 0x1f) : 0;
    return CYCLES;
  };
  // Taking an exception, or returning from one, clears the local monitor.
  const enter = core.exceptionEntry.bind(core);
  core.exceptionEntry = (exception) => {
    reserved.delete(core);
    enter(exception);
  };
  const leave = core.exceptionReturn.bind(core);
  core.exceptionReturn = (code) => {
    reserved.delete(core);
    leave(code);
  };
  // SEV sets the event flag of the core that sends it, too.
  core.fireSEV = () => (core.eventRegistered = true);
}

function replacement(first: number, second: number): Execute | undefined {
  switch (first & 0xfff0) {
    case 0xe840: // STREX, unless it is TT
      return second >> 12 === 15 ? undefined : exclusiveWord;
    case 0xe850:
      return exclusiveWord;
    case 0xe8c0:
    case 0xe8d0: // Unless it is TBB or TBH
      return second >> 12 === 15 ? undefined : orderedOrNarrow;
    case 0xeb50:
    case 0xeb70:
      return (core) => withCarry(core, first, second, shifted(core, second));
    case 0xf150:
    case 0xf170:
    case 0xf550:
    case 0xf570:
      return (core) => withCarry(core, first, second, expanded(first, second));
    case 0xeac0:
      return pack;
    case 0xf200:
    case 0xf2a0:
    case 0xf600:
    case 0xf6a0:
      return (first & 15) === 15 && second < 0x8000 ? address : undefined;
    case 0xf380:
    case 0xf3a0: // Unless it is MSR or a hint
      return second < 0x8000 ? saturateUnsigned : undefined;
    case 0xfbc0:
    case 0xfbe0:
      return accumulateLong;
    default:
      return undefined;
  }
}

/** LDREX and STREX. */
const exclusiveWord: Execute = (core, first, second) => {
  const { r } = core.regs;
  const at = r[first & 15] + 4 * (second & 0xff);
  if (first & 0x10) {
    r[second >> 12] = core.chip.readUint32(at);
    reserved.add(core);
  } else {
    const succeeds = reserved.delete(core);
    if (succeeds) core.chip.writeUint32(at, r[second >> 12]);
    r[(second >> 8) & 15] = Number(!succeeds);
  }
};

/** LDA, STL, LDAEX and STLEX of any width, and LDREX and STREX of bytes and halfwords. */
const orderedOrNarrow: Execute = (core, first, second) => {
  const { r } = core.regs;
  const [at, t] = [r[first & 15], second >> 12];
  const width = (["Uint8", "Uint16", "Uint32"] as const)[(second >> 4) & 3];
  const isExclusive = (second & 0x40) !== 0;
  if (first & 0x10) {
    r[t] = core.chip[`read${width}`](at);
    if (isExclusive) reserved.add(core);
  } else {
    const succeeds = !isExclusive || reserved.delete(core);
    if (succeeds) core.chip[`write${width}`](at, r[t]);
    if (isExclusive) r[second & 15] = Number(!succeeds);
  }
};

/** Wide ADCS and SBCS. rp2350js adds the carry to the operand first, which can overflow. */
function withCarry({ regs }: CortexM33Core, first: number, second: number, operand: number): void {
  const [x, y, carry] = [regs.r[first & 15], first & 0x20 ? ~operand : operand, Number(regs.C)];
  const sum = x + (y >>> 0) + carry;
  const result = sum | 0;
  regs.r[(second >> 8) & 15] = result;
  regs.setNZCV(result < 0, result === 0, sum > 0xffff_ffff, result !== (x | 0) + (y | 0) + carry);
}

const shiftAmount = (second: number) => ((second >> 10) & 0x1c) | ((second >> 6) & 3);
const rotate = (value: number, by: number) => (value >>> by) | (value << (32 - by));
const immediate = (first: number, second: number) =>
  ((first & 0x400) << 1) | ((second >> 4) & 0x700) | (second & 0xff);

function shifted({ regs }: CortexM33Core, second: number): number {
  const [value, by] = [regs.r[second & 15], shiftAmount(second)];
  return [
    value << by,
    by ? value >>> by : 0,
    value >> (by || 31),
    by ? rotate(value, by) : (Number(regs.C) << 31) | (value >>> 1),
  ][(second >> 4) & 3];
}

function expanded(first: number, second: number): number {
  const bits = immediate(first, second);
  if (bits >= 0x400) return rotate(0x80 | (bits & 0x7f), bits >> 7);
  return (bits & 0xff) * [1, 0x0001_0001, 0x0100_0100, 0x0101_0101][bits >> 8];
}

/** PKHBT and PKHTB, which rp2350js lacks. */
const pack: Execute = (core, first, second) => {
  const { r } = core.regs;
  const kept = second & 0x20 ? 0xffff_0000 : 0xffff;
  r[(second >> 8) & 15] = (r[first & 15] & kept) | (shifted(core, second) & ~kept);
};

/** Wide ADR, whose base rp2350js does not align. */
const address: Execute = ({ regs }, first, second) => {
  regs.r[(second >> 8) & 15] = (regs.pc & ~3) + (first & 0x80 ? -1 : 1) * immediate(first, second);
};

/** USAT, to which rp2350js allows one bit too many. */
const saturateUnsigned: Execute = ({ regs }, first, second) => {
  const [source, by] = [regs.r[first & 15], shiftAmount(second)];
  const value = first & 0x20 ? source >> by : source << by;
  const result = Math.max(0, Math.min(value, 2 ** (second & 31) - 1));
  regs.r[(second >> 8) & 15] = result;
  if (result !== value) regs.setQ();
};

/** SMLAL, SMLALxy, UMLAL and UMAAL. rp2350js sums in floating point, and loses the low bits. */
const accumulateLong: Execute = ({ regs: { r } }, first, second) => {
  const [n, m, low, high] = [r[first & 15], r[second & 15], second >> 12, (second >> 8) & 15];
  const kind = (second >> 4) & 15;
  const half = (value: number, top: number) => (top ? value : value << 16) >> 16;
  const signed = kind === 0 ? [n | 0, m | 0] : [half(n, kind & 2), half(m, kind & 1)];
  const [x, y] = first & 0x20 ? [n, m] : signed;
  const sum = BigInt(x) * BigInt(y) + BigInt(r[low]) + (BigInt(r[high]) << (kind === 6 ? 0n : 32n));
  r[low] = Number(BigInt.asUintN(32, sum));
  r[high] = Number(BigInt.asUintN(32, sum >> 32n));
};
