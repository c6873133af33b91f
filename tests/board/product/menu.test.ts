import assert from "node:assert/strict";
import { test } from "node:test";
import { Board } from "../harness/index.js";
import { boardWith, dumped, train } from "./desktop.js";
import { SAVED, logsMatching, modes, nextProgress, nextRun } from "./log.js";
import { BOUNCE, HINT, hold, shows, tap } from "./person.js";

const TITLE = { x: 0, y: 0, width: 128, height: 14 };

/** From the game, to the question about starting over as the first or the second learner. */
function askToStartOver(board: Board, learner: 0 | 1): void {
  const steps = [hold, tap, tap, hold, ...(learner === 1 ? [tap] : []), hold];
  board.run(100);
  for (const step of steps) step(board);
  assert.ok(shows(board.panel.picture(), "menu-confirm", TITLE));
}

test("the hints name both things that the button does", () => {
  const board = new Board();
  board.runTo(1000);
  assert.ok(shows(board.panel.picture(), "game", HINT), "press: take over");
  board.runTo(4000);
  assert.ok(shows(board.panel.picture(), "game-proved", HINT), "hold: menu");
});

test("a hold opens the menu, which leads to the curve and the brain and closes by itself", () => {
  const board = boardWith({});
  board.run(100);
  hold(board);
  hold(board);
  assert.ok(shows(board.panel.picture(), "curve", { x: 0, y: 56, width: 128, height: 8 }));
  tap(board);
  tap(board);
  assert.ok(shows(board.panel.picture(), "menu"));
  hold(board);
  assert.ok(shows(board.panel.picture(), "brain", { x: 84, y: 0, width: 44, height: 64 }));
  tap(board);
  board.runUntilLog(/Mode\(Watching\)/, { within: 11_000 });
  const pages = ["Main", "Curve", "Main", "Brain", "Main"].map((page) => `Menu(${page})`);
  assert.deepEqual(modes(board), ["Ready", ...pages, "Watching"]);
  assert.deepEqual(logsMatching(board, /Crashed/), []);
});

test("starting over needs a yes", () => {
  const board = boardWith({});
  askToStartOver(board, 0);
  hold(board);
  assert.equal(modes(board).at(-1), "Watching");
  assert.equal(nextProgress(board).stage, "Proved");
});

for (const [index, learner] of [
  [0, "fledgling"],
  [1, "paper"],
] as const) {
  test(`starting over as ${learner} begins a run that is saved, and that the desktop repeats`, () => {
    const board = boardWith({ seed: 5 });
    askToStartOver(board, index);
    tap(board);
    board.button.press({ duration: 1150, bounce: BOUNCE });
    const { seed, ...run } = nextRun(board);
    assert.deepEqual(run, { learner, decisions: 0 });
    assert.notEqual(seed, 5);

    board.runUntilLog(SAVED);
    assert.deepEqual([dumped(board).learner, dumped(board).seed], [learner, seed]);
    board.run(5000);
    const { decisions, checksum } = nextProgress(board);
    assert.equal(checksum, train({ learner, seed, decisions }).table_checksum);
  });
}
