import assert from "node:assert/strict";
import { test } from "node:test";
import {
  BILLING,
  NO_SCRIPT,
  freeze,
  noModule,
  press,
  proposing,
  run,
  runOf,
  scene,
  shows,
  titles,
} from "./scene.js";

const listed = (json, status) =>
  json(["playbook", "list", "--status", status]).filter((it) => it.kind !== "recipe");

test("the overview counts what a fix prevented, and only that", async (t) => {
  const { learn, json, serve, open } = scene(t);
  learn([run(BILLING)]);
  const [{ delivery }] = json(["recall", "Add a currency"]);
  const careful = (task) => runOf(task, ["pip install 'yaml'", "pytest"]);
  learn([
    { ...careful("Followed it"), delivery },
    { ...careful("Followed it too"), delivery },
    careful("Knew it without being shown"),
    { ...runOf("Had no need of it", ["make docs"]), delivery },
    { ...run("Overlooked it"), delivery },
    run("Was not shown it"),
  ]);
  const page = await open((await serve()).url, NO_SCRIPT);
  await shows(
    page,
    /prevented\s+2\s[^]*repeated\s+2\s+1 in runs that were shown nothing/,
    "#figures",
  );

  await press(page, "Playbook");
  await shows(page, /1 time\s+in 1 run\s+2 times\s+in \d runs\s+2 times/, "#entries");
  await press(page, "Overview");
  await press(page, /pip install 'yaml'/, page.locator("#prevented"));
  await shows(page, /before\s+1\s+in 1 run[^]*Met since\s+2\s[^]*Prevented\s+2/, "#figures");
  const tasks = async (id) => (await page.locator(`${id} a.title`).allInnerTexts()).sort();
  assert.deepEqual(await tasks("#prevented"), ["Followed it", "Followed it too"]);
  assert.deepEqual(await tasks("#repeated"), ["Overlooked it", "Was not shown it"]);
  assert.deepEqual(await tasks("#sources"), ["Overlooked it", BILLING, "Was not shown it"]);
  await press(page, "Followed it too");
  await shows(page, /pip install 'yaml'\s+Prevented its error/, "#entries");
});

test("a failure that never says error is the top fault, and leads to its runs", async (t) => {
  const { learn, json, serve, open } = scene(t);
  const expired = [
    "./deploy.sh staging",
    "Uploading 14 files\nThe staging certificate has expired",
  ];
  const deploy = (_, at) => runOf(`Deploy build ${at}`, Array(4).fill(expired), false);
  const lesser = (task) => runOf(task, [["make", "error: no rule for docs"]], false);
  learn([...Array.from({ length: 5 }, deploy), lesser("Build"), lesser("Build again")]);
  const page = await open((await serve()).url, NO_SCRIPT);
  await shows(
    page,
    /certificate has expired[^]*20 failed calls\s+in 5 runs/,
    "#faults li >> nth=0",
  );

  await press(page, /certificate has expired/);
  assert.equal((await titles(page)).length, 5);
  await press(page, "Deploy build 3");
  await shows(page, /certificate has expired\s+4 times/, "#failures");
  await shows(page, /No check verified this run/, "#entries");

  await press(page, /certificate has expired/);
  await page.getByLabel("Teach the answer").fill("Run `./renew.sh` before deploying.");
  await press(page, "Add");
  assert.match(json(["recall", "Deploy"])[0].block, /renew\.sh/);
});

test("a run shows the fix that was drawn from it, and the rule that dropped another", async (t) => {
  const { learn, json, serve, open } = scene(t);
  const typo = ["pytset", "bash: pytset: command not found"];
  const document = runOf(BILLING, [
    typo,
    ["pytest", noModule("yaml")],
    "pip install pyyaml",
    "pytest",
  ]);
  const [{ id, failures }] = json(["learn", "-", "--explain"], JSON.stringify(document));
  const rule = failures.find((it) => it.dropped_by).dropped_by;
  learn([run("Another task", "boto")]);
  const page = await open(`${(await serve()).url}/dashboard/lessons/${id}`, NO_SCRIPT);

  await press(page, BILLING, page.locator("#runs"));
  await shows(page, new RegExp(`pytset: command not found\\s+No fix[^]*${rule.name}`), "#failures");
  await shows(page, /'yaml'\s+Fixed by\s+pip install pyyaml/, "#failures");
  await shows(page, /^(?![^]*boto)[^]*pip install pyyaml\s+Drawn from this run/, "#entries");
});

test("the briefing is the one that agents get, through adding, editing, pinning and revoking", async (t) => {
  const { learn, json, seasoned, serve, open } = scene(t);
  learn([run(BILLING)]);
  const { url } = await serve();
  const page = await open(`${url}/dashboard/playbook?user=ann`, NO_SCRIPT);
  const briefing = async () => {
    await press(page, "Playbook");
    const shown = await page.locator("#briefing pre").textContent();
    assert.equal(shown, json(["recall", "Add a currency"])[0].block);
    return shown;
  };

  await page.getByLabel("Teach something").fill("rates.json is generated.");
  await press(page, "Add");
  await press(page, "Pin");
  assert.equal(listed(json, "active")[0].pinned, true);
  await press(page, "Unpin");
  assert.ok(listed(json, "active").every((it) => !it.pinned));
  // Ann was only chosen in the menu, and wrote nothing.
  seasoned(["db", "erase", "user", "ann", "--yes"]);
  assert.match(await briefing(), /Taught: rates.json is generated/);

  await press(page, /pip install 'yaml'/);
  await press(page, "Edit…");
  await page.getByLabel("Advice").fill(" ");
  await press(page, "Save");
  await shows(page, /Not saved: the text is empty/);
  await page.getByLabel("Advice").fill("`uv add pyyaml`");
  await press(page, "Save");
  assert.match(await briefing(), /'yaml'" → `uv add pyyaml`/);

  await press(page, /uv add pyyaml/);
  await press(page, "Revoke…");
  await page.getByLabel("Reason").fill("we vendor it");
  await press(page, "Revoke");
  assert.doesNotMatch(await briefing(), /yaml/);
  await press(page, "Audit");
  await shows(page, /revoked\s+Playbook entry \w+ · we vendor it/, "tbody tr >> nth=0");
});

test("proposals come best first, and several are approved or rejected at once", async (t) => {
  const { learn, json, serve, open } = scene(t);
  const locked = ["make", "error: could not lock the build cache"];
  learn(["yaml", "boto", "jinja"].flatMap(proposing));
  learn(["Lint", "Ship"].map((it) => run(`${it} boto`, "boto", null)));
  learn(["Build", "Rebuild"].map((it) => runOf(it, [locked, "rm -rf /var/cache/app", "make"])));
  const page = await open((await serve()).url);
  const row = (text) => page.locator("#entries tr", { hasText: text });
  const choose = (text) => row(text).getByRole("checkbox").check();
  const advice = (status) =>
    listed(json, status)
      .map((it) => it.advice)
      .sort();

  await press(page, "proposals to review");
  await shows(page, /boto/, "#entries tbody tr:has(samp) >> nth=0");
  assert.match(await row("rm -rf").innerText(), /can destroy work/);
  await press(page, "Approve selected");
  await shows(page, /Nothing was selected/, "#outcome");

  await choose("yaml");
  await choose("boto");
  await press(page, "Approve selected");
  assert.deepEqual(advice("active"), ["`pip install 'boto'`", "`pip install 'yaml'`"]);

  await page.getByRole("button", { name: "Select all" }).click();
  await press(page, "Reject selected…");
  await shows(page, /Reject these \d entries/);
  await press(page, /^Reject$/);
  await shows(page, /Revoked[^]*Nothing waits for review/);
  assert.deepEqual(advice("revoked"), ["`pip install 'jinja'`", "`rm -rf /var/cache/app`"]);
});

test("before a proposal is rejected, the active entries that would go with it are named", async (t) => {
  const { learn, json, serve, open } = scene(t);
  const commands = [["make docs", noModule("sphinx")], "pip install sphinx 'yaml'", "make docs"];
  learn([run(BILLING), run("Deploy", "boto")]);
  learn(["Build the docs", "Fix the docs"].map((it) => runOf(it, commands, null)));
  const page = await open(`${(await serve()).url}/dashboard/playbook?status=proposed`, NO_SCRIPT);

  await press(page, "Reject…", page.locator("#entries tr", { hasText: "named 'sphinx'" }));
  await shows(page, /^(?![^]*boto)[^]*named 'yaml'/, "#related");
  await press(page, /^Reject$/);
  assert.deepEqual(
    listed(json, "active").map((it) => it.advice),
    ["`pip install 'boto'`"],
  );
});

test("nothing is decided about an entry that has changed since its page showed it", async (t) => {
  const { learn, json, serve, open } = scene(t);
  learn(["yaml", "boto"].flatMap(proposing));
  const find = (module) => json(["playbook", "list"]).find((it) => it.text.includes(module));
  const { url } = await serve();
  const page = await freeze(await open(`${url}/dashboard/playbook?status=proposed`));
  const row = (text) => page.locator("#entries tr", { hasText: text });

  json(["playbook", "edit", find("yaml").id, "`uv add pyyaml`"]);
  await row("yaml").getByRole("checkbox").check();
  await row("boto").getByRole("checkbox").check();
  await press(page, "Approve selected");
  await shows(page, /Some had changed/, "#outcome");
  assert.deepEqual([find("yaml").status, find("boto").status], ["proposed", "active"]);

  await press(page, "Reject…", row("yaml"));
  json(["playbook", "approve", find("yaml").id]);
  await press(page, /^Reject$/);
  await shows(page, /Nothing was done/, "#outcome");
  assert.equal(find("yaml").status, "active");

  await page.goto(`${url}/dashboard/playbook/${find("yaml").id}/edit`);
  await page.getByLabel("Advice").fill("`poetry add pyyaml`");
  json(["playbook", "edit", find("yaml").id, "`apt install python3-yaml`"]);
  await press(page, "Save");
  await shows(page, /apt install python3-yaml[^]*Not saved/);
  assert.equal(await page.getByLabel("Advice").inputValue(), "`poetry add pyyaml`");
  await press(page, "Save");
  assert.equal(find("yaml").advice, "`poetry add pyyaml`");
});
