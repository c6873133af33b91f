/** Turns `docs/` into pages of the site, so that the page can link to the manual wherever it is. */

import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Marked } from "marked";

const markdown = new Marked({
  renderer: {
    // With the anchor that GitHub would give it.
    heading({ tokens, depth, text }) {
      const id = text
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, "")
        .replaceAll(" ", "-");
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`;
    },
    // The source code is not on the site, so a link to it is only its words.
    link({ tokens, href }) {
      return href.startsWith("../") && this.parser.parseInline(tokens);
    },
  },
  walkTokens(token) {
    if (token.type !== "link") return;
    token.href = String(token.href).replace(/^([\w-]+)\.md/, "$1.html");
  },
});

export function buildManual(docs: string, folder: string): void {
  mkdirSync(folder);
  cpSync(join(docs, "images"), join(folder, "images"), { recursive: true });
  for (const name of readdirSync(docs).filter((it) => it.endsWith(".md"))) {
    const stem = name.slice(0, -".md".length);
    const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Fledgling: ${stem}</title>
<link rel="icon" href="../bird.svg">
<link rel="stylesheet" href="../manual.css">
<nav><a href="../">Fledgling</a></nav>
<main>${markdown.parse(readFileSync(join(docs, name), "utf8"), { async: false })}</main>
`;
    writeFileSync(join(folder, `${stem}.html`), page);
  }
}
