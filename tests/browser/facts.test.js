import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, freeze, isInView, press, scene, shows } from "./scene.js";

/** That `source` said so, some days ago. */
function airport(source, daysAgo, value) {
  const at = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
  return { source, at, claims: [{ attribute: "home airport", value, single: true }] };
}

const active = (json) =>
  json(["facts", "list"])
    .map((fact) => fact.text)
    .join();

test("a conflict is resolved in one click, and a fact is forgotten", async (t) => {
  const { ingest, json, serve, open } = scene(t);
  ingest([airport("calendar", 9, "SFO"), airport("mail", 8, "SJC")]);
  const page = await open(`${(await serve()).url}/dashboard/facts`, { javaScriptEnabled: false });

  await shows(page, /1 open conflict/);
  await press(page, /This is right.*SFO/i);
  assert.equal(await page.locator("#conflicts").count(), 0);
  assert.doesNotMatch(active(json), /SJC/i);

  await press(page, /SFO/i);
  await shows(page, /observed by calendar/i, "#evidence");
  await shows(page, /yes\s+0\.100/, "#confirmation");
  await shows(page, /SJC\s+superseded[^]*SFO\s+active/i, "#lineage");
  await press(page, "Forget");
  assert.equal(active(json), "");

  await press(page, "Audit");
  await shows(
    page,
    /forgotten[^]*SFO\s+Project default, user local\s+server/i,
    "tbody tr >> nth=0",
  );
  await press(page, /SFO/);
  await shows(page, /observed by calendar/i, "#evidence");
});

test("a question is answered beside what the last assertion would say", async (t) => {
  const { ingest, serve, open } = scene(t);
  const agreeing = ["calendar", "mail", "wallet"].map((it, at) => airport(it, 9 - at, "SFO"));
  ingest([...agreeing, airport("forum", 1, "JFK")]);
  const page = await open(`${(await serve()).url}/dashboard/facts`);

  await page.getByLabel("A question").fill("What is my home airport?");
  await press(page, "Ask");
  await shows(page, /SFO/i, "#answer a >> nth=0");
  await shows(page, /JFK[^]*forum said so last/i, "#last-asserted");
});

test("the playground shows what each message did, and leaves real facts alone", async (t) => {
  const { json, serve, open } = scene(t);
  json(["facts", "observe", "My home airport is LHR."]);
  const page = await open(`${(await serve()).url}/dashboard/playground`);
  const say = async (message) => {
    await page.getByLabel("A message").fill(message);
    await press(page, "Send");
  };
  const latest = "#turns li >> nth=0";

  await say("My home airport is SFO.");
  await shows(page, /created .*SFO/, latest);
  await say("My home airport is now SJC.");
  await shows(page, /superseded .*SFO/, latest);
  await page.reload();
  await press(page, "Audit");
  await page.goBack();
  assert.equal(await page.locator("#turns li").count(), 2);
  await shows(page, /^(?![^]*SFO)[^]*BEGIN HISTORICAL[^]*SJC/, "#context");
  await press(page, "Forget my home airport.");
  await shows(page, /forgotten .*SJC/, latest);
  assert.match(active(json), /^[^,]*LHR$/);

  await press(page, "Start over");
  assert.equal(await page.locator("#turns").count(), 0);
  assert.deepEqual(json(["facts", "list", "--all", "--user", "playground:server"]), []);
});

test("Audit names a fact's project, and links to that project's fact", async (t) => {
  const { json, serve, open } = scene(t);
  const inProject = (project, ...args) => json(["--project", project, "facts", ...args]);
  const [{ id }] = inProject("travel", "observe", "My home airport is SFO.");
  inProject("billing", "observe", "My home airport is SFO.");
  inProject("travel", "forget", id);
  const page = await open(`${(await serve()).url}/dashboard/audit?project=billing`);

  await shows(page, /forgotten[^]*SFO\s+Project travel/i, "tbody tr >> nth=0");
  await press(page, /SFO/);
  await shows(page, /forgotten/, "#heading");
  await shows(page, /travel/, "#picker");
});

test("a fact's page has the message that ended it, and all that its confidence takes", async (t) => {
  const { ingest, json, serve, open } = scene(t);
  ingest([airport("calendar", 300, "SFO"), airport("calendar", 200, "SFO")]);
  ingest([airport("mail", 100, "SFO")]);
  json(["facts", "observe", "Big news! My home airport is now SJC."]);
  const facts = json(["facts", "list", "--all"]).filter((it) => it.kind === "fact");
  assert.equal(facts.length, 2);
  const { url } = await serve();
  const page = await open(url);
  const numbers = async (selector) =>
    (await page.locator(selector).allInnerTexts()).map((it) => it.match(/[\d.]+/g).map(Number));

  for (const { id, status, terms } of facts) {
    await page.goto(`${url}/dashboard/facts/${id}`);
    const origins = await numbers("#corroboration .quiet");
    const witnesses = origins.reduce(
      (sum, [own, a = 0, b = 0, sessions = 1]) => sum + own + a - b / sessions,
      0,
    );
    const [[most, , doubt, shown]] = await numbers("#corroboration .formula");
    const [[fresh, half, days, halfLife]] = await numbers("#recency .formula");
    assert.equal(shown, witnesses);
    assert.ok(Math.abs(most * (1 - doubt ** witnesses) - terms.corroboration) < 0.001);
    assert.ok(Math.abs(fresh * half ** (days / halfLife) - terms.recency) < 0.001);
    assert.deepEqual((await numbers("#terms .number")).flat(), [
      terms.corroboration,
      terms.recency,
      terms.verification,
      terms.confirmation,
    ]);
    if (status !== "active") await shows(page, /Big news! My home airport is now SJC/, "#endings");
  }
});

test("a choice on a page that is out of date does not reverse a later one", async (t) => {
  const { ingest, json, serve, open, beside } = scene(t);
  ingest([airport("calendar", 9, "SFO"), airport("mail", 8, "SJC")]);
  const stale = await freeze(await open(`${(await serve()).url}/dashboard/facts`));
  const page = await beside(stale);
  await press(page, /This is right.*SJC/i);

  await press(stale, /This is right.*SFO/i);
  await shows(stale, /Nothing was done/, "#outcome");
  assert.match(active(json), /^[^,]*SJC$/i);

  // The fact itself is as it was, but another has taken its rival's place.
  await press(stale, "Past and proposed too");
  await press(stale, /SFO/i);
  json(["facts", "observe", "My home airport is now OAK."]);
  await press(stale, "This is right");
  await shows(stale, /Nothing was done/, "#outcome");
  assert.match(active(json), /^[^,]*OAK$/i);
});

test("on a phone, the answer to a question is in view", async (t) => {
  const { ingest, serve, open } = scene(t);
  const claims = (value) =>
    ["desk", "locker"].map((attribute) => ({ attribute, value, single: true }));
  const disputing = ["north", "south"].map((it) => ({ ...airport(it, 3), claims: claims(it) }));
  ingest([airport("calendar", 9, "SFO"), ...disputing]);
  const page = await open(`${(await serve()).url}/dashboard/facts`, PHONE);
  await shows(page, /2 open conflicts/);

  await page.getByLabel("A question").fill("What is my home airport?");
  await press(page, "Ask");
  assert.ok(await isInView(page, "#answer a"));
  await press(page, "Playground");
  await press(page, "My home airport is SFO.");
  assert.ok(await isInView(page, "#turns li"));
});

test("without --facts, none is shown", async (t) => {
  const { json, start, open } = scene(t);
  const [{ id }] = json(["facts", "observe", "My home airport is LHR."]);
  const { url } = await start(["serve"]);
  const page = await open(`${url}/dashboard/facts`);
  await shows(page, /^(?![^]*LHR)[^]*serve --facts/);
  await press(page, "Audit");
  await shows(page, /^(?![^]*LHR)[^]*added/);
  for (const path of [`facts/${id}`, "playground"]) {
    assert.equal((await page.goto(`${url}/dashboard/${path}`)).status(), 404);
  }
});
