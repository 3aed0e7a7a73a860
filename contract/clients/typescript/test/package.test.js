// The packed tarball, outside the checkout: the README's snippets, the demo and the relay.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { REMEDY } from "../examples/scripted.js";
import { client, FENCE, scratch, server, SIMILAR, statuses, TASK, UNRELATED } from "./setup.js";

const source = join(import.meta.dirname, "..");
const installed = (name) => join(source, "node_modules", name);

async function runIn(cwd, program, words, env = {}) {
  const options = { cwd, env: { ...process.env, SEASONED_API_KEY: "", ...env } };
  const done = promisify(execFile)(program, words, options);
  return (await done.catch((it) => assert.fail(`${it.message}${it.stdout}`))).stdout;
}

const packed = await runIn(scratch, "npm", ["pack", "--json", "--ignore-scripts", source]);
const tarball = join(scratch, JSON.parse(packed)[0].filename);

/** Installs the tarball in a new project, which may depend on a copy of the SDK. */
async function newProject(name, sdk) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  const dependencies = sdk && { ai: `file:${installed(sdk)}` };
  const manifest = { type: "module", scripts: { test: "true" }, dependencies };
  writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
  const flags = ["--offline", "--no-audit", "--ignore-scripts", "--strict-peer-deps"];
  await runIn(folder, "npm", ["install", ...flags, tarball]);
  symlinkSync(installed("@types"), join(folder, "node_modules/@types"));
  cpSync(join(source, "examples"), folder, { recursive: true });
  return { folder, run: (...command) => runIn(folder, ...command) };
}

const projects = { 6: await newProject("six", "ai6"), 7: await newProject("seven", "ai") };
const { run } = projects[7];

test("the client installs and loads without the AI SDK", async () => {
  const { folder, run } = await newProject("alone");
  assert.match(await run("node", ["-p", "import('seasoned').then(console.log)"]), /class Seasoned/);
  assert.equal(existsSync(join(folder, "node_modules/ai")), false);
});

for (const [major, project] of Object.entries(projects)) {
  test(`beside SDK ${major}, each snippet of the README has sound types and makes a lesson`, (t) => {
    const sdk = JSON.parse(readFileSync(join(project.folder, "node_modules/ai/package.json")));
    assert.equal(sdk.version.split(".")[0], major);
    return runSnippets(t, project);
  });
}

async function runSnippets(t, { folder: project, run }) {
  const given = `
    declare const model: import("ai").LanguageModel, shell: import("ai").Tool, refund: import("ai").Tool;
    declare const nextCommand: (messages: string[]) => string | undefined;
    declare const execute: (input: { command: string }) => { exitCode: number; output: string };`;
  const defined = `
    import { pretendShell, RECOVERY, scriptedModel, shellTool } from "./scripted.js";
    const script = (prompt) =>
      JSON.stringify(prompt[0]).includes("refund") ? [{ tool: "refund", input: {} }] : RECOVERY;
    const [model, shell, commands] = [scriptedModel(script), shellTool(), [...RECOVERY]];
    const refund = shellTool(() => ({ ok: true }));
    const [nextCommand, execute] = [() => commands.shift(), pretendShell()];
    // The snippets keep the default deadlines, which a busy machine can miss.
    AbortSignal.timeout = () => new AbortController().signal;
    Object.assign(globalThis, { model, shell, refund, nextCommand, execute });`;
  writeFileSync(join(project, "given.d.ts"), given);
  writeFileSync(join(project, "defined.js"), defined);
  const snippets = [
    ...readFileSync(join(source, "README.md"), "utf8").matchAll(/```ts\n(.*?)```/gs),
  ];
  assert.ok(snippets.length > 0);
  snippets.forEach(([, code], at) => writeFileSync(join(project, `snippet-${at}.ts`), code));
  const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
  const files = ["given.d.ts", ...snippets.map((_, at) => `snippet-${at}.ts`)];
  await run(join(source, "node_modules/.bin/tsc"), [...flags, ...files]);

  for (const [at, [, code]] of snippets.entries()) {
    const { url } = await server(t);
    await run("node", ["--import", "./defined.js", `snippet-${at}.js`], { SEASONED_URL: url });
    const seasoned = client(url, { project: /project: "(\w+)"/.exec(code)?.[1] });
    assert.deepEqual(await statuses(seasoned), ["validated"], code);
  }
}

test("the demo fails once, and then remembers", async () => {
  const runs = (await run("node", ["demo.js"])).split("Run 2");
  const seen = runs.map((it) => [it.match(/^\$ sh build/gm).length, it.includes(FENCE)]);
  assert.deepEqual(seen.flat(), [2, false, 1, true]);
});

test("the relay hands a lesson on", async (t) => {
  const { url } = await server(t);
  assert.equal((await run("node", ["relay.js", url, SIMILAR, TASK])).trim(), "");
  assert.ok((await run("node", ["relay.js", url, SIMILAR, UNRELATED])).includes(REMEDY));
});
