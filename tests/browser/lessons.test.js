import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { BILLING, NO_SCRIPT, press, run, runOf, scene, shows, titles } from "./scene.js";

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

test("a search finds a command, a module or part of an error, and the row shows it", async (t) => {
  const { learn, serve, open } = scene(t);
  const denied = ["./deploy.sh", "bash: ./deploy.sh: Permission denied"];
  learn([
    run(BILLING),
    runOf("Ship the worker", [denied, "chmod +x deploy.sh", "./deploy.sh"]),
    runOf("Publish the site", ["make a", "make b", "make c", "rsync -a site/ www/"], false),
  ]);
  const page = await open(`${(await serve()).url}/dashboard/lessons`, NO_SCRIPT);
  const search = async (text) => {
    await page.getByRole("searchbox").fill(text);
    await press(page, "Search");
  };
  for (const [text, task] of [
    ["chmod", "Ship the worker"],
    ["YAML", BILLING],
    ["ermission den", "Ship the worker"],
    ["rsync", "Publish the site"],
  ]) {
    await search(text);
    assert.deepEqual(await titles(page), [task]);
    await shows(page, new RegExp(text, "i"), ".gist");
  }
  await press(page, "Playbook");
  await search("no module");
  await shows(page, /pip install 'yaml'/, "#entries tbody tr");
});

test("what only a team, an agent or a user is shown can be seen, also from Audit", async (t) => {
  const { learn, serve, open } = scene(t);
  const only = (kind, name) => ["--audience", kind, `--${kind}`, name];
  learn([run("Pay the staff")], ...only("team", "payroll"));
  const page = await open((await serve()).url, NO_SCRIPT);
  await shows(page, /Runs\s+1/, "#figures");
  await press(page, "Playbook");
  await shows(page, /pip install 'yaml'/, "#briefing");

  learn([run("Sort the mail")], ...only("user", "ann"));
  learn([run("Triage the bugs")], ...only("agent", "triage"));
  await press(page, "Lessons");
  assert.deepEqual(await titles(page), ["Pay the staff"]);
  await press(page, "user ann");
  assert.deepEqual(await titles(page), ["Sort the mail", "Pay the staff"]);
  for (const task of ["Pay the staff", "Sort the mail", "Triage the bugs"]) {
    await press(page, "Audit");
    await press(page, task);
    await shows(page, /Recall would use it/);
  }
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
