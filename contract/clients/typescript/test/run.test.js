import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";

import { UnreachableError, verify } from "seasoned";

import { MISSING, REMEDY } from "../examples/scripted.js";
import { client, document, fakeServer, lessons, newStore, passes, recover } from "./setup.js";
import { recordingProxy, recovery, remedies, scratch, server, statuses } from "./setup.js";
import { SIMILAR, TASK, UNRELATED } from "./setup.js";

const { url } = await server({ after });

test("a hint is shown once, and its delivery is settled", async () => {
  const seasoned = client(url);
  const { id } = await seasoned.learn(document());
  await seasoned.run(SIMILAR, passes, async (run) => {
    assert.ok(run.block.includes(REMEDY));
    for (const call of recovery().slice(1)) assert.equal(await run.report(call), null);
  });
  const { supports } = (await seasoned.lesson(id)).evidence;
  assert.equal(supports, 2);

  const other = client(url);
  const hinted = await other.learn(document());
  await other.run(UNRELATED, passes, async (run) => {
    assert.ok((await run.report(recovery()[0])).includes(REMEDY));
    assert.deepEqual(await recover(run), [null, null, null]);
  });
  assert.equal((await other.lesson(hinted.id)).evidence.supports, 2);
});

test("a run in the holdout is shown nothing, and still hands in its token", async (t) => {
  const db = newStore();
  const seasoned = client((await server(t, { flags: ["--holdout", "1"] }, db)).url);
  await seasoned.learn(document());
  const learn = t.mock.method(seasoned, "learn");
  const hints = await seasoned.run(SIMILAR, passes, async (it) => [
    it.block,
    ...(await recover(it)),
  ]);
  assert.deepEqual(hints, [null, null, null, null]);
  assert.match(learn.mock.calls[0].arguments[0].delivery[0], /withheld/);
  assert.deepEqual(seasoned.degradations, []);
});

test("an error reaches the caller, and quarantines the run", async () => {
  const seasoned = client(url);
  await assert.rejects(
    seasoned.run(TASK, passes, () => Promise.reject(new RangeError())),
    RangeError,
  );
  assert.deepEqual(await statuses(seasoned), ["quarantined"]);
});

test("a command decides, and a list stops at its first failure", async () => {
  const command = verify.command('test -e "$FILE"', {
    name: "made",
    cwd: scratch,
    env: { FILE: "x" },
  });
  const run = await client(url).begin(TASK, [command, verify.command("touch y", { cwd: scratch })]);
  assert.equal(await run.check(), false);
  await assert.rejects(readFile(join(scratch, "y")));
  execFileSync("touch", [join(scratch, "x")]);
  const { verified, checks, learned } = await run.finish();
  assert.deepEqual([verified, checks.length, learned.status], [true, 2, "validated"]);
});

for (const [what, verifier] of Object.entries({
  "returns a number": () => 1,
  throws: () => assert.fail(),
  hangs: { name: "slow", check: () => new Promise(() => {}), timeoutMs: 10 },
  "is not found": verify.command("no-such-program"),
  "has no folder": verify.command("true", { cwd: join(scratch, "none") }),
})) {
  test(`a verifier that ${what} gives no verdict`, async () => {
    const seasoned = client(url);
    const { checks, learned } = await (await seasoned.begin(TASK, verifier)).finish();
    assert.deepEqual([checks[0].passed, learned.status], [null, "quarantined"]);
    assert.deepEqual(
      seasoned.degradations.map((it) => it.stage),
      ["verify"],
    );
  });
}

test("a command that takes too long is killed with its children", { timeout: 60_000 }, async () => {
  const pipe = join(scratch, "alive");
  execFileSync("mkfifo", [pipe]);
  const slow = verify.command(`(echo begun; sleep 120) > ${pipe} & wait`, { timeoutMs: 3000 });
  const [said] = await Promise.all([readFile(pipe, "utf8"), client(url).run(TASK, slow, recover)]);
  assert.equal(said, "begun\n");
});

const call = (tool, output, more) => ({ tool, arguments: {}, output, ...more });
const edit = call("write_file", "ok", { arguments: { path: "src/app.js", content: "" } });
const log = "a line of the log\n".repeat(5000);

for (const [what, calls, passed] of [
  [
    "succeeded after a failure",
    [call("deploy", { ok: false }), call("deploy", { ok: true })],
    true,
  ],
  [
    "succeeded after an edit, and before a read",
    [edit, call("deploy", "ok"), call("get_log", "")],
    true,
  ],
  ["gave isError", [call("deploy", { isError: true })], false],
  [
    "gave isError within long JSON text",
    [call("deploy", JSON.stringify({ log, isError: true, more: log }))],
    false,
  ],
  ["gave an exit code in its text", [call("deploy", "no region\nExit code 3")], false],
  ["is still queued", [call("deploy", { status: "queued" })], null],
  [
    "runs in the background",
    [call("deploy", "", { arguments: { run_in_background: true } })],
    null,
  ],
  ["came before an edit", [call("deploy", "ok"), edit], null],
  ["never came", [call("refund", "ok")], null],
]) {
  test(`the tool verifier gives ${passed} if the tool's last call ${what}`, async () => {
    const run = await client(url).begin(TASK, verify.tool("deploy"));
    for (const it of calls) void run.report(it);
    const { checks, learned } = await run.finish();
    assert.deepEqual(
      [checks[0].passed, learned.status],
      [passed, passed ? "validated" : "quarantined"],
    );
  });
}

test("the tool verifier has no verdict once the server has missed a call", async (t) => {
  const { url, stop } = await server(t);
  const run = await client(url).begin(TASK, verify.tool("deploy"));
  await run.report(call("deploy", "ok"));
  assert.equal(await run.check(), true);
  await stop();
  await run.report(edit);
  const { verified, checks } = await run.finish();
  assert.deepEqual([verified, checks[0].passed], [false, null]);
});

test("a verifier sees each call with its whole result", async () => {
  let seen;
  const run = await client(url).begin(TASK, ({ calls }) => Boolean((seen = calls)));
  await run.report(call("deploy", { error: "no region", log }));
  await run.finish();
  const ending = { failed: true, pending: false, edited: false };
  assert.deepEqual(seen, [{ ...call("deploy", { error: "no region", log }), ending }]);
});

test("a recall tells the server how long it will wait", async (t) => {
  const { url, bodies } = await recordingProxy(t, (await server(t)).url);
  await client(url, { recallTimeoutMs: 45_000 }).begin(TASK, passes);
  const patient = client(url, { timeoutMs: 90_000 });
  await patient.recall(TASK);
  assert.deepEqual(
    bodies.map((it) => it.deadline_ms),
    [45_000, 60_000],
  );
});

test("an exit code is read from a result's field, or from its first or last line", async () => {
  const seasoned = client(url);
  await seasoned.learn(document());
  const fails = async (output) =>
    (await (await seasoned.begin(UNRELATED, passes)).report({ tool: "shell", output })) !== null;
  const json = { returncode: 2, stderr: MISSING };
  for (const output of [json, JSON.stringify(json), `Exit code 1\n${MISSING}`]) {
    assert.equal(await fails(output), true);
  }
  assert.equal(await fails(`the log says\nExit code 1\n${MISSING}`), false);
});

test("odd values and megabytes of output still make a lesson", async () => {
  const seasoned = client(url);
  const noise = "collecting tests\n".repeat(10_000);
  await seasoned.run(TASK, passes, async (run) => {
    const pytest = { tool: "shell", arguments: { command: "pytest", seed: 1n, name: "\ud83d" } };
    await run.report({ ...pytest, output: `${noise}${MISSING}\nExit code 1` });
    for (let page = 0; page < 80; page++) {
      await run.report({
        tool: "read_file",
        arguments: { path: `${page}` },
        output: Buffer.from(noise),
      });
    }
    for (const call of recovery().slice(1)) await run.report(call);
  });
  assert.deepEqual(seasoned.degradations, []);
  assert.deepEqual(remedies((await lessons(seasoned))[0]), [REMEDY]);
});

test("a call that cannot be read costs the lesson and nothing else", async () => {
  const seasoned = client(url);
  const circular = {};
  circular.self = circular;
  await seasoned.run(TASK, passes, (run) => run.report({ tool: "shell", arguments: circular }));
  assert.deepEqual(await statuses(seasoned), ["quarantined"]);
});

test("a silent server costs a run one wait", async (t) => {
  const seasoned = client(await fakeServer(t, () => {}), { recallTimeoutMs: 20 });
  const run = await seasoned.begin(TASK, passes);
  await recover(run);
  assert.deepEqual((await run.finish()).learned, null);
  assert.deepEqual(
    seasoned.degradations.map((it) => it.stage),
    ["recall"],
  );
});

test("a run outlasts its server, and is stored by one that does not know its token", async (t) => {
  const first = await server(t);
  const seasoned = client(first.url);
  await seasoned.learn(document());
  const run = await seasoned.begin(SIMILAR, passes);
  await first.stop();
  await recover(run);
  assert.equal((await run.finish()).verified, true);
  await assert.rejects(seasoned.flush(), UnreachableError);

  await server(t, { listen: new URL(first.url).host });
  assert.deepEqual(await statuses(seasoned), ["validated"]);
  assert.equal(seasoned.degradations.at(-1).error.pointer, "/delivery");
});

test("a recall that is refused costs a run only that block", async (t) => {
  const seasoned = client((await server(t, { flags: ["--max-body", "4000"] })).url);
  const run = await seasoned.begin(TASK, passes);
  await seasoned.learn(document());
  await run.report({ tool: "shell", exit_code: 1, output: "failed\n".repeat(1000) });
  assert.equal(seasoned.degradations[0].error.status, 413);
  assert.ok((await run.report(recovery()[0])).includes(REMEDY));
});

test("a waiting run that is refused does not hold back the others", async (t) => {
  const first = await server(t);
  const seasoned = client(first.url);
  const runs = [];
  for (const task of [TASK, " ", UNRELATED]) runs.push(await seasoned.begin(task, passes));
  await first.stop();
  for (const run of runs) await run.finish();

  await server(t, { listen: new URL(first.url).host });
  await assert.rejects(seasoned.flush(), { status: 422 });
  assert.equal((await lessons(seasoned)).length, 2);
});
