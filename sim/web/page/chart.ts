/**
 * What the two charts share. Each is an SVG that is stretched over its box, with a side of 100, and
 * has its labels as HTML. So lines are sharp and letters keep their size, however large the box.
 */

import { find, repeat, write } from "./dom.js";

/** A label, and how far along its axis it is, from 0 to 100. */
export type Tick = [string, number];

export function trace(chart: Element, name: string, path: string): void {
  find(`path.${name}`, SVGElement, chart).setAttribute("d", path);
}

/** Labels both axes: across from the left, and down from the top. */
export function label(chart: Element, across: Tick[], down: Tick[]): void {
  for (const [axis, ticks] of Object.entries({ across, down })) {
    repeat(find(`.${axis}`, HTMLElement, chart), ticks, (tick, [text, at]) => {
      write(tick, text);
      tick.style.setProperty("--at", `${at}%`);
    });
  }
}

/** The round numbers from `least` to `most`, with about so many steps between them. */
export function roundNumbers(least: number, most: number, steps: number): number[] {
  const rough = Math.max(1, (most - least) / steps);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((it) => it * power >= rough) ?? 10);
  const first = Math.ceil(least / step);
  return Array.from({ length: Math.floor(most / step) - first + 1 }, (_, n) => (first + n) * step);
}
