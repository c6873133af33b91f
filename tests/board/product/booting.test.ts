import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  Board,
  FIRMWARE_UF2,
  FLASH_BASE,
  MODELS,
  PICO2_UF2,
  SECTOR_BYTES,
} from "../harness/index.js";
import { parseUf2 } from "../harness/files/uf2.js";
import { boot2Crc } from "../harness/rp2040/bootrom.js";
import { SAVES } from "./desktop.js";
import { NO_PANEL, WATCHDOG, logsMatching, nextRun } from "./log.js";

test("the UF2 shows a picture within half a second, with a real crystal and a slow panel", () => {
  const board = new Board({ uf2: FIRMWARE_UF2, panel: { startup: 200 }, realistic: true });
  assert.ok(!board.runUntilFrame({ within: 500 }).picture.isDark);
  assert.deepEqual(logsMatching(board, NO_PANEL), []);
  // The bootloader started it through the watchdog, which is no fault.
  assert.deepEqual(logsMatching(board, WATCHDOG), []);
});

test("the loader uses the read command that every flash has, within its rating", () => {
  const board = new Board();
  board.runUntilFrame();
  assert.deepEqual([board.flash.readMode?.command, board.flash.readMode?.hertz], [0x03, 31.25e6]);
});

test("the same loader with a divider of 2 is a fault", () => {
  const board = new Board();
  const loader = Buffer.from(board.flash.bytes.buffer, 0, 256);
  // movs r1, #4; str r1, [r3, #BAUDR]
  loader[loader.indexOf(Buffer.from([0x04, 0x21, 0x59, 0x61]))] = 2;
  loader.writeUInt32LE(boot2Crc(loader.subarray(0, 252)), 252);
  board.powerCycle();
  assert.throws(() => board.run(100), /62.5 MHz, with a command rated for 50 MHz/);
});

test("each board's UF2 is for its own chip, and holds the program that is tested", () => {
  for (const [model, other] of [
    [MODELS.pico, MODELS.pico2],
    [MODELS.pico2, MODELS.pico],
  ]) {
    const board = new Board({ model: model.name, uf2: model.uf2 });
    for (const { address, bytes } of board.elf.chunks) {
      assert.ok(
        Buffer.from(bytes).equals(
          board.flash.bytes.subarray(address - FLASH_BASE).subarray(0, bytes.length),
        ),
      );
    }
    assert.throws(() => board.dropUf2(readFileSync(other.uf2)), /is not for the RP/);
  }
});

test("a Pico 2's UF2 has the block for erratum E10, and writes it over no save", () => {
  const [first, ...program] = parseUf2(readFileSync(PICO2_UF2), "RP2350");
  const sector = ({ address }: typeof first) => Math.floor((address - FLASH_BASE) / SECTOR_BYTES);
  assert.ok(first.bytes.every((byte) => byte === 0xef));
  assert.ok(program.every((page) => sector(page) < sector(first)));
  assert.ok(sector(first) < SAVES / SECTOR_BYTES);
});

test("a blank brain draws its seed from the chip", () => {
  const seeds = [1, 2, 3].map((seed) => nextRun(new Board({ seed })).seed);
  assert.equal(new Set(seeds).size, 3);
});

test("left to rp2040js alone, the firmware logs and draws the same as when it is compiled", () => {
  const [compiled, interpreted] = [true, false].map((compile) => {
    const board = new Board({ compile });
    board.button.press({ at: 215 });
    board.runTo(565);
    return [board.logs.map(({ text }) => text), board.panel.picture().toText()];
  });
  assert.deepEqual(interpreted, compiled);
  assert.ok(compiled[0].length >= 3);
});
