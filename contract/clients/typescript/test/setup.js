// What the tests share: a real server, and a project of its own for each client.

import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { once } from "node:events";

import { Seasoned } from "seasoned";

import { pretendShell, RECOVERY } from "../examples/scripted.js";
import { serve } from "../examples/server.js";

export const TASK = "Run the billing service's tests";
export const SIMILAR = "Test the billing service";
export const UNRELATED = "Publish the quarterly newsletter";
export const FENCE = "=== BEGIN HISTORICAL REFERENCE";
export const passes = () => true;

export const scratch = mkdtempSync(join(tmpdir(), "seasoned-test-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
export const newStore = () => join(scratch, `${crypto.randomUUID()}.db`);

export async function server(t, options, db = newStore()) {
  const started = await serve(db, options);
  t.after(started.stop);
  return started;
}

/** No test is about speed, and the machine may be busy. */
export function client(url, settings = {}) {
  const degradations = [];
  const patient = { recallTimeoutMs: 60_000, timeoutMs: 60_000 };
  const onDegradation = (it) => degradations.push(it);
  const own = { url, key: "", project: crypto.randomUUID(), onDegradation };
  return Object.assign(new Seasoned({ ...own, ...patient, ...settings }), { degradations });
}

/** Stands in for a server that misbehaves, or a proxy before it. */
export async function fakeServer(t, answer) {
  const listener = createServer(answer).listen(0, "127.0.0.1");
  await once(listener, "listening");
  t.after(() => listener.close().closeAllConnections());
  return `http://127.0.0.1:${listener.address().port}`;
}

/** Passes POST requests on to `target`, and keeps their bodies. */
export async function recordingProxy(t, target) {
  const bodies = [];
  const url = await fakeServer(t, async (request, response) => {
    bodies.push(await json(request));
    const [headers, body] = [{ "content-type": "application/json" }, JSON.stringify(bodies.at(-1))];
    const reply = await fetch(target + request.url, { method: "POST", headers, body });
    response.writeHead(reply.status).end(await reply.text());
  });
  return { url, bodies };
}

export function recovery() {
  const shell = pretendShell();
  return RECOVERY.map((command) => {
    const { exitCode, output } = shell({ command });
    return { tool: "shell", arguments: { command }, exit_code: exitCode, output };
  });
}

export function document(task = TASK) {
  return { task, attempts: [{ calls: recovery() }], checks: [{ name: "tests", passed: true }] };
}

export async function recover(run) {
  const hints = [];
  for (const call of recovery()) hints.push(await run.report(call));
  return hints;
}

export async function lessons(seasoned, options) {
  const all = [];
  for await (const lesson of seasoned.lessons(options)) all.push(lesson);
  return all;
}

export async function statuses(seasoned) {
  await seasoned.flush();
  return (await lessons(seasoned)).map((lesson) => lesson.status);
}

export const remedies = (lesson) =>
  lesson.fixes.flatMap((fix) => fix.remedy ?? []).map((it) => it.text);
