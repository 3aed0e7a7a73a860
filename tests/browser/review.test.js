// The queue of drafts.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  BILLING,
  NO_SCRIPT,
  freeze,
  isInView,
  press,
  run,
  scene,
  shows,
  transcript,
} from "./scene.js";

const QUEUE = "/dashboard/lessons?status=draft";
const statuses = (json) =>
  json(["lessons", "list"])
    .map((it) => it.status)
    .sort();

test("a rejected draft stays rejected when its transcript is harvested again", async (t) => {
  const { folder, json, serve, open } = scene(t);
  const file = join(folder, "session.jsonl");
  const harvest = (modules) => (writeFileSync(file, transcript(modules)), json(["harvest", file]));
  harvest(["yaml", "boto"]);
  const page = await open((await serve()).url + QUEUE, NO_SCRIPT);
  await press(page, "Reject");
  await press(page, "Reject");
  await shows(page, /Rejected[^]*Nothing waits for review/);

  harvest(["yaml", "boto", "jinja"]);
  assert.deepEqual(statuses(json), ["draft", "revoked", "revoked"]);
  assert.doesNotMatch(JSON.stringify(json(["playbook", "list"])), /yaml|boto/);
});

test("a double-click approves one draft, and keeps the place in the list", async (t) => {
  const { draft, json, serve, open } = scene(t);
  draft(Array.from({ length: 40 }, (_, at) => run(`Compile report ${at}`, `module_${at}`, null)));
  const page = await open((await serve()).url + QUEUE);
  await press(page, "Next page");
  const drafts = () => page.locator("article").evaluateAll((all) => all.map((it) => it.id));
  const before = await drafts();
  const approve = (at) => page.locator(`#${before[at]} .primary`);

  // Both clicks come before the next page.
  await Promise.all([page.waitForEvent("load"), approve(8).dblclick()]);
  await shows(page, /^Approved/, "#outcome");
  assert.deepEqual(await drafts(), before.toSpliced(8, 1));
  // On a slow machine, the notice may have slid away by now.
  await page
    .locator("#outcome")
    .evaluate((it) => it.getAnimations().forEach((one) => one.cancel()));
  assert.ok((await isInView(page, `#${before[9]}`)) && (await isInView(page, "#outcome")));

  // The second comes 0.4 s after it, on the next draft's button. The page's clock is held there.
  await page.evaluate(() => {
    const button = document.querySelector("article:target .primary");
    button.replaceWith(button.cloneNode(true));
    const settling = document.querySelector("article:target .primary").getAnimations();
    settling.forEach((it) => (it.pause(), (it.currentTime = 400)));
    document.addEventListener("submit", (it) => (it.preventDefault(), (window.isSent = true)));
  });
  const { x, y } = await approve(9).boundingBox();
  await page.mouse.click(x + 5, y + 5);
  assert.equal(await page.evaluate(() => window.isSent), undefined);
  assert.equal(statuses(json).filter((it) => it === "validated").length, 1);

  await page.reload();
  assert.equal(await page.locator("#outcome").count(), 0);
});

test("approving a draft whose twin was revoked says so", async (t) => {
  const { learn, draft, json, serve, open } = scene(t);
  const [twin] = learn([run(BILLING)]);
  json(["lessons", "revoke", twin]);
  draft([run(BILLING, "yaml", null)]);
  const page = await open((await serve()).url + QUEUE, NO_SCRIPT);
  await press(page, "Approve");
  await shows(page, /^Agents will not be shown it: an equal lesson was revoked/, "#outcome");
  assert.deepEqual(statuses(json), ["revoked"]);
});

test("a queue that is out of date reverses no later decision", async (t) => {
  const { draft, json, serve, open } = scene(t);
  const ids = draft(["yaml", "boto", "jinja"].map((it) => run(`Test ${it}`, it, null)));
  const page = await freeze(await open((await serve()).url + QUEUE));
  for (const [id, later, button] of [
    [ids[0], "approve", "Reject"],
    [ids[1], "revoke", "Approve"],
    [ids[2], "delete", "Approve"],
  ]) {
    json(["lessons", later, id]);
    await press(page, button, page.locator(`#draft-${id}`));
    await shows(page, /Nothing was done/, "#outcome");
  }
  assert.deepEqual(statuses(json), ["revoked", "validated"]);
});

test("the hooks see what the welcome page's harvest command brings", async (t) => {
  const { folder, env, hook, serve, open } = scene(t);
  const cwd = join(realpathSync(folder), "my billing_v2.0");
  const transcripts = join(folder, ".claude/projects", cwd.replace(/[^a-zA-Z0-9]/g, "-"));
  for (const path of [join(cwd, ".git"), transcripts]) mkdirSync(path, { recursive: true });
  writeFileSync(join(transcripts, "s.jsonl"), transcript(["yaml"]));
  symlinkSync(process.env.SEASONED_BIN, join(folder, "seasoned"));
  const page = await open((await serve()).url, NO_SCRIPT);

  const command = await page.locator("#harvest pre").innerText();
  const withProgram = { ...env, PATH: `${folder}:${env.PATH}` };
  execFileSync("sh", ["-c", command], { cwd, env: withProgram, stdio: "pipe" });
  await page.reload();
  await press(page, "1 draft to review");
  await press(page, "Approve");
  assert.match(hook("UserPromptSubmit", { prompt: "Add a currency" }, { cwd }), /pip install yaml/);
});
