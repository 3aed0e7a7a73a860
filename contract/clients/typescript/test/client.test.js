import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { ProblemError, Seasoned, UnreachableError } from "seasoned";

import { MISSING, REMEDY } from "../examples/scripted.js";
import { PROGRAM } from "../examples/server.js";
import {
  client,
  document,
  fakeServer,
  lessons,
  newStore,
  passes,
  recover,
  server,
} from "./setup.js";
import { SIMILAR, TASK, UNRELATED } from "./setup.js";

const { url } = await server({ after });

test("a document is learned once, and recalled by task or by error", async () => {
  const seasoned = client(url);
  const learned = await seasoned.learn(document());
  assert.equal((await seasoned.learn(document())).outcome, "duplicate");
  for (const query of [SIMILAR, { error: MISSING }, `${TASK} \ud83d`]) {
    const recall = await seasoned.recall(query);
    assert.ok(recall.block.includes(REMEDY));
    assert.equal(recall.lessons[0].id, learned.id);
  }
  const { briefing, lessons } = await seasoned.recall(UNRELATED);
  assert.deepEqual([briefing.map((line) => line.kind), lessons], [["recipe", "fix"], []]);
  assert.equal((await seasoned.recall({ task: UNRELATED, briefing: false })).block, null);
  assert.equal((await seasoned.actingAs({ project: "a&user=b" }).recall(TASK)).block, null);
});

test("lessons come in pages, and can be revoked and deleted", async () => {
  const seasoned = client(url);
  const tasks = [UNRELATED, "Rotate the proxy's logs", TASK];
  const ids = [];
  for (const task of tasks) ids.push((await seasoned.learn(document(task))).id);
  assert.deepEqual((await lessons(seasoned, { pageSize: 2 })).map((it) => it.task).sort(), tasks);

  await seasoned.revoke(ids[0], "wrong");
  assert.equal((await lessons(seasoned, { status: "revoked" })).length, 1);
  await assert.rejects(seasoned.approve(ids[1]), { status: 409 });
  assert.equal((await seasoned.delete(ids[1])).task, tasks[1]);
  await assert.rejects(seasoned.lesson(ids[1]), { status: 404 });
  await assert.rejects(seasoned.lesson(`${ids[2]}?`), { status: 404 });
});

test("feedback supports a lesson that a run was shown", async () => {
  const seasoned = client(url);
  const { id } = await seasoned.learn(document());
  const runId = await seasoned.run(SIMILAR, passes, (run) => run.id);
  assert.equal((await seasoned.feedback(runId, id, true)).lesson.evidence.supports, 2);
});

test("a bad field is a problem with its pointer", async () => {
  const bad = { task: TASK, checks: [{ name: "tests", passed: "yes" }] };
  const problem = await client(url)
    .learn(bad)
    .catch((thrown) => thrown);
  assert.ok(problem instanceof ProblemError);
  assert.deepEqual([problem.status, problem.pointer], [422, "/checks/0/passed"]);
});

test("a key fixes the tenant and the rights", async (t) => {
  const db = newStore();
  const create = (tenant, rights) => {
    const command = [
      "--json",
      "--db",
      db,
      "--tenant",
      tenant,
      "keys",
      "create",
      "--rights",
      rights,
    ];
    return JSON.parse(execFileSync(PROGRAM, command)).key;
  };
  const keys = [create("acme", "recall,write,verify"), create("other", "recall"), "wrong"];
  const { url } = await server(t, {}, db);
  const [acme, other, stranger] = keys.map((key) => client(url, { key, project: "billing" }));

  const { id } = await acme.learn(document());
  await assert.rejects(other.lesson(id), { status: 404 });
  await assert.rejects(stranger.recall(TASK), { status: 401 });
  await other.run(TASK, passes, recover);
  assert.equal(other.degradations[0].error.status, 403);
  await other.flush();
});

test("a direct call ends at its deadline, or when its caller aborts", async (t) => {
  const seasoned = client(await fakeServer(t, (_, response) => response.write("{")));
  await assert.rejects(seasoned.recall(TASK, { timeoutMs: 20 }), UnreachableError);
  const signal = AbortSignal.abort(new RangeError());
  await assert.rejects(seasoned.recall(TASK, { signal }), RangeError);
});

test("a proxy's answers are errors, and its redirect is not followed", async (t) => {
  const answers = [[429, { "retry-after": "3" }], [307, { location: url }], [200]];
  const paths = [];
  const proxy = await fakeServer(t, (request, response) => {
    paths.push(request.url.split("?")[0]);
    response.writeHead(...answers.shift()).end("<html>");
  });
  const seasoned = client(`${proxy}/memory`);
  await assert.rejects(seasoned.recall(TASK), { status: 429, retryAfterSeconds: 3 });
  await assert.rejects(seasoned.recall(TASK), { status: 307 });
  await assert.rejects(seasoned.recall(TASK), /does not answer as/);
  assert.equal(paths[0], "/memory/v1/recall");
});

test("a bad setting is refused at once, and not quoted", () => {
  const bad = [
    { url: "localhost:7878" },
    { url: "http://me:hunter2@localhost" },
    { timeoutMs: 0.5 },
  ];
  for (const settings of [...bad, { key: "hunter2\nx" }]) {
    assert.throws(() => new Seasoned(settings), /^TypeError: (url|key|timeoutMs) (?!.*hunter2)/);
  }
});
