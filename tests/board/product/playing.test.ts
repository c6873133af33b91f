import assert from "node:assert/strict";
import { test } from "node:test";
import { Board } from "../harness/index.js";
import { boardWith } from "./desktop.js";
import { BACK_TO_WATCHING, BIRD_CRASHED, PLAYER_CRASHED, logsMatching, modes } from "./log.js";
import {
  BOUNCE,
  PICTURE,
  SIGN,
  WHOLE,
  openTerminal,
  play,
  same,
  shows,
  tap,
  waitFor,
} from "./person.js";

/** The frames of a flight with a second flap at `at`, or with none, while the board searches. */
function flight(at?: number) {
  const board = boardWith({ decisions: 40_000 });
  board.button.press({ at: 200, bounce: BOUNCE });
  board.button.press({ at: 550, bounce: BOUNCE });
  if (at !== undefined) board.button.press({ at, bounce: BOUNCE });
  board.runTo(1200);
  return board.panel.frames;
}

test("a press shows as a flap within 70 ms, wherever it falls between two pictures", () => {
  const without = flight();
  for (let at = 990; at < 990 + PICTURE; at += 7) {
    const shown = flight(at).find(({ picture }, i) => !same(picture, without[i].picture, WHOLE));
    assert.ok(shown && shown.time > at && shown.time - at <= 70, `${at} showed at ${shown?.time}`);
  }
});

test("the game runs at 60 frames a second", () => {
  const board = boardWith({});
  const terminal = openTerminal(board);
  const [first, last] = [1, 7].map((score) => {
    waitFor(board, terminal, new RegExp(`^Bird ${score},`, "m"), 15_000);
    return board.now;
  });
  // Classic's pipes are 80 frames apart.
  assert.ok(Math.abs(last - first - (6 * 80 * 1000) / 60) < 2 * PICTURE, `${last - first} ms`);
});

test("a bouncing press takes over and pauses, and does not also flap", () => {
  for (const seed of [1, 2, 3, 4]) {
    const board = new Board({ seed });
    board.run(200);
    tap(board);
    board.run(500);
    assert.deepEqual(modes(board), ["Ready"]);
    assert.ok(shows(board.panel.picture(), "race-ready", SIGN));
  }
});

test("a press shorter than one picture is not lost", () => {
  const board = new Board();
  board.button.press({ at: 210, duration: 2 });
  board.run(300);
  assert.deepEqual(modes(board), ["Ready"]);
});

test("five idle seconds after the player's crash, the bird carries on where it was", () => {
  const board = boardWith({});
  board.runTo(6000);
  const parked = board.runUntilFrame().picture;
  play(board);
  const crashed = board.now;
  assert.match(logsMatching(board, PLAYER_CRASHED)[0].text, /score: [1-9]/);
  board.runUntilLog(BACK_TO_WATCHING);
  assert.ok(Math.abs(board.now - crashed - 5000) < 2 * PICTURE);
  assert.deepEqual(modes(board), ["Ready", "Flying", "Crashed", "Watching"]);
  assert.ok(same(board.runUntilFrame().picture, parked, { x: 80, y: 0, width: 48, height: 32 }));
  board.run(5000);
  assert.deepEqual(logsMatching(board, BIRD_CRASHED), []);
});
