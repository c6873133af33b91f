import assert from "node:assert/strict";
import { test } from "node:test";
import { Board, FIRMWARE_UF2, SH1106_ELF, SH1106_UF2 } from "../harness/index.js";
import { PICO2_SH1106_ELF, PICO2_SH1106_UF2 } from "../harness/index.js";
import type { BoardOptions, PanelOptions } from "../harness/index.js";
import { boardWith } from "./desktop.js";
import { NO_PANEL, awaitLearning, logsMatching } from "./log.js";
import { PICTURE, blinks, gaps } from "./person.js";

const KINDS = ["ssd1306", "sh1106"] as const;
/** Between two transfers, and after any check that is made once a second has been made twice. */
const LATER = 2765;

/** A board whose pictures depend on nothing but the time. */
function steady(panel: PanelOptions, options?: BoardOptions): Board {
  return boardWith({}, { uf2: FIRMWARE_UF2, panel, ...options });
}

function pictureLater(board: Board): string {
  board.runTo(LATER);
  return board.panel.picture().toText();
}

const expected = pictureLater(steady({}));

for (const kind of KINDS) {
  test(`one UF2 shows the right picture on an ${kind}, and never makes it blink`, () => {
    // The status bytes are each other's usual ones, so they cannot be what tells the two apart.
    const board = steady({ kind, address: 0x3d, statusBits: kind === "sh1106" ? 3 : 8 });
    assert.equal(pictureLater(board), expected);
    board.run(10_000);
    assert.deepEqual(board.panel.blinks, []);
    assert.deepEqual(logsMatching(board, NO_PANEL), []);
  });

  test(`the power-on noise of an ${kind} is never shown`, () => {
    const board = new Board({ panel: { kind } });
    board.runUntil(() => board.panel.controller?.lit);
    const first = board.panel.picture().bytes;
    const blank = first.filter((byte) => byte === 0).length;
    assert.ok(blank > first.length / 4, `${blank} bytes are blank, where noise would have about 4`);
  });

  test(`an ${kind} that loses power between two frames gets its picture back`, () => {
    const board = steady({ kind });
    board.runTo(530);
    board.panel.brownOut();
    assert.equal(pictureLater(board), expected);
    assert.deepEqual(board.panel.blinks, []);
  });
}

for (const reads of ["refused", "ones", "zeros", "jammed", "left jammed"] as const) {
  test(`an SH1106 whose reads are ${reads} works with its own build, and never blinks`, () => {
    const board = steady({ kind: "sh1106", reads }, { elf: SH1106_ELF, uf2: SH1106_UF2 });
    assert.equal(pictureLater(board), expected);
    assert.deepEqual(board.panel.blinks, []);
  });

  test(`an SSD1306 whose reads are ${reads} works, and recovers from a loss of power`, () => {
    const board = steady({ reads });
    // A jam is known only by a timeout, of half a second, and the panel is given two chances.
    board.runTo(reads.includes("jammed") ? 1230 : 530);
    assert.ok(!board.panel.picture().isDark);
    board.panel.brownOut();
    assert.equal(pictureLater(board), expected);
  });
}

test("an SSD1315 is told to set its own current, and again after a loss of power", () => {
  const board = new Board();
  board.runTo(530);
  assert.ok(board.panel.controller?.ownCurrentReference);
  board.panel.brownOut();
  board.runUntil(() => board.panel.controller?.ownCurrentReference, { within: 1500 });
});

test("a panel that could be an SH1106 is not told that, which would put it out", () => {
  for (const reads of ["refused", "ones", "zeros"] as const) {
    const board = new Board({ panel: { kind: "sh1106", reads } });
    assert.ok(!board.runUntilFrame({ within: 500 }).picture.isDark, reads);
  }
  // Its status is an SH1106's, but it does not give its memory back.
  const doubtful = new Board({ panel: { statusBits: 8 } });
  doubtful.runUntilFrame({ within: 500 });
  assert.equal(doubtful.panel.controller?.ownCurrentReference, false);
});

test("a Pico 2 has its own build for an SH1106 that cannot be read", () => {
  const firmware = { model: "pico2", elf: PICO2_SH1106_ELF, uf2: PICO2_SH1106_UF2 } as const;
  const board = new Board({ ...firmware, panel: { kind: "sh1106", reads: "refused" } });
  board.runUntilLog(/panel at 0x3c: SH1106, which cannot be read/, { within: 500 });
  assert.ok(!board.panel.picture().isDark);
});

test("the picture returns after the panel is unplugged in mid-transfer", () => {
  const board = steady({ kind: "sh1106" });
  board.runTo(15 * PICTURE + 4);
  board.panel.unplug();
  board.run(1500);
  board.panel.plugIn();
  assert.equal(pictureLater(board), expected);
});

test("a wedged bus is freed", () => {
  const board = steady({});
  board.runTo(215);
  board.panel.wedge();
  assert.equal(pictureLater(board), expected);
});

test("there are 30 pictures a second on a bus with weak pull-ups", () => {
  const board = new Board({ panel: { rise: 850 }, realistic: true });
  board.run(10_000);
  const frames = board.panel.framesBetween(1000);
  assert.ok(frames.length >= 9 * 30 - 1, `${frames.length} pictures in 9 s`);
  assert.ok(Math.max(...gaps(frames)) < 2 * PICTURE);
});

test("with no panel it learns, says why, blinks twice, and picks the panel up when it comes", () => {
  const board = new Board({ panel: { plugged: false } });
  board.runUntilLog(/no panel: nothing answers/, { within: 500 });
  assert.equal(blinks(board), 2);
  awaitLearning(board);
  assert.equal(logsMatching(board, NO_PANEL).length, 1);

  board.panel.plugIn();
  board.run(300);
  assert.ok(!board.panel.picture().isDark);
  assert.ok(blinks(board) === 0 && board.led.on);
});

test("with SDA shorted to ground it learns, says why, and blinks three times", () => {
  const board = new Board();
  board.panel.wedge(Infinity);
  board.runUntilLog(/no panel: SDA or SCL is held low/, { within: 1500 });
  assert.equal(blinks(board), 3);
  awaitLearning(board);
});
