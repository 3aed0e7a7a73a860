import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BILLING,
  NO_SCRIPT,
  PHONE,
  isInView,
  noModule,
  press,
  proposing,
  run,
  runOf,
  scene,
  shows,
  tryIt,
} from "./scene.js";

test("a task gets its block, and what was left out and why, with no script", async (t) => {
  const { learn, json, serve, open } = scene(t);
  learn([run(BILLING), run(BILLING, "boto", false), run("Deploy the payroll service", "jinja")]);
  const page = await open(`${(await serve()).url}/dashboard/try`, NO_SCRIPT);

  await press(page, BILLING);
  assert.equal(await page.locator("pre.block").textContent(), json(["recall", BILLING])[0].block);
  await shows(page, /In the block/, "#considered");
  await shows(page, /it is quarantined/, "#considered");
  await shows(page, /payroll service\s+Left out: neither its task/, "#considered");

  await page.getByLabel("Operating system").selectOption("windows");
  await press(page, "Recall");
  await shows(page, /No block[^]*another operating system/);
});

test("an error gets the very hint that a hook gives", async (t) => {
  const { learn, hook, serve, open } = scene(t);
  const anywhere = (it) => ({ ...it, environment: {} });
  learn(["a", "b", "c", "d", "e"].map((it) => anywhere(run(`Test the ${it}-service`))));
  learn([anywhere(runOf("Migrate", [["./migrate.sh"], "./unlock.sh", "./migrate.sh"]))]);
  learn([anywhere(runOf("Upgrade", [["./migrate.sh"], "./unlock.sh", "./migrate.sh"]))]);
  const page = await open(`${(await serve()).url}/dashboard/try`, PHONE);
  const flags = ["--project", "default"];
  hook("UserPromptSubmit", { prompt: "Add a currency" }, { flags });
  const hinted = (command, output) => {
    const call = { tool_name: "Bash", tool_input: { command }, error: `Exit code 1\n${output}` };
    return hook("PostToolUseFailure", call, { flags });
  };

  const error = `Traceback (most recent call last):\n  File "a.py", line 1\n${noModule("yaml")}`;
  await tryIt(page, { Error: error });
  assert.equal(await page.locator("#result pre").textContent(), hinted("pytest", error));
  assert.ok(await isInView(page, "#hint h2"));
  assert.doesNotMatch(page.url(), /yaml/);

  await tryIt(page, { Error: "", Command: "./migrate.sh" });
  assert.equal(await page.locator("#result pre").textContent(), hinted("./migrate.sh", ""));
});

test("an error with no hint gets the line that was read, and the reason", async (t) => {
  const { learn, serve, open } = scene(t);
  learn([...proposing("boto"), runOf("Build", [["pytest", noModule("toml")]], false)]);
  const page = await open(`${(await serve()).url}/dashboard/try`);
  for (const [module, reason] of [
    ["yaml", /No run that you can see here has met/],
    ["boto", /only an active entry[^]*pip install 'boto'\s+proposed/],
    ["toml", /Runs have met this error/],
  ]) {
    await tryIt(page, { Error: `collecting 12 items\n${noModule(module)}\ndone in 0.2s` });
    await shows(page, reason, "#hint");
    await shows(page, new RegExp(`Line read\\s+${noModule(module)}\\s+Taken for`), "#read");
  }
  await press(page, "The runs that met it");
  await shows(page, /1 failed call in 1 run[^]*Build/);
});

test("a reload, Back and Forward each show the answer again", async (t) => {
  const { learn, serve, open } = scene(t);
  learn([run(BILLING), run("Deploy the worker", "boto")]);
  const page = await open(`${(await serve()).url}/dashboard/try`);
  const answers = (module) => page.locator("#hint pre", { hasText: module }).waitFor();
  await tryIt(page, {}, noModule("yaml"));
  await tryIt(page, { Error: noModule("boto") });

  await page.reload();
  await answers("boto");
  assert.equal(await page.getByLabel("Error").inputValue(), noModule("boto"));
  await press(page, "The runs that met it");
  await page.goBack();
  await answers("boto");
  await page.goBack();
  await answers("yaml");
  await page.goBack();
  await page.locator("#examples").waitFor();
  await page.goForward();
  await answers("yaml");
});
