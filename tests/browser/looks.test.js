// Every page of the served demo, in both colour schemes and at both widths.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { press, scene, shows, tryIt } from "./scene.js";

/** Each page is reached from the one before, as a person would. */
const TOUR = {
  overview: (page) =>
    shows(page, /Prevented[^]*\d runs[^]*closing balance[^]*Held out[^]*95% interval/),
  fault: (page) => press(page, /closing balance/),
  run: (page) => press(page, /./, page.locator("#runs")),
  playbook: (page) => press(page, "Playbook"),
  entry: (page) => press(page, /billing.example.conf/, page.locator("#entries")),
  revoke: (page) => press(page, "Revoke…"),
  edit: async (page) => {
    await press(page, "Cancel");
    await press(page, "Edit…");
  },
  proposals: async (page) => {
    await press(page, "Playbook");
    await press(page, /^Proposed/i);
  },
  review: async (page) => {
    await press(page, "Overview");
    await press(page, "drafts to review");
  },
  lessons: (page) => press(page, /^All/i),
  lesson: async (page) => {
    await press(page, /^Retired/i);
    await press(page, "Rebuild the customer search index");
    await shows(page, /contradicted/, "#deliveries");
  },
  delete: (page) => press(page, "Delete…"),
  examples: (page) => press(page, "Try it"),
  try: async (page) => {
    await tryIt(page, { Task: "Run the tests of the billing service", Error: "error: no luck" });
    await shows(page, /cp billing.example.conf billing.conf/, "#block");
  },
  facts: async (page) => {
    await press(page, "Facts");
    await page.getByLabel("A question").fill("Which time zone am I in?");
    await press(page, "Ask");
    await shows(page, /open conflict[^]*Patterns/);
  },
  fact: (page) => press(page, /SJC/),
  playground: async (page) => {
    await press(page, "Facts");
    await press(page, "Playground");
    await page.getByLabel("A message").fill("I prefer window seats.");
    await press(page, "Send");
  },
  audit: (page) => press(page, "Audit"),
};

test("the demo's pages are accessible and fit, and nothing of it is kept", async (t) => {
  const { folder, start, open } = scene(t);
  const { url, stop } = await start(["demo", "--serve"]);
  const page = await open(url);
  await shows(page, /scripted/, ".notice");
  await page.keyboard.press("Tab");
  await shows(page, /Skip to the content/, ":focus-visible");
  await page.locator(":focus").blur();

  for (const [name, reach] of Object.entries(TOUR)) {
    await reach(page);
    await page.evaluate(axe.source);
    for (const [colorScheme, width] of [
      ["dark", 375],
      ["light", 1280],
    ]) {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 800 });
      const where = `${name}-${colorScheme}-${width}`;
      if (process.env.SEASONED_SCREENSHOTS) {
        const path = join(process.env.SEASONED_SCREENSHOTS, `${where}.png`);
        await page.screenshot({ path, fullPage: true, caret: "initial" });
      }
      const runOnly = ["wcag2a", "wcag2aa", "wcag21aa", "best-practice"];
      const { violations } = await page.evaluate((it) => window.axe.run(it), {
        runOnly,
        preload: false,
      });
      assert.deepEqual(
        violations.map((it) => `${it.id}: ${it.nodes[0].html}`),
        [],
        where,
      );
      assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, where);
    }
  }
  assert.equal(await stop(), 0);
  assert.deepEqual(readdirSync(folder), []);
});
