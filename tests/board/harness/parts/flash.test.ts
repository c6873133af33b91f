import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock, NANOS_PER_MS } from "../clock.js";
import { FLASH_BASE, FLASH_BYTES } from "../memory-map.js";
import { Random } from "../random.js";
import { Flash } from "./flash.js";

function flashFilledWith(byte: number) {
  const clock = new Clock();
  const flash = new Flash(clock, new Random(1, "test"), new Uint8Array(FLASH_BYTES).fill(byte));
  const runTo = (ms: number) => clock.advanceTo(ms * NANOS_PER_MS);
  const values = (from: number, to: number) => [...new Set(flash.bytes.subarray(from, to))];
  return { flash, runTo, values };
}

test("an erase takes 45 ms a sector", () => {
  const { flash, runTo, values } = flashFilledWith(0);
  flash.erase(4096, 8192);
  runTo(89);
  assert.ok(flash.busy);
  runTo(90);
  assert.equal(flash.operations[0].outcome, "done");
  assert.deepEqual(
    [values(0, 4096), values(4096, 12288), values(12288, 16384)],
    [[0], [0xff], [0]],
  );
});

test("programming only clears bits", () => {
  const { flash, runTo, values } = flashFilledWith(0b1100);
  flash.program(0, new Uint8Array(256).fill(0b1010));
  runTo(1);
  assert.deepEqual(values(0, 256), [0b1000]);
});

test("a cut erase leaves earlier sectors blank, one half done and later ones untouched", () => {
  const { flash, runTo, values } = flashFilledWith(0x0f);
  flash.erase(0, 3 * 4096);
  runTo(45 * 1.5);
  flash.interrupt();
  runTo(1000);
  assert.equal(flash.operations[0].outcome, "cut");
  assert.deepEqual([values(0, 4096), values(8192, 12288)], [[0xff], [0x0f]]);
  assert.equal(values(4096, 8192).length, 16);
  assert.ok(values(4096, 8192).every((byte) => (byte & 0x0f) === 0x0f));
});

test("a cut program clears some of the bits asked for, and no others", () => {
  const { flash, runTo, values } = flashFilledWith(0xff);
  flash.program(0, new Uint8Array(256).fill(0xfc));
  runTo(0.2);
  flash.interrupt();
  assert.deepEqual(values(0, 256).sort(), [0xfc, 0xfd, 0xfe, 0xff]);
});

test("installing erases the sectors that it writes, and only those", () => {
  const { flash, values } = flashFilledWith(0);
  flash.install([
    { address: FLASH_BASE + 4096, bytes: Uint8Array.of(1) },
    { address: FLASH_BASE + 4097, bytes: Uint8Array.of(2) },
  ]);
  assert.deepEqual(
    [values(0, 4096), values(4096, 8192), values(8192, FLASH_BYTES)],
    [[0], [1, 2, 0xff], [0]],
  );
});

test("requests that the boot ROM forbids are faults", () => {
  const { flash } = flashFilledWith(0);
  assert.throws(() => flash.erase(256, 4096), /not aligned to 4096/);
  assert.throws(() => flash.program(0, new Uint8Array(4)), /not aligned to 256/);
  assert.throws(() => flash.erase(FLASH_BYTES, 4096), /past the end/);
  flash.mapped = true;
  assert.throws(() => flash.erase(0, 4096), /execute-in-place/);
});
