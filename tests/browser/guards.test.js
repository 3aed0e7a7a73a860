import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  BILLING,
  press,
  proposing,
  run,
  runOf,
  scene,
  shows,
  titles,
  tryIt,
  untilLive,
} from "./scene.js";

const MARKUP = `"></textarea><script>alert(1)</script><img id=planted src=x onerror=alert(1)>`;

test("signing in keeps the key out of addresses and scripts, until signing out", async (t) => {
  const { learn, key, serve, open } = scene(t);
  learn([run(BILLING)]);
  const reader = key("recall");
  const page = await open(`${(await serve()).url}/dashboard/lessons`);
  const signIn = async (secret) => {
    await page.getByLabel("API key").fill(secret);
    await press(page, "Sign in");
  };

  await signIn("sk-seasoned-wrong");
  await shows(page, /wrong or revoked/);
  await signIn(reader.key);
  assert.deepEqual(await titles(page), [BILLING]);
  assert.ok(!`${page.url()} ${await page.content()}`.includes(reader.key));
  const [cookie] = await page.context().cookies();
  assert.deepEqual([cookie.httpOnly, cookie.sameSite], [true, "Lax"]);
  // Every other program on this host is sent the cookie.
  assert.ok(!cookie.value.includes(reader.key.slice(-16)));
  const status = async (headers) =>
    (await fetch(new URL("/v1/lessons", page.url()), { headers })).status;
  assert.equal(await status({ authorization: `Bearer ${reader.key}` }), 200);
  assert.equal(await status({ authorization: `Bearer ${cookie.value}` }), 401);
  assert.equal(await status({ cookie: `${cookie.name}=${cookie.value}` }), 401);

  await page.locator("#picker").click();
  await press(page, "Sign out");
  await shows(page, /^(?![^]*wrong)[^]*Sign in/);
  await page.context().addCookies([cookie]);
  await page.reload();
  await shows(page, /session has ended/);
});

test("a key is offered, and allowed, only what its rights and its project cover", async (t) => {
  const { draft, learn, json, key, serve, signIn } = scene(t);
  const [id] = draft([run(BILLING, "yaml", null)]);
  learn([run("Pay the staff")], "--project", "payroll");
  const [{ id: fact }] = json(["facts", "observe", "My home airport is LHR."]);
  learn(proposing("jinja"));
  const entry = `playbook/${json(["playbook", "list"])[0].id}`;
  const reader = key("recall", "--project", "default");
  const { url } = await serve();
  const page = await signIn(url, reader);

  const pages = ["lessons?status=draft", `lessons/${id}`, "facts", `facts/${fact}`];
  for (const path of [...pages, "playbook", "playbook?status=proposed", entry]) {
    assert.equal((await page.goto(`${url}/dashboard/${path}`)).status(), 200);
    assert.doesNotMatch(
      await page.content(),
      /Approve|Reject|Revoke…|Edit…|Teach|Delete…|Forget|Audit|Playground|payroll/,
    );
  }
  const actions = ["approve", "reject", "revoke", "delete"].map((it) => `lessons/${id}/${it}`);
  actions.push(`facts/${fact}/resolve`, `facts/${fact}/forget`, "playground", "playground/clear");
  actions.push("playbook", `${entry}/edit`, "playbook/approve", "playbook/pin", "playbook/revoke");
  for (const path of actions) {
    assert.equal((await page.request.post(`${url}/dashboard/${path}`)).status(), 403, path);
  }
  for (const path of ["audit", "lessons?project=payroll"]) {
    assert.equal((await page.goto(`${url}/dashboard/${path}`)).status(), 403, path);
  }
  assert.equal(json(["lessons", "list", "--status", "draft"]).length, 1);

  const admin = await signIn(`${url}/dashboard/audit`, key("admin", "--project", "default"));
  assert.deepEqual((await titles(admin)).slice(2), ["My home airport is LHR", BILLING]);
});

test("a key that is fixed to a user reads no other user's text, on any page", async (t) => {
  const { learn, key, serve, signIn } = scene(t);
  const expired = ["./deploy.sh", "The certificate has expired"];
  const runsOf = (word) => [
    { ...run(`${BILLING} for ${word}`), run_id: `${word}-1` },
    { ...runOf(`Deploy for ${word}`, [expired], false), source: word },
    runOf(`Export for ${word}`, [[`./export.sh ${word}`, `error: no ledger for ${word}`]], false),
  ];
  learn([...runsOf("Zelvane"), run("Fix Zelvane's report")], "--user", "ann");
  learn([run("Pay Zelvane")], "--audience", "team", "--team", "payroll");
  learn(runsOf("Quorrin"), "--user", "bob");
  const [whole, bobs] = [key("admin"), key("admin", "--user", "bob")];
  const { url } = await serve();

  /** Every page that links lead to, by its address. */
  async function crawl(page, addresses) {
    const pages = new Map();
    for (const address of addresses) {
      const html = await (await page.request.get(url + address)).text();
      pages.set(address, html);
      for (const [, link] of html.matchAll(/<a [^>]*href="(\/dashboard[^"?]*)/g))
        addresses.add(link);
    }
    return pages;
  }
  const roots = ["", "/lessons?status=all", "/lessons?q=ledger", "/playbook?status=proposed"];
  const all = await crawl(await signIn(url, whole), new Set(roots.map((it) => `/dashboard${it}`)));
  const telling = [...all].filter(([, html]) => html.includes("Zelvane")).map(([it]) => it);
  for (const kind of ["runs", "faults", "playbook", "lessons"]) {
    assert.ok(
      telling.some((it) => it.includes(`/${kind}/`)),
      kind,
    );
  }

  const page = await signIn(url, bobs);
  const own = await crawl(page, new Set([...all.keys(), "/dashboard/lessons?team=payroll"]));
  for (const [address, html] of own) assert.doesNotMatch(html, /Zelvane|\bann\b/, address);
  assert.ok([...own].some(([it, html]) => it.includes("/runs/") && html.includes("Quorrin")));
  await page.goto(`${url}/dashboard/try`);
  await tryIt(page, { Task: BILLING, Error: expired[1] });
  await shows(page, /^(?![^]*Zelvane)[^]*pip install/);
});

test("a form on another origin's page changes nothing", async (t) => {
  const { learn, json, key, serve, signIn } = scene(t);
  const [id] = learn([run(BILLING)]);
  const admin = key("admin");
  const { url } = await serve();
  const page = await signIn(url, admin);
  // Another port is the same site, so the cookie is sent, and only the origin tells them apart.
  const other = createServer((_, response) => {
    response.setHeader("content-type", "text/html");
    response.end(
      `<form method=post action="${url}/dashboard/lessons/${id}/delete"><button>Go</button>`,
    );
  });
  t.after(() => other.close());
  await once(other.listen(0, "127.0.0.1"), "listening");

  await page.goto(`http://127.0.0.1:${other.address().port}`);
  const [response] = await Promise.all([page.waitForResponse(/delete$/), page.click("button")]);
  assert.equal(response.status(), 403);
  assert.equal(json(["lessons", "list"]).length, 1);
});

test("stored markup is text on every page, in an update and in the report", async (t) => {
  const { folder, learn, draft, ingest, json, seasoned, serve, open } = scene(t);
  const { url } = await serve();
  const page = await open(`${url}/dashboard/lessons`);
  const isText = async () => {
    await shows(page, /<script>alert\(/, "body");
    assert.equal(await page.locator("#planted, body script").count(), 0, page.url());
  };

  await untilLive(page);
  const marked = { ...run(`Print ${MARKUP}`, MARKUP), checks: [{ name: MARKUP, passed: true }] };
  const [id] = learn([{ ...marked, source: MARKUP, environment: { [MARKUP]: MARKUP } }]);
  await page.locator(`#lesson-${id}`).waitFor();
  await isText();

  draft([run(`Draft ${MARKUP}`, "yaml", null)]);
  const failing = {
    tool: "bash",
    arguments: { command: "make" },
    exit_code: 1,
    output: `error: ${MARKUP}`,
  };
  learn(["a", "b"].map((run_id) => ({ run_id, task: "Build", attempts: [{ calls: [failing] }] })));
  const claims = [{ attribute: "motto", value: "x", text: MARKUP }];
  ingest([{ source: MARKUP, at: new Date().toISOString(), claims }]);
  const [{ id: fact }] = json(["facts", "list"]);
  const [{ id: entry }] = json(["playbook", "add", `\`${MARKUP}\` ${MARKUP}`]);
  const text = encodeURIComponent(MARKUP);
  const paths = ["", "/lessons?status=draft", `/lessons/${id}`, `/lessons/${id}/delete`, "/audit"];
  paths.push(
    "/try",
    "/faults",
    "/playbook",
    `/playbook/${entry}/edit`,
    `/playbook/${entry}`,
    `/lessons?q=${text}`,
    `/facts?ask=${text}`,
    `/facts/${fact}`,
    `?project=${text}`,
  );
  for (const path of paths) {
    await page.goto(`${url}/dashboard${path}`);
    await isText();
  }
  await page.goto(`${url}/dashboard/faults`);
  for (const link of [/error: /, "Build"]) {
    await press(page, link);
    await isText();
  }
  await press(page, "Try it");
  await tryIt(page, { Task: `Print ${MARKUP}`, Error: failing.output });
  await isText();
  await page.goto(`${url}/dashboard/playground`);
  await page.getByLabel("A message").fill(`Print ${MARKUP}`);
  await press(page, "Send");
  await isText();
  writeFileSync(
    join(folder, "report.html"),
    seasoned(["lessons", "report", "--project", "default"]),
  );
  await page.goto(pathToFileURL(join(folder, "report.html")).href);
  await isText();
});

test("the policy would stop a script that got into a page", async (t) => {
  const { errors, serve, open } = scene(t);
  const page = await open((await serve()).url);
  const ran = await page.evaluate(() => {
    document.body.append(
      Object.assign(document.createElement("script"), { text: "window.ran = true" }),
    );
    return window.ran;
  });
  assert.equal(ran, undefined);
  assert.match(errors.pop(), /script-src 'self'/);
});

test("a wrong address gets a page that says what is wrong", async (t) => {
  const { serve, open } = scene(t);
  const { url } = await serve();
  const page = await open(url);
  for (const [path, status, detail] of [
    ["lessons/ffffffff", 404, /no lesson with that id/],
    ["playbook/ffffffff", 404, /no entry with that id/],
    ["runs/ffffffff", 404, /no such run/],
    ["faults/ffffffffffffffff", 404, /run here met/],
    ["playbook?status=draft", 400, /\?status/],
    ["lesons", 404, /no such page/],
    ["lessons?status=good", 400, /\?status/],
    ["lessons?after=1", 400, /\?after/],
    ["audit?before=then", 400, /\?before/],
  ]) {
    assert.equal((await page.goto(`${url}/dashboard/${path}`)).status(), status);
    await shows(page, detail);
  }
});
