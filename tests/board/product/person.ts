/** What a person does at the board, and what they see. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Picture, type Area, type Board, type Frame } from "../harness/index.js";
import { REPOSITORY } from "../harness/paths.js";

/** A poor switch's bounce. */
export const BOUNCE = 6;
/** The time from one picture to the next. */
export const PICTURE = 1000 / 30;

export const WHOLE: Area = { x: 0, y: 0, width: 128, height: 64 };
/** Where the bird and the pipes are. */
export const FIELD: Area = { x: 0, y: 0, width: 78, height: 64 };
/** Where the game's hints are. */
export const HINT: Area = { x: 80, y: 48, width: 48, height: 16 };

export function tap(board: Board): void {
  board.button.press({ duration: 80, bounce: BOUNCE });
  board.run(250);
}

export function hold(board: Board): void {
  board.button.press({ duration: 1150, bounce: BOUNCE });
  board.run(1300);
}

/** Takes over and flaps in a steady rhythm until the crash. That always passes the first pipe. */
export function play(board: Board): void {
  tap(board);
  board.button.press({ bounce: BOUNCE });
  board.button.press({ at: board.now + 600, bounce: BOUNCE });
  board.runUntilLog(/^PlayerCrashed/);
}

/** The times between one frame and the next. */
export function gaps(frames: readonly Frame[]): number[] {
  return frames.slice(1).map((frame, index) => frame.time - frames[index].time);
}

export function same(a: Picture, b: Picture, area: Area): boolean {
  return a.toText(area) === b.toText(area);
}

/** Whether part of a picture is that of one of `core`'s screen tests. */
export function shows(picture: Picture, screen: string, area: Area = WHOLE): boolean {
  const path = join(REPOSITORY, "core/tests/screens", `${screen}.txt`);
  // Each line holds two rows of pixels, between two bars.
  const lines = readFileSync(path, "utf8").split("\n");
  const isLit = (x: number, y: number) =>
    (y % 2 === 0 ? "▀█" : "▄█").includes(lines[y >> 1][x + 1]);
  return same(picture, new Picture(isLit), area);
}
