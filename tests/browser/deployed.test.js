// The dashboard as it is deployed: on Postgres, behind a proxy that ends TLS, and with an embedder.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer as createHttpServer, request } from "node:http";
import { createServer } from "node:https";
import { createServer as createSocketServer } from "node:net";
import { homedir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { json as jsonOf } from "node:stream/consumers";
import { test } from "node:test";
import { promisify } from "node:util";
import {
  BILLING,
  noModule,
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

const SUPERUSER = process.env.SEASONED_TEST_POSTGRES;

/** The options of a test that is skipped without `what`. In CI, it fails instead. */
const needs = (isThere, what) => ({
  skip: !isThere && process.env.CI !== "true" && `needs ${what}`,
});

/** Moves the scene to a new database. Returns the flags that act as its owner. */
function usePostgres({ env, seasoned, cleanups }) {
  const name = `seasoned_${randomUUID().replaceAll("-", "")}`;
  const psql = (input) =>
    execFileSync("psql", [SUPERUSER, "--no-psqlrc", "--quiet", "--set", "ON_ERROR_STOP=1"], {
      input,
    });
  psql(`CREATE ROLE ${name}_owner LOGIN PASSWORD '${name}';
    CREATE ROLE ${name}_app LOGIN PASSWORD '${name}';
    CREATE DATABASE ${name} OWNER ${name}_owner;
    \\connect ${name}
    CREATE EXTENSION vector;`);
  cleanups.push(() =>
    psql(`DROP DATABASE ${name} WITH (FORCE); DROP ROLE ${name}_owner, ${name}_app;`),
  );
  const as = (role) =>
    Object.assign(new URL(SUPERUSER), {
      username: `${name}_${role}`,
      password: name,
      pathname: name,
    }).href;
  Object.assign(env, { SEASONED_DB: as("app"), SEASONED_TENANT: "acme" });
  const owner = ["--db", as("owner")];
  seasoned([...owner, "db", "migrate"]);
  seasoned([...owner, "db", "grant", `${name}_app`]);
  return owner;
}

const withPostgres = needs(SUPERUSER, "SEASONED_TEST_POSTGRES");

test(
  "on Postgres, every page reads and writes, for its own tenant alone",
  withPostgres,
  async (t) => {
    const stage = scene(t);
    const { learn, draft, json, key, serve, signIn } = stage;
    const admin = key("admin", ...usePostgres(stage));
    const expired = (task) => runOf(task, [["./deploy.sh", "The certificate has expired"]], false);
    learn([run(BILLING), ...proposing("boto"), expired("Deploy"), expired("Deploy again")]);
    const [{ delivery }] = json(["recall", "Add a currency"]);
    learn([{ ...runOf("Add a currency", ["pip install 'yaml'", "pytest"]), delivery }]);
    learn([run("Zelvane's task", "zelvane"), expired("Zelvane's deploy")], "--tenant", "zeta");
    for (const airport of ["SFO", "now SJC"])
      json(["facts", "observe", `My home airport is ${airport}.`, "--user", "ann"]);
    const [first, second] = [await serve(), await serve()];
    const page = await signIn(first.url, admin);

    await shows(page, /Mistakes prevented\s+1[^]*certificate has expired[^]*in 2 runs/);
    await press(page, /certificate has expired/);
    assert.deepEqual((await titles(page)).sort(), ["Deploy", "Deploy again"]);
    await press(page, "Deploy again");
    await shows(page, /certificate has expired/, "#failures");

    await press(page, "Playbook");
    await press(page, "to review");
    await press(page, "Approve", page.locator("#entries tr", { hasText: "boto" }));
    await press(page, "Try it");
    await tryIt(page, { Task: "Deploy", Error: noModule("boto") });
    await shows(page, /pip install 'boto'/, "#hint");

    await press(page, "Lessons");
    await page.getByLabel("Search lessons").fill("yaml");
    await press(page, "Search");
    await press(page, BILLING);
    await shows(page, /billing service/, "#runs");

    await press(page, "Audit");
    await shows(page, /^(?![^]*Zelvane)[^]*approved\s+Playbook entry/);
    await press(page, /SFO/);
    await shows(page, /My home airport is now SJC/, "#endings");

    // Another instance takes the same cookie, and follows another process's write.
    await page.goto(`${second.url}/dashboard/lessons?status=draft`);
    await untilLive(page);
    const [id] = draft([run("Build the site", "jinja", null)]);
    await press(page, "Approve", page.locator(`#draft-${id}`));
    assert.equal(json(["lessons", "show", id])[0].status, "validated");
  },
);

/** Ends TLS in front of `url` and passes `Host` on, as the manual asks of a proxy. */
async function httpsProxy(t, folder, url) {
  const [key, cert] = ["key.pem", "cert.pem"].map((it) => join(folder, it));
  const options = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost";
  execFileSync("openssl", [...options.split(" "), "-keyout", key, "-out", cert], { stdio: "pipe" });
  const proxy = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (from, to) => {
    const onward = request(
      url + from.url,
      { method: from.method, headers: from.headers },
      (reply) => {
        to.writeHead(reply.statusCode, reply.headers).flushHeaders();
        pipeline(reply, to, () => {});
      },
    );
    from.pipe(onward).on("error", () => to.destroy());
  });
  t.after(() => (proxy.closeAllConnections(), proxy.close()));
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  return `https://localhost:${proxy.address().port}`;
}

test("behind HTTPS, the cookie is secure, and forms and updates stay on the proxy", async (t) => {
  const { folder, draft, json, key, serve, signIn } = scene(t);
  const admin = key("admin");
  const proxy = await httpsProxy(t, folder, (await serve()).url);
  const queue = `${proxy}/dashboard/lessons?status=draft`;
  const page = await signIn(queue, admin, { ignoreHTTPSErrors: true });
  const origins = new Set();
  page.on("request", (it) => origins.add(new URL(it.url()).origin));
  assert.equal(page.url(), queue);
  assert.deepEqual(
    (await page.context().cookies()).map((it) => it.secure),
    [true],
  );

  await untilLive(page);
  const [id] = draft([run(BILLING, "yaml", null)]);
  await press(page, "Approve", page.locator(`#draft-${id}`));
  assert.equal(json(["lessons", "list"])[0].status, "validated");
  await press(page, "Try it");
  await tryIt(page, { Error: noModule("yaml") });
  await shows(page, /pip install 'yaml'/, "#hint");

  await page.locator("#picker").click();
  await press(page, "Sign out");
  assert.deepEqual(await page.context().cookies(), []);
  assert.deepEqual([...origins], [proxy]);
});

/** The address of a service that hangs up on everyone. */
async function deadService(t) {
  const server = createSocketServer((socket) => socket.destroy());
  t.after(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

const { HF_HOME = join(homedir(), ".cache/huggingface"), HF_HUB_CACHE = join(HF_HOME, "hub") } =
  process.env;
const MODEL = join(HF_HUB_CACHE, "models--sentence-transformers--all-MiniLM-L6-v2");
const withModel = needs(existsSync(MODEL), "the all-MiniLM-L6-v2 download");

test("with an embedder, Try it finds by meaning what recall does", withModel, async (t) => {
  const { env, learn, json, serve, open } = scene(t);
  Object.assign(env, { HF_HUB_CACHE, HF_ENDPOINT: await deadService(t) });
  Object.assign(env, { SEASONED_EMBEDDER: "local", SEASONED_REQUIRE_EMBEDDER: "1" });
  learn([run("Repair the broken invoice printer"), run("Translate the welcome letter", "babel")]);
  const page = await open(`${(await serve()).url}/dashboard/try`);

  const task = "Fix bill printing failure";
  await tryIt(page, { Task: task });
  const [{ block, lessons }] = json(["recall", task]);
  assert.equal(await page.locator("#block pre").textContent(), block);
  await shows(page, /invoice printer\s+In the block/, "#considered tbody tr >> nth=0");
  const meaning = await page.locator('[data-name="Meaning"]').first().textContent();
  assert.equal(meaning, lessons[0].why.meaning.toFixed(2));
});

test("with an embedder that has gone down, Try it says so, and matches words", async (t) => {
  const { env, learn, serve, open } = scene(t);
  learn([run(BILLING)]);
  // A scripted model, which lasts until the lesson has a vector.
  const model = createHttpServer(async (from, to) => {
    const data = (await jsonOf(from)).input.map((_, index) => ({ index, embedding: [0.6, 0.8] }));
    to.setHeader("content-type", "application/json").end(JSON.stringify({ data }));
  });
  t.after(() => model.close());
  await once(model.listen(0, "127.0.0.1"), "listening");
  Object.assign(env, { SEASONED_EMBEDDER: "openai", SEASONED_EMBEDDING_MODEL: "scripted" });
  env.OPENAI_BASE_URL = `http://127.0.0.1:${model.address().port}/v1`;
  await promisify(execFile)(process.env.SEASONED_BIN, ["db", "reindex"], { env });
  env.OPENAI_BASE_URL = `${await deadService(t)}/v1`;
  const page = await open(`${(await serve()).url}/dashboard/try`);

  await tryIt(page, { Task: BILLING });
  await shows(page, /pip install 'yaml'[^]*only words were matched/, "#block");
});
