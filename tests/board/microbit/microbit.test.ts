import assert from "node:assert/strict";
import { test } from "node:test";
import { Elf } from "../harness/files/elf.js";
import { WORLDS, train } from "../product/desktop.js";
import { V1, V2 } from "./build.js";
import type { Image } from "./leds.js";
import { Microbit } from "./microbit.js";
import { Player, birdRow } from "./player.js";

const RAM = { start: 0x2000_0000, bytes: 16 * 1024 };
/** A little over the measured size. The limit is 40 KiB. */
const FLASH_BYTES = 36 * 1024;
/** Room for the interrupt to come at a worse moment than it happened to. */
const SPARE_STACK_BYTES = 256;
/** A number or the crown has gone by this time. */
const SIGN_MS = 1600;
const CROWN = [".....", "#.#.#", "#####", "#####", "....."];
const LEARNING = /--world (\w+) --seed (\d+)/;

function tally(image: Image): number {
  const leds = image.join("");
  assert.match(leds, /^#*\+*$/);
  return leds.lastIndexOf("#") + 1;
}

async function assertStackToSpare(board: Microbit): Promise<number> {
  const spare = await board.spareStack();
  assert.ok(spare >= SPARE_STACK_BYTES, `${spare} bytes of stack to spare`);
  return spare;
}

test("each micro:bit firmware keeps its size, with its stack below all else in 16 KiB", () => {
  for (const elf of [V1, V2].map(({ elf }) => new Elf(elf))) {
    assert.ok(elf.flashBytes <= FLASH_BYTES, `${elf.path}: ${elf.flashBytes} bytes of flash`);
    assert.equal(elf.symbol("_stack_end").address, RAM.start);
    assert.ok(elf.symbol("_stack_start").address <= elf.symbol("__sdata").address);
    assert.ok(elf.symbol("__euninit").address <= RAM.start + RAM.bytes);
  }
});

test("a micro:bit proves each world as the desktop does, and B goes round them", async (t) => {
  assert.ok(WORLDS.length > 0);
  await Microbit.with(async (board) => {
    for (const [index, world] of WORLDS.entries()) {
      const began = board.now;
      const [, name, seed] = LEARNING.exec(board.log.at(-2) ?? "") ?? [];
      assert.equal(name, world);
      assert.equal(tally(board.image), index + 1);

      const [, stage, decisions, checksum] = await board.runUntilLog(
        /^(Proved|Unproved).* after (\d+) decisions, checksum (\d+)/,
      );
      const desktop = train({ world, seed: Number(seed) });
      assert.deepEqual(
        [stage, Number(decisions), Number(checksum)],
        ["Proved", desktop.decisions, desktop.table_checksum],
      );
      t.diagnostic(`${world}: ${decisions} decisions, ${Math.round((board.now - began) / 1000)} s`);
      await board.run(500);
      assert.deepEqual(board.image, CROWN);

      await board.run(SIGN_MS + 5000);
      assert.equal(board.log.at(-1), "Crowned flies");
      await board.press("B");
      await board.run(200);
    }
    assert.equal(LEARNING.exec(board.log.at(-2) ?? "")?.[1], WORLDS[0]);
    t.diagnostic(`${await assertStackToSpare(board)} bytes of stack were never used`);
  });
});

test("a micro:bit's bird starts blank, and is seen to crash", async () => {
  await Microbit.with(async (board) => {
    await board.run(SIGN_MS);
    assert.notEqual(birdRow(board.image), undefined);
    const [line, score] = await board.runUntilLog(/^Learner crashed with a score of (\d+)|^Proved/);
    await board.run(50);
    assert.notEqual(birdRow(board.image), undefined, line);
    await board.run(400);
    assert.equal(tally(board.image), Number(score), line);
    assert.ok(board.now < 30_000);
    await assertStackToSpare(board);
  });
});

test("a person with human timing scores on five rows, and is shown the score", async (t) => {
  await Microbit.with(async (board) => {
    const player = new Player(1);
    const scores: number[] = [];
    // A life starts level with its first gap, so it takes more than one pipe to show steering.
    while (!scores.some((score) => score >= 3)) {
      assert.ok(scores.length < 10, scores.join());
      const score = await player.fly(board);
      await board.run(1000);
      // A flap that comes too late does not wipe it.
      await board.press("A");
      assert.equal(tally(board.image), Math.min(score, 25));
      scores.push(score);
      await board.run(SIGN_MS);
      assert.equal(board.log.at(-1), "Learner flies");
    }
    t.diagnostic(`scores: ${scores.join(", ")}`);
  });
});
