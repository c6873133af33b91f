/** What the page has to tell or ask the visitor, wherever they have scrolled to. */

import { byId, find, write } from "./dom.js";

/** Each has one notice at most, which goes when the cause does. */
export type Cause = "address" | "file" | "storage";

/** Someone's text, without the unseen marks that could turn a sentence around it backward. */
export function plain(text: string): string {
  return text.replace(/\p{Cf}/gu, "").replace(/\p{Cc}/gu, " ");
}

export function reasonFor(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function notify(cause: Cause, text: string | null): void {
  const notice = byId(`${cause}-notice`);
  write(find("p", HTMLElement, notice), text ?? "");
  notice.classList.toggle("shown", text !== null);
  find("button", HTMLElement, notice).onclick = () => notify(cause, null);
}

/** Asks before something is lost. The answer that has the focus is no. */
export async function agrees(question: string, yes: string): Promise<boolean> {
  const dialog = find("dialog", HTMLDialogElement);
  write(byId("question"), question);
  write(byId("yes"), yes);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => (dialog.onclose = resolve));
  return dialog.returnValue === "yes";
}
