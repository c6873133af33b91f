import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { LEARNING, button, card, hurry, isRunning, notice, reaches, says } from "./person.js";
import { DIST } from "./site.js";
import { newTab, site } from "./visit.js";

async function assertStopped(page: Page, reason: RegExp): Promise<void> {
  await reaches(page, reason);
  assert.equal(await page.locator("main :is(button, input, select):enabled").count(), 0);
  assert.ok(await page.getByRole("link", { name: "Firmware UF2 for a Pico 2" }).isVisible());
}

async function assertLearnsHeavy(page: Page): Promise<void> {
  await isRunning(page);
  await card(page, "heavy").click();
  await says(page, "#command", "heavy");
  await hurry(page);
  await says(page, "#decisions", /[1-9]/);
}

test("it runs at an address with a doubled slash", async (t) => {
  const page = await newTab(t);
  const doubled = site.url.replace("/dist/", "//dist/");
  await page.context().route(`${doubled}**`, (route) => {
    const name = new URL(route.request().url()).pathname.split("/").at(-1) || "index.html";
    return route.fulfill({ path: join(DIST, name) });
  });
  await page.goto(doubled);
  await assertLearnsHeavy(page);
  assert.ok(page.url().startsWith(`${doubled}?seed=`) && page.url().endsWith("heavy"));
});

test("it runs, and its link is right, when the browser refuses to change the address", async (t) => {
  const page = await newTab(t);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.addInitScript(`history.replaceState = history.pushState = () => { throw Error(); }`);
  await page.goto(site.url);
  await assertLearnsHeavy(page);
  await button(page, "Copy the link").click();
  await button(page, "Copied").waitFor();
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /world=heavy$/);
});

test("it runs when one of its pictures cannot be drawn", async (t) => {
  const page = await site.tab();
  t.after(() => page.context().close());
  await page.addInitScript(`HTMLCanvasElement.prototype.getContext = () => { throw Error(); }`);
  await page.goto(site.url);
  await assertLearnsHeavy(page);
});

test("opened from a disk, it says how to serve it", async (t) => {
  const page = await newTab(t);
  await page.goto(pathToFileURL(join(DIST, "index.html")).href);
  await assertStopped(page, /from a disk.*npm --prefix sim\/web start/);
});

for (const [file, answer, reason] of [
  ["main.js", { status: 404 }, /its script did not load/],
  ["main.js", { contentType: "text/javascript", body: "let let" }, /its script did not load/],
  ["worker.js", { status: 404 }, /its worker did not load/],
  ["fledgling.wasm.zlib", { status: 404 }, /its program did not load/],
  [
    "fledgling.wasm.zlib",
    { body: readFileSync(join(DIST, "fledgling.wasm.zlib")).subarray(0, 999) },
    /its program did not load/,
  ],
] as const) {
  test(`it says so when ${file} is ${"status" in answer ? "missing" : "spoiled"}`, async (t) => {
    const page = await site.tab();
    t.after(() => page.context().close());
    await page.context().route(`**/${file}`, (route) => route.fulfill(answer));
    await page.goto(site.url);
    await assertStopped(page, reason);
  });
}

test("without WebAssembly it says that, and does not advise a reload", async (t) => {
  const page = await newTab(t);
  await page.addInitScript("delete window.WebAssembly");
  await page.goto(site.url);
  await assertStopped(page, /no WebAssembly/);
  assert.doesNotMatch(await page.locator("#story").innerText(), /reload/i);
});

test("a spoiled score costs no other, even in a list that has been cut short", async (t) => {
  const page = await newTab(t);
  const score = (settings: unknown, human: unknown) =>
    JSON.stringify({ game: { settings, fixedGap: false }, crowned: true, bird: 0, human });
  const stored = [
    score([80, 896, 45, 80], 12),
    '{"game": 5}',
    "null",
    score([1, 2], 3),
    score([35, 640, 41, 80], -1),
    score([8, 256, 30, 200], 34),
    '{"game": {"sett',
  ];
  const text = JSON.stringify(`[${stored.join()}`);
  await page.addInitScript(`localStorage["fledgling.scores"] ??= ${text}`);
  for (let visit = 0; visit < 2; visit++) {
    await page.goto(site.url);
    await isRunning(page);
    assert.match(await card(page, "heavy").innerText(), /you 12/);
    assert.match(await card(page, "moon").innerText(), /you 34/);
  }
});

test("it says when it can store nothing, and only for as long as that is so", async (t) => {
  const page = await newTab(t);
  await page.addInitScript(`
    window.setItem = Storage.prototype.setItem;
    Storage.prototype.setItem = () => { throw new Error("full"); }`);
  await page.goto(`${site.url}?seed=1&world=roomy`);
  await says(page, "#storage-notice", "a reload will lose the scores");
  await reaches(page, LEARNING);
  await page.evaluate("void (Storage.prototype.setItem = setItem)");
  await hurry(page);
  await notice(page).waitFor({ state: "detached" });
});
