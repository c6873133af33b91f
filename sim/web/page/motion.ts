/** For a visitor who asks for reduced motion, holds the pictures still while only the bird acts. */

import { byId } from "./dom.js";
import type { Place, Report } from "./protocol.js";

/** The milliseconds for which each still picture stays. */
const STILL = 3000;

/** Gives a function that says whether the pictures of this report should be shown. */
export function motion(): (report: Report, point: Place | null) => boolean {
  const animate = byId("animate");
  const reduced = matchMedia("(prefers-reduced-motion: reduce)");
  let isAnimated = false;
  animate.onclick = () => animate.setAttribute("aria-pressed", String((isAnimated = !isAnimated)));

  let due = 0;
  let shown = "";
  return ({ acts, mode, title, address }, point) => {
    animate.hidden = !reduced.matches;
    const occasion = JSON.stringify([acts, mode, title, address, point]);
    const isStill = reduced.matches && !isAnimated && mode === "watching";
    if (isStill && occasion === shown && performance.now() < due) return false;
    shown = occasion;
    due = performance.now() + STILL;
    return true;
  };
}
