/** The encodings and the results are worked from the Armv8-M reference manual. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { RP2350 } from "rp2350js";
import { RAM_BASE } from "../memory-map.js";
import { mendInstructions } from "./instructions.js";

const chip = new RP2350({ coreArch: "arm" });
const { regs } = chip.armCore0;
mendInstructions(chip.armCore0);

const CODE = RAM_BASE + 2;
const DATA = RAM_BASE + 0x100;
const ONES = 0xffff_ffff;

/** Runs the halfwords with r0 to r3 as given, and returns those four. */
function run(code: number[], registers: number[], { carry = false } = {}): number[] {
  code.forEach((half, i) => chip.writeUint16(CODE + 2 * i, half));
  regs.r.fill(0).set(registers);
  regs.pc = CODE;
  regs.setNZCV(false, false, carry, false);
  while (regs.pc < CODE + 2 * code.length) chip.armCore0.executeInstruction();
  return [...regs.r.subarray(0, 4)];
}

test("wide SBCS and ADCS carry through an operand of all ones", () => {
  assert.equal(run([0xeb71, 0x0002], [0, 5, ONES])[0], 5); // sbcs.w r0, r1, r2
  assert.deepEqual([regs.C, regs.V], [false, false]);
  assert.equal(run([0xf151, 0x30ff], [0, 5], { carry: true })[0], 5); // adcs r0, r1, #-1
  assert.deepEqual([regs.C, regs.V], [true, false]);
  run([0xeb71, 0x0002], [0, 0, 0x7fff_ffff]);
  assert.deepEqual([regs.N, regs.V], [true, false]);
});

test("exclusive and ordered accesses keep their width and their offset", () => {
  chip.writeUint32(DATA, 0x1122_3344);
  chip.writeUint32(DATA + 4, 77);
  assert.equal(run([0xe8d2, 0x0fcf], [0, 0, DATA + 1])[0], 0x33); // ldaexb r0, [r2]
  assert.equal(run([0xe8c2, 0x1fc0], [9, 0xab, DATA + 1])[0], 0); // stlexb r0, r1, [r2]
  assert.equal(chip.readUint32(DATA), 0x1122_ab44);
  assert.equal(run([0xe8d2, 0x0f8f], [0, 0, DATA + 1])[0], 0xab); // ldab r0, [r2]
  assert.equal(run([0xe852, 0x0f01], [0, 0, DATA])[0], 77); // ldrex r0, [r2, #4]
});

test("an exclusive store fails if an interrupt has come since its load", () => {
  const [ldrex, strex] = [0xe852, 0xe842];
  chip.writeUint32(DATA, 1);
  run([ldrex, 0x0f00], [0, 0, DATA]); // ldrex r0, [r2]
  assert.equal(run([strex, 0x1000], [9, 2, DATA])[0], 0); // strex r0, r1, [r2]
  run([ldrex, 0x0f00], [0, 0, DATA]);
  regs.r[13] = DATA + 0x100;
  chip.armCore0.exceptionEntry(16);
  assert.equal(run([strex, 0x1000], [9, 3, DATA])[0], 1);
  assert.equal(chip.readUint32(DATA), 2);
});

test("long multiplications keep all 64 bits", () => {
  assert.deepEqual(run([0xfbe2, 0x0103], [2, 0, ONES, ONES]).slice(0, 2), [3, ONES - 1]); // umlal
  assert.deepEqual(run([0xfbe2, 0x0163], [ONES, ONES, ONES, ONES]).slice(0, 2), [ONES, ONES]); // umaal
  assert.deepEqual(run([0xfbc2, 0x0103], [1, 0, ONES, 3]).slice(0, 2), [ONES - 1, ONES]); // smlal
});

test("USAT, PKHBT and wide ADR give what the manual says", () => {
  assert.equal(run([0xf381, 0x0008], [0, 300])[0], 255); // usat r0, #8, r1
  assert.equal(run([0xeac1, 0x4002], [0, 0x1111_2222, 0x3333])[0], 0x3333_2222); // pkhbt, lsl #16
  assert.equal(run([0xf20f, 0x0008], [])[0], RAM_BASE + 12); // adr.w r0, #8
});

test("a mended instruction obeys its IT block", () => {
  // ite cs; usatcs r0, #8, r1; movcc r2, #1
  const code = [0xbf2c, 0xf381, 0x0008, 0x2201];
  assert.deepEqual(run(code, [7, 300], { carry: true }), [255, 300, 0, 0]);
  assert.deepEqual(run(code, [7, 300]), [7, 300, 1, 0]);
});
