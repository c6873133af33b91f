/** The benchmark: the host's figures, then whole runs from power-on to a proof on the emulated board. */

import { Board } from "../harness/index.js";
import { REPOSITORY } from "../harness/paths.js";
import { cargo } from "../harness/tools.js";
import { PROVED, SEARCHING, progress } from "../product/log.js";
import { gaps } from "../product/person.js";

const SEEDS = 9;
const CYCLES_PER_MS = 125_000;

/** One run from blank. Training's cycles are the main loop's, less what it takes with no training. */
function run(seed: number) {
  const board = new Board({ seed });
  const stage = (end: RegExp) => {
    const before = progress(board).at(-1)?.decisions ?? 0;
    const { thread, total } = board.profile(() => board.runUntilLog(end, { within: 180_000 }));
    return { thread, total, decisions: progress(board).slice(-1)[0].decisions - before };
  };
  const [practice, search] = [stage(SEARCHING), stage(PROVED)];
  const [time, frames] = [board.now, [...board.panel.frames]];
  board.run(1000);
  const idle = board.profile(() => board.run(3000));
  const training = ({ thread, total }: typeof practice) =>
    thread - (total * idle.thread) / idle.total;
  const [cycles, decisions] = [
    training(practice) + training(search),
    practice.decisions + search.decisions,
  ];
  return {
    "seconds to a proof": time / 1000,
    "seconds of that spent training": cycles / CYCLES_PER_MS / 1000,
    decisions,
    "cycles a decision, practising": training(practice) / practice.decisions,
    "cycles a decision, searching": training(search) / search.decisions,
    "decisions a second, flat out": (decisions / cycles) * (idle.asleep / 3),
    "pictures a second":
      (frames.length - 1) / ((frames[frames.length - 1].time - frames[0].time) / 1000),
    "longest ms between pictures": Math.max(...gaps(frames)),
    "ms to the first picture": frames[0].time,
    "bytes of flash": board.elf.flashBytes,
    "bytes of static RAM": board.elf.staticRamBytes,
    "bytes of deepest stack": board.deepestStack,
  };
}

if (!process.argv.includes("--board-only")) cargo(REPOSITORY, "bench", "--bench", "host");

const runs = Array.from({ length: SEEDS }, (_, index) => run(index + 1));
console.log(
  `\nEmulated board, ${SEEDS} seeds`.padEnd(35),
  ...["least", "median", "most"].map((it) => it.padStart(11)),
);
for (const name of Object.keys(runs[0]) as (keyof (typeof runs)[0])[]) {
  const sorted = runs.map((it) => it[name]).sort((a, b) => a - b);
  const figures = [sorted[0], sorted[SEEDS >> 1], sorted[SEEDS - 1]];
  console.log(name.padEnd(34), ...figures.map((it) => it.toFixed(it < 100 ? 1 : 0).padStart(11)));
}
