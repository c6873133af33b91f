/** Keeps the crowns and best scores in the browser's storage. */

import { onChange } from "./dom.js";
import type { Engine } from "./engine.js";
import { notify } from "./notices.js";
import type { Game, Report, Score } from "./protocol.js";

const KEY = "fledgling.scores";
/** One score of the stored list. Each is read alone, so that a spoiled one costs no other. */
const SCORE = /\{[^{}]*\{[^{}]*\}[^{}]*\}/g;

export class Scores {
  /** Tells other tabs of a world that was removed, or they would store it again. */
  private readonly tabs = new BroadcastChannel(KEY);
  private isRefused = false;

  constructor(private readonly engine: Engine) {
    this.tabs.onmessage = ({ data }: MessageEvent<Game>) => engine.tell("forget", data);
    // Another tab has earned something, which this one's next write must not undo.
    addEventListener("storage", () => void this.load());
    addEventListener("pageshow", () => void this.load());
  }

  /** Hands the stored scores to the app. */
  async load(): Promise<void> {
    let stored = "";
    try {
      stored = localStorage.getItem(KEY) ?? "";
    } catch {
      // Then none can be written either, which is reported.
    }
    const keep = async (text: string) => this.engine.ask("keep", JSON.parse(text) as Score);
    await Promise.allSettled(stored.match(SCORE)?.map(keep) ?? []);
  }

  readonly show = ({ cards, removed }: Report): void => {
    for (const game of removed) this.tabs.postMessage(game);
    const scores = cards.map(({ score }) => score);
    this.store(scores.filter((it) => it.crowned || it.impossible || it.bird + it.human > 0));
  };

  private readonly store = onChange((scores: Score[]) => {
    try {
      localStorage.setItem(KEY, JSON.stringify(scores));
      this.isRefused = false;
      notify("storage", null);
    } catch {
      if (this.isRefused) return;
      this.isRefused = true;
      notify(
        "storage",
        "This browser lets the page store nothing, so a reload will lose the scores.",
      );
    }
  });
}
