/** Takes screenshots from blank to crowned, at several sizes, into `target/shots/web`. */

import { join } from "node:path";
import { REPOSITORY } from "../board/harness/paths.js";
import { PROVED, button, fitClock, frames, hurry, isRunning, pace } from "./person.js";
import { reaches, says } from "./person.js";
import { DESK, PHONE, openSite } from "./site.js";

const DEVICES = {
  desk: DESK,
  phone: { ...PHONE, deviceScaleFactor: 2 },
  sideways: { ...PHONE, viewport: { width: 780, height: 390 }, deviceScaleFactor: 2 },
  laptop: { viewport: { width: 1280, height: 580 } },
  projector: { viewport: { width: 1920, height: 1080 } },
};
const wanted = process.argv.slice(2);

const site = await openSite();
for (const [name, device] of Object.entries(DEVICES)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const page = await site.tab(device);
  await fitClock(page);
  const shoot = async (moment: string, from = "header", fullPage = false) => {
    const path = join(REPOSITORY, `target/shots/web/${name}-${moment}.png`);
    await pace(page, 0);
    await page.locator(from).evaluate((it) => it.scrollIntoView());
    await frames(page, 3);
    await page.screenshot({ path, fullPage });
    console.log(path);
  };
  await page.goto(`${site.url}?seed=7`);
  await isRunning(page);
  await shoot("1-blank");
  await button(page, "To the next change").click();
  await shoot("2-step", "#step");
  await button(page, "Resume").click();
  await hurry(page);
  await says(page, "#decisions", /\d\d,\d/);
  await shoot("3-practising");
  await pace(page, 100);
  await reaches(page, PROVED);
  await button(page, /^Speed/).click();
  await frames(page, 130);
  await shoot("4-crowned");
  await shoot("5-charts", "#lesson");
  await shoot("6-whole", "header", true);
  await button(page, "Menu").click();
  await shoot("7-menu");

  await page.goto(`${site.url}?seed=7&gap=16&gravty=1`);
  await reaches(page, /Impossible/);
  await shoot("8-impossible", "#worlds");
  await page.context().close();
}
await site.close();
