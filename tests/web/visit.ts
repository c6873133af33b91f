/** One browser for a file of tests, and a new visitor for each test. */

import assert from "node:assert/strict";
import { after, type TestContext } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { fitClock, isRunning } from "./person.js";
import { openSite } from "./site.js";

export const site = await openSite();
after(() => site.close());

/** A new visitor's tab. The test fails if a script throws, or if anything is asked of another host. */
export async function newTab(test: TestContext, device?: BrowserContextOptions): Promise<Page> {
  const page = await site.tab(device);
  const [context, faults] = [page.context(), [] as string[]];
  // Playwright takes a while to start catching these, and would miss one that came at once.
  page.on("filechooser", () => undefined);
  await fitClock(page);
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("request", (request) => {
    if (![new URL(site.url).origin, "null"].includes(new URL(request.url()).origin))
      faults.push(`asked for ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

export async function visit(
  test: TestContext,
  query = "",
  device?: BrowserContextOptions,
): Promise<Page> {
  const page = await newTab(test, device);
  await page.goto(site.url + query);
  await isRunning(page);
  return page;
}
