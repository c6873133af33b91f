/** The device's screen, which is also its one button for a mouse or a finger. */

import { byId, find, write } from "./dom.js";
import type { Engine } from "./engine.js";
import type { Report } from "./protocol.js";

/** The milliseconds after which a finger that rests on the screen opens the menu. */
const LONG_TOUCH = 600;

/** Gives a function that paints a frame: eight pages from the top, each a byte a column. */
export function painter(): (frame: Uint8Array) => void {
  const canvas = find("#screen canvas", HTMLCanvasElement);
  const { width, height } = canvas;
  const image = new ImageData(width, height);
  const ink = [0xdf, 0xf4, 0xff];
  for (let at = 0; at < image.data.length; at += 4) image.data.set(ink, at);

  const measure = () => canvas.style.setProperty("--density", String(devicePixelRatio));
  addEventListener("resize", measure);
  measure();

  return (frame) => {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        image.data[4 * (y * width + x) + 3] = 255 * ((frame[(y >> 3) * width + x] >> (y & 7)) & 1);
      }
    }
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  };
}

export function screen(engine: Engine): (report: Report) => void {
  const glass = byId("screen");
  const tap = () => {
    engine.tell("button", true);
    engine.tell("button", false);
  };
  /** It runs while a touch may yet turn out to be a tap, a long touch or a swipe that scrolls. */
  let timer: number | undefined;
  const settle = () => {
    clearTimeout(timer);
    timer = undefined;
  };

  glass.onpointerdown = ({ button, pointerId, pointerType }) => {
    if (button !== 0) return;
    glass.setPointerCapture(pointerId);
    settle();
    if (pointerType === "mouse" || glass.dataset.mode === "playing") {
      engine.tell("button", true);
      return;
    }
    timer = setTimeout(() => {
      settle();
      engine.tell("control", "menu");
    }, LONG_TOUCH);
  };
  glass.onpointerup = () => {
    if (timer !== undefined) tap();
  };
  glass.onlostpointercapture = () => {
    settle();
    engine.tell("button", false);
  };
  glass.oncontextmenu = (event) => event.preventDefault();
  // Enter and a screen reader give only a click.
  glass.onclick = ({ detail }) => {
    if (detail === 0) tap();
  };

  return ({ mode, banner, caption }) => {
    glass.dataset.mode = mode;
    write(byId("banner"), banner ?? "");
    write(byId("caption"), caption);
  };
}
