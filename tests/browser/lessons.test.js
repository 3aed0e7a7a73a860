import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BILLING, press, run, scene, shows, titles } from "./scene.js";

const NO_SCRIPT = { javaScriptEnabled: false };

test("lessons of every status are searched, filtered and paged, with no script", async (t) => {
  const { learn, serve, open } = scene(t);
  const [id] = learn([run(BILLING), run("Deploy the billing worker", "boto", false)]);
  learn(Array.from({ length: 30 }, (_, at) => run(`Compile the report`, `module_${at}`)));
  const page = await open(`${(await serve()).url}/dashboard/lessons`, NO_SCRIPT);

  assert.equal((await titles(page)).length, 25);
  await press(page, "Next page");
  assert.equal((await titles(page)).length, 6);
  await press(page, /^All/i);
  await press(page, "Next page");
  assert.equal((await titles(page)).length, 7);
  await press(page, "Lessons");

  const search = async (text) => {
    await page.getByLabel("Search lessons").fill(text);
    await press(page, "Search");
    return titles(page);
  };
  assert.equal((await search("reports")).length, 25);
  await press(page, "Next page");
  assert.equal((await titles(page)).length, 5);
  assert.deepEqual(await search(id.slice(0, 8)), [BILLING]);
  assert.deepEqual(await search("ModuleNotFoundError: No module named 'yaml'"), [BILLING]);
  assert.deepEqual((await search("billing")).sort(), ["Deploy the billing worker", BILLING]);
  await press(page, "Quarantined");
  assert.deepEqual(await titles(page), ["Deploy the billing worker"]);
  await press(page, "Deploy the billing worker");
  await shows(page, /would not use it[^]*failed a check/, "#standing");
});

test("a lesson shows its fix, its check, its deliveries and the block that recall gives", async (t) => {
  const { learn, json, serve, open } = scene(t);
  const [id] = learn([run(BILLING)]);
  const [{ delivery }] = json(["recall", BILLING]);
  learn([{ ...run(BILLING), run_id: "second", delivery }]);
  const page = await open(`${(await serve()).url}/dashboard/lessons/${id}`);

  await shows(page, /No module named 'yaml'\s+Fixed by\s+pip install 'yaml'/);
  await shows(page, /tests\s+passed/);
  await shows(page, /1 followed it and passed/, "#deliveries");
  const [{ block }] = json(["recall", BILLING, "--no-briefing"]);
  assert.equal(await page.locator("pre.block").textContent(), block);
  const points = await page.locator("#confidence circle title").allTextContents();
  assert.match(`${points[0]} ${points.at(-1)}`, /: 0\.67 .*: 0\.75$/);
});

test("a draft is approved, revoked and deleted, and the audit log has each", async (t) => {
  const { draft, json, serve, open } = scene(t);
  draft([run(BILLING, "yaml", null)]);
  const status = () => json(["lessons", "list"])[0]?.status;
  const page = await open((await serve()).url, NO_SCRIPT);

  await press(page, "1 draft to review");
  await press(page, "Approve");
  await shows(page, /Approved[^]*Nothing waits for review/);
  assert.equal(status(), "validated");

  await press(page, "Validated");
  await press(page, BILLING);
  await press(page, "Revoke…");
  await page.getByLabel("Reason").fill("we pin versions");
  await press(page, "Revoke");
  assert.equal(status(), "revoked");
  await shows(page, /we pin versions/, "#changes");

  await press(page, "Delete…");
  await press(page, "Cancel");
  assert.equal(status(), "revoked");
  await press(page, "Delete…");
  await press(page, "Delete");
  assert.equal(status(), undefined);

  await press(page, "Audit");
  await shows(page, /deleted[^]*server[^]*revoked[^]*server[^]*approved[^]*server[^]*created/);
});

test("a call with no kept argument is listed by its tool", async (t) => {
  const { learn, serve, open } = scene(t);
  const calls = ["book_flight", "send_receipt"].map((tool) => ({ tool, arguments: { id: 7 } }));
  learn([{ ...run("Book the flight"), attempts: [{ calls }] }]);
  const page = await open(`${(await serve()).url}/dashboard/lessons`);
  await shows(page, /^book_flight, send_receipt$/, ".gist");
});

test("trying a task or an error shows the block, and what was left out and why", async (t) => {
  const { learn, json, serve, open } = scene(t);
  learn([run(BILLING), run(BILLING, "boto", false), run("Deploy the payroll service", "jinja")]);
  const page = await open(`${(await serve()).url}/dashboard/try`);

  await press(page, /No module named 'jinja'/);
  await shows(page, /pip install 'jinja'/, "#block");
  await press(page, "Try it");
  await press(page, BILLING);
  assert.equal(await page.locator("pre.block").textContent(), json(["recall", BILLING])[0].block);
  await shows(page, /In the block/, "#considered");
  await shows(page, /it is quarantined/, "#considered");
  await shows(page, /payroll service\s+Left out: neither its task/, "#considered");

  await page.getByLabel("Operating system").selectOption("windows");
  await press(page, "Recall");
  await shows(page, /No block[^]*another operating system/);

  await page.getByLabel("Operating system").selectOption("");
  await page.getByLabel("Task").fill("");
  await page.getByLabel("Error").fill("ModuleNotFoundError: No module named 'jinja'");
  await press(page, "Recall");
  await shows(page, /pip install 'jinja'/, "#block");
  assert.doesNotMatch(page.url(), /jinja/);
});

test("it opens on a project that has lessons, and another can be chosen", async (t) => {
  const { learn, serve, open } = scene(t);
  learn([run("Build the site")], "--project", "site & co");
  learn([run(BILLING)], "--project", "billing-3fa9c1d27b40");
  const page = await open((await serve()).url);

  await press(page, "Lessons");
  assert.deepEqual(await titles(page), [BILLING]);
  await page.locator("#picker").press("Enter");
  await page.keyboard.press("Escape");
  assert.equal(await page.locator("#menu").isVisible(), false);
  await page.locator("#picker").click();
  await press(page, "site & co");
  await press(page, "Build the site");
  await shows(page, /Recall would use it/);
});

test("the report holds every lesson, and loads nothing", async (t) => {
  const { folder, learn, seasoned, open } = scene(t);
  learn(Array.from({ length: 501 }, (_, at) => run(BILLING, `module_${at}`, at % 2 === 0)));
  learn([run("Build the site")], "--project", "site");
  const file = join(folder, "report.html");
  writeFileSync(file, seasoned(["lessons", "report"]));

  const page = await open(pathToFileURL(file).href);
  assert.equal(await page.locator("article").count(), 502);
  assert.equal(await page.locator("script, link, [src], [href]").count(), 0);
  await shows(page, /Build the site[^]*pip install 'yaml'/, "article >> nth=0");
  await page.getByRole("radiogroup").getByText("quarantined").click();
  assert.equal(await page.locator("article:visible").count(), 250);
  assert.match(
    seasoned(["lessons", "report", "--project", "site"]),
    />1 lesson in all: 1 validated\./,
  );
});
