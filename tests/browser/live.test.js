import assert from "node:assert/strict";
import { test } from "node:test";
import { BILLING, press, run, scene, shows, untilLive } from "./scene.js";

test("an empty store says what to do, and fills in when another process learns", async (t) => {
  const { learn, serve, open } = scene(t);
  const page = await open((await serve()).url);
  await shows(page, /Nothing learned yet[^]*seasoned init/);
  await untilLive(page);

  learn([run(BILLING)], "--project", "billing-3fa9c1d27b40");
  await page.locator("#figures").waitFor();
  await shows(page, /Runs\s+1\s+1 failed call\s+Pass rate\s+100%/);
  await shows(page, /billing-3fa9c1d27b40/, "#picker");
});

test("an update keeps what is being typed, and the focus on the same draft", async (t) => {
  const { draft, serve, open } = scene(t);
  const [first] = draft([run(BILLING, "yaml", null)]);
  const page = await open(`${(await serve()).url}/dashboard/lessons?status=draft`);
  const arrives = async (task) => {
    draft([run(task, "jinja", null)]);
    await page.getByRole("link", { name: task }).waitFor();
  };

  await page.getByLabel("Search lessons").pressSequentially("half a wo");
  await arrives("Build the site");
  await page.keyboard.type("rd");
  assert.equal(await page.getByLabel("Search lessons").inputValue(), "half a word");

  await page.locator(`#draft-${first} .primary`).focus();
  await arrives("Deploy the worker");
  assert.match(await page.evaluate(() => document.activeElement.form.action), new RegExp(first));
});

test("an open page does not use up its key's rate, and closes when the key is revoked", async (t) => {
  const { learn, json, key, serve, open } = scene(t);
  const reader = key("recall");
  const { url } = await serve("--rate-limit", "1");
  const headers = { authorization: `Bearer ${reader.key}` };
  const page = await open(`${url}/dashboard/lessons`, { extraHTTPHeaders: headers });
  await untilLive(page);

  // The API takes every request that the key is allowed.
  let isBusy = true;
  const busy = (async () => {
    while (isBusy) await (await fetch(`${url}/v1/lessons`, { headers })).text();
  })();
  learn([run(BILLING)]);
  await page
    .getByRole("link", { name: BILLING })
    .waitFor()
    .finally(() => (isBusy = false));
  await busy;

  json(["keys", "revoke", reader.id]);
  await page.getByLabel("API key").waitFor();
});

test("signing out in one window stops the others", async (t) => {
  const { learn, key, serve, signIn, beside } = scene(t);
  learn([run(BILLING)]);
  const reader = key("recall");
  const page = await signIn(`${(await serve()).url}/dashboard/lessons`, reader);
  const other = await beside(page);
  await untilLive(other);

  await page.locator("#picker").click();
  await press(page, "Sign out");
  await other.getByLabel("API key").waitFor();
  await shows(other, /^(?![^]*billing)/);
});

test("stopping the server ends a stream in good order", async (t) => {
  const { url, stop } = await scene(t).serve();
  const stream = await fetch(`${url}/dashboard`, { headers: { accept: "text/event-stream" } });
  const reader = stream.body.getReader();
  await reader.read();
  const stopped = stop();
  // One that was cut off would throw.
  while (!(await reader.read()).done);
  assert.equal(await stopped, 0);
});
