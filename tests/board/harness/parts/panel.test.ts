import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock, NANOS_PER_MS } from "../clock.js";
import { Random } from "../random.js";
import { Panel, type PanelOptions } from "./panel.js";

const UPRIGHT_AND_ON = [0x8d, 0x14, 0xa1, 0xc8, 0xaf];

function bench(options?: PanelOptions) {
  const clock = new Clock();
  const panel = new Panel(clock, new Random(1, "test"), options);
  panel.supply(true);
  const send = (...bytes: number[]) => {
    assert.ok(panel.start(0x3c) && bytes.every((byte) => panel.write(byte)));
    panel.stop();
  };
  const commands = (...bytes: number[]) => send(0x00, ...bytes);
  /** Blanks the screen by page addressing, but for a corner mark at `column`. */
  const paint = (column = 0) => {
    for (let page = 0; page < 8; page++) {
      const pixels = new Array<number>(128).fill(0);
      if (page === 0) pixels.splice(0, 3, 0b11, 0b01, 0b01);
      send(0x80, 0xb0 | page, 0x80, column, 0x80, 0x10, 0x40, ...pixels);
    }
  };
  const corner = (x = 0, y = 0) => panel.picture().toText({ x, y, width: 4, height: 2 });
  return { clock, panel, send, commands, paint, corner };
}

test("the panel is dark until both it and its charge pump are on, and then shows noise", () => {
  const { panel, commands } = bench();
  commands(0xaf);
  assert.ok(panel.picture().isDark);
  commands(0x8d, 0x14);
  assert.ok(!panel.picture().isDark);
});

test("eight pages make one frame, upright when both axes are mirrored", () => {
  const { panel, commands, paint, corner } = bench();
  commands(...UPRIGHT_AND_ON);
  paint();
  assert.equal(corner(), "###.\n#...");
  assert.equal(panel.frames.length, 1);
  commands(0xa7);
  assert.equal(corner(), "...#\n.###");
});

test("without mirroring the picture is upside down", () => {
  const { commands, paint, corner } = bench();
  commands(0x8d, 0x14, 0xaf);
  paint();
  assert.equal(corner(124, 62), "...#\n.###");
});

test("horizontal addressing wraps within its column range", () => {
  const { send, commands, paint, corner } = bench();
  commands(...UPRIGHT_AND_ON);
  paint();
  commands(0x20, 0, 0x21, 10, 11, 0x22, 1, 2);
  send(0x40, 0x80, 0x80, 0x00, 0x01);
  assert.equal(corner(9, 15), ".##.\n..#.");
});

test("an SH1106 hides its first two columns", () => {
  const { commands, paint, corner } = bench({ kind: "sh1106" });
  commands(...UPRIGHT_AND_ON);
  paint(0);
  assert.equal(corner(), "#...\n....");
  paint(2);
  assert.equal(corner(), "###.\n#...");
});

test("an SH1106 makes no frame of a horizontally addressed one", () => {
  const { panel, send, commands } = bench({ kind: "sh1106" });
  commands(...UPRIGHT_AND_ON, 0x20, 0, 0x21, 0, 127, 0x22, 0, 7);
  send(0x40, ...new Array<number>(1024).fill(0));
  assert.equal(panel.frames.length, 0);
});

test("it answers only at its own address, and only once it has started up", () => {
  const { clock, panel } = bench({ address: 0x3d, startup: 100 });
  assert.ok(!panel.start(0x3d));
  clock.advanceTo(100 * NANOS_PER_MS);
  assert.deepEqual([panel.start(0x3c), panel.start(0x3d)], [false, true]);
});

test("unplugging ends a transfer and loses the setup", () => {
  const { panel, commands, paint } = bench();
  commands(...UPRIGHT_AND_ON);
  panel.start(0x3c);
  panel.unplug();
  assert.deepEqual([panel.write(0), panel.start(0x3c)], [false, false]);
  panel.plugIn();
  paint();
  assert.ok(panel.picture().isDark);
  assert.equal(panel.frames.length, 0);
});

test("a wedged panel lets go at the ninth clock", () => {
  const { panel } = bench();
  panel.wedge();
  for (let clock = 0; clock < 8; clock++) panel.sclPulsed();
  assert.ok(panel.holdsSda);
  panel.sclPulsed();
  assert.ok(!panel.holdsSda);
});
