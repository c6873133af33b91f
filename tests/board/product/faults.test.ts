import assert from "node:assert/strict";
import { test } from "node:test";
import { Board, SH1106_ELF, SH1106_UF2 } from "../harness/index.js";
import { boardWith } from "./desktop.js";
import { logsMatching, modes, nextProgress, nextRun } from "./log.js";
import { HINT, shows } from "./person.js";

/** The picture after `time`, which is the same on any panel that works. */
function pictureAt(time: number, board: Board): string {
  board.runTo(time);
  return board.panel.picture().toText();
}

/** How often the LED lights up in the two seconds that one of its signals takes. */
function blinks(board: Board): number {
  const from = board.led.changes.length;
  board.run(2000);
  return board.led.changes.slice(from).filter(({ on }) => on).length;
}

for (const address of [0x3c, 0x3d] as const) {
  test(`the panel is found at 0x${address.toString(16)}`, () => {
    const board = new Board({ panel: { address } });
    board.runUntilLog(new RegExp(`panel at 0x${address.toString(16)}`), { within: 500 });
    assert.ok(shows(board.panel.picture(), "game", HINT));
  });
}

test("the SH1106 build draws the same picture on its panel, and the usual build does not", () => {
  const panel = { kind: "sh1106" } as const;
  const expected = pictureAt(730, new Board());
  assert.equal(pictureAt(730, new Board({ elf: SH1106_ELF, uf2: SH1106_UF2, panel })), expected);
  assert.notEqual(pictureAt(730, new Board({ panel })), expected);
});

test("with no panel it learns, says why, blinks twice, and picks the panel up when it comes", () => {
  const board = new Board({ panel: { plugged: false } });
  board.runUntilLog(/no panel: nothing answers/, { within: 500 });
  assert.equal(blinks(board), 2);
  assert.ok(nextProgress(board).decisions < nextProgress(board).decisions);
  assert.equal(logsMatching(board, /no panel/).length, 1);

  board.panel.plugIn();
  board.run(300);
  assert.ok(!board.panel.picture().isDark);
  assert.ok(blinks(board) === 0 && board.led.on);
});

for (const [absence, how] of [
  [1500, "unplugged in mid-transfer"],
  [0.5, "reset by a loose wire between two frames"],
] as const) {
  test(`the picture returns after the panel is ${how}`, () => {
    const board = boardWith({});
    board.runUntilFrame();
    board.run(absence > 1 ? 20 : 3);
    board.panel.unplug();
    board.run(absence);
    board.panel.plugIn();
    assert.equal(pictureAt(2730, board), pictureAt(2730, boardWith({})));
  });
}

test("a wedged bus is freed", () => {
  const board = new Board();
  board.runTo(215);
  board.panel.wedge();
  board.run(700);
  assert.ok(!board.panel.holdsSda);
  assert.ok(shows(board.runUntilFrame({ within: 100 }).picture, "game", HINT));
});

test("with SDA shorted to ground it learns, says why, and blinks three times", () => {
  const board = new Board();
  board.panel.wedge(Infinity);
  board.runUntilLog(/no panel: SDA or SCL is held low/, { within: 1500 });
  assert.equal(blinks(board), 3);
  assert.ok(nextProgress(board).decisions < nextProgress(board).decisions);
});

test("the watchdog restarts a hang, in mid-transfer, and the brain survives", () => {
  const board = boardWith({ seed: 9, decisions: 50_000 });
  const before = nextRun(board);
  board.runTo(515);
  board.hang();
  board.runUntilLog(/restarted by the watchdog/, { within: 2500 });
  assert.deepEqual(nextRun(board), before);
  board.run(200);
  assert.ok(shows(board.runUntilFrame().picture, "game", HINT));
});

test("a panic is logged with its place, and then the watchdog restarts it with its brain", () => {
  const board = boardWith({ seed: 9, decisions: 50_000 });
  const before = nextRun(board);
  board.runTo(515);
  board.panic(42);
  board.runUntilLog(/panic at :42/, { within: 100 });
  board.runUntilLog(/restarted by the watchdog/, { within: 2500 });
  assert.deepEqual(nextRun(board), before);
});

test("a button that is stuck from power-on opens the menu once, and is then ignored", () => {
  const board = new Board();
  board.button.hold();
  board.run(14_000);
  assert.deepEqual(modes(board), ["Ready", "Menu(Main)", "Watching"]);
});

test("a chattering button stops neither the picture nor the learning", () => {
  const board = new Board();
  for (let at = 100; at < 3000; at += 0.2) board.button.press({ at, duration: 0.1 });
  board.run(3000);
  assert.ok(board.panel.frames.length >= 89);
  assert.ok(nextProgress(board).decisions > 100);
  assert.equal(logsMatching(board, /^Began/).length, 1);
});

test("logging does not block when no probe reads it", () => {
  const board = new Board({ probe: false });
  // Each press and each return of the bird adds lines, until the buffer has long been full.
  for (let at = 100; at < 18_000; at += 900) board.button.press({ at });
  board.run(60_000);
  assert.ok(board.panel.framesBetween(59_000).length >= 27);
  assert.equal(board.boots.length, 1);
});
