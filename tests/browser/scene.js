// A throwaway store, the real program serving it, and pages of a real browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

/** A bound against hanging, which no test expects to reach. */
const PATIENCE_MS = 90_000;

export const BILLING = "Run the billing service's tests";

const browser = await chromium.launch({
  executablePath: process.env.SEASONED_CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--no-proxy-server"],
});
after(() => browser.close());

export const PHONE = { viewport: { width: 375, height: 667 } };
export const NO_SCRIPT = { javaScriptEnabled: false };

export const noModule = (module) => `ModuleNotFoundError: No module named '${module}'`;

/** A run of shell `commands`: each a string, or a pair of one that fails and its output. */
export function runOf(task, commands, passed = true) {
  const call = (it) => {
    const [command, output] = [it].flat();
    return { tool: "bash", arguments: { command }, exit_code: Array.isArray(it) ? 1 : 0, output };
  };
  const checks = passed === null ? [] : [{ name: "tests", passed }];
  return { task, environment: { os: "linux" }, attempts: [{ calls: commands.map(call) }], checks };
}

/** A run in which `pytest` misses `module`. With `passed` null, no check judged it. */
export function run(task, module = "yaml", passed = true) {
  return runOf(task, [["pytest", noModule(module)], `pip install '${module}'`, "pytest"], passed);
}

/** Two runs that no check judged, which together propose installing `module`. */
export const proposing = (module) =>
  ["Fix", "Test"].map((it) => run(`${it} ${module}`, module, null));

/** Claude Code's transcript of a request for each of `modules`, which `pytest` missed. */
export function transcript(modules) {
  const line = (type, content) => JSON.stringify({ type, sessionId: "s", message: { content } });
  const turn = (module) => [
    line("user", `Run the tests that need ${module}`),
    ...[
      ["pytest", `Exit code 1\n${noModule(module)}`],
      [`pip install ${module}`],
      ["pytest"],
    ].flatMap(([command, content = ""], at) => {
      const id = `${module}-${at}`;
      return [
        line("assistant", [{ type: "tool_use", id, name: "Bash", input: { command } }]),
        line("user", [{ type: "tool_result", tool_use_id: id, content, is_error: !!content }]),
      ];
    }),
  ];
  return `${modules.flatMap(turn).join("\n")}\n`;
}

/** What a test makes is removed after it, and its pages must have had no script or policy error. */
export function scene(test) {
  const folder = mkdtempSync(join(tmpdir(), "seasoned-browser-"));
  const env = { PATH: process.env.PATH, HOME: folder, TMPDIR: folder, USER: "tester" };
  env.SEASONED_DB = join(folder, "lessons.db");
  const [servers, contexts, errors, cleanups] = [[], [], [], []];
  test.after(async () => {
    await Promise.all(contexts.map((context) => context.close()));
    await Promise.all(servers.map((server) => server.stop()));
    cleanups.forEach((cleanup) => cleanup());
    rmSync(folder, { recursive: true });
    assert.deepEqual(errors, []);
  });

  const seasoned = (args, input) =>
    execFileSync(process.env.SEASONED_BIN, args, { env, input, encoding: "utf8", stdio: "pipe" });
  const json = (args, input) =>
    seasoned(["--json", ...args], input)
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const lines = (documents) => documents.map((it) => JSON.stringify(it)).join("\n");

  async function start(args) {
    const child = spawn(process.env.SEASONED_BIN, [...args, "--json", "--listen", "127.0.0.1:0"], {
      env,
    });
    const exited = once(child, "exit");
    const stop = async () => (child.kill("SIGTERM"), (await exited)[0]);
    servers.push({ stop });
    let said = "";
    child.stderr.on("data", (text) => (said += text));
    for await (const line of createInterface(child.stdout)) return { ...JSON.parse(line), stop };
    throw new Error(`the server did not start: ${said}`);
  }

  async function open(url, options) {
    const context = await browser.newContext(options);
    contexts.push(context);
    context.setDefaultTimeout(PATIENCE_MS);
    return openIn(context, url);
  }

  async function openIn(context, url) {
    const page = await context.newPage();
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("dialog", (dialog) => (errors.push("a stored script ran"), dialog.dismiss()));
    page.on("console", (it) => /Content.Security.Policy/.test(it.text()) && errors.push(it.text()));
    await page.goto(url);
    return page;
  }

  return {
    folder,
    env,
    errors,
    cleanups,
    seasoned,
    json,
    start,
    open,
    /** Another window of the same browser. */
    beside: (page, url = page.url()) => openIn(page.context(), url),
    /** The context that Claude Code's hook adds for an event in the folder `cwd`. */
    hook(hook_event_name, fields, { cwd = folder, flags = [] } = {}) {
      const event = JSON.stringify({ session_id: "s", cwd, hook_event_name, ...fields });
      const answer = seasoned(["hook", "claude-code", "--deadline=60s", ...flags], event);
      return answer && JSON.parse(answer).hookSpecificOutput?.additionalContext;
    },
    serve: (...flags) => start(["serve", "--facts", ...flags]),
    learn: (runs, ...flags) => json(["learn", "-", ...flags], lines(runs)).map((it) => it.id),
    draft: (runs) => json(["learn", "-", "--draft"], lines(runs)).map((it) => it.id),
    ingest: (reports) => json(["facts", "ingest", "-"], lines(reports)),
    key: (rights, ...flags) => json(["keys", "create", "--rights", rights, ...flags])[0],
    async signIn(url, key, options) {
      const page = await open(url, options);
      await page.getByLabel("API key").fill(key.key);
      await press(page, "Sign in");
      return page;
    },
  };
}

/** Clicks the button or link called `name`, and waits for the page that it leads to. */
export async function press(page, name, within = page) {
  const control = within.getByRole("button", { name }).or(within.getByRole("link", { name }));
  await Promise.all([page.waitForEvent("load"), control.first().click()]);
}

export async function shows(page, pattern, selector = "main") {
  assert.match(await page.locator(selector).innerText(), pattern);
}

/** Fills "Try it" with `fields`, by their labels, and waits for the answer. */
export async function tryIt(page, fields, button = "Recall") {
  for (const [label, text] of Object.entries(fields)) await page.getByLabel(label).fill(text);
  const before = await page.locator("main").elementHandle();
  await page.getByRole("button", { name: button }).first().click();
  await page.waitForFunction((main) => !main.isConnected, before);
}

/** Keeps `page` as it is, as when its stream has dropped. */
export async function freeze(page) {
  const isStream = (request) => request.resourceType() === "eventsource";
  await page.route("**", (route) => (isStream(route.request()) ? route.abort() : route.continue()));
  await page.reload();
  return page;
}

/** Whether `selector` is wholly within the window's height. */
export async function isInView(page, selector) {
  const { y, height } = await page.locator(selector).first().boundingBox();
  return y >= 0 && y + height <= page.viewportSize().height;
}

export const titles = (page) => page.locator("main a.title").allInnerTexts();
export const untilLive = (page) => page.locator("html.is-live").waitFor();
