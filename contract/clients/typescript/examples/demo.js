// The loop, twice, with a scripted model and a real server, shell and check.

import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { stepCountIs } from "ai";
import { Seasoned, verify } from "seasoned";
import { withExperience } from "seasoned/ai";

import { scriptedModel, shellTool } from "./scripted.js";
import { serve } from "./server.js";

const BUILD = "sh build.sh";
const GUESS = "cp site.example.conf site.conf";

function follow(prompt) {
  const [{ text }] = prompt[0].content;
  const remedy = /^Fix: .* → `([^`]+)`/m.exec(text)?.[1];
  if (prompt.at(-1).role === "user") console.log(remedy ? text : "(nothing is remembered)");
  return remedy ? [remedy, BUILD] : [BUILD, GUESS, BUILD];
}

async function work(seasoned, prompt, cwd) {
  mkdirSync(cwd);
  writeFileSync(join(cwd, "build.sh"), "cat site.conf > index.html\n");
  writeFileSync(join(cwd, "site.example.conf"), "title = Docs\n");
  const shell = shellTool(({ command }) => {
    const { status, stderr } = spawnSync(command, { shell: true, cwd, encoding: "utf8" });
    process.stdout.write(`$ ${command}\n${stderr}`);
    return { exitCode: status, stderr };
  });

  const built = verify.command("test -s index.html", { name: "site built", cwd });
  const onFinish = ({ learned }) => console.log(`The run is stored as ${learned?.status}.`);
  const { generateText } = withExperience(seasoned, built, { onFinish });
  const model = scriptedModel(follow);
  await generateText({ model, prompt, tools: { shell }, stopWhen: stepCountIs(10) });
}

console.log("The model is a script. The server, the commands and the check are real.");
const scratch = mkdtempSync(join(tmpdir(), "seasoned-demo-"));
let server;
try {
  server = await serve(join(scratch, "lessons.db"));
  const seasoned = new Seasoned({ url: server.url, key: "", recallTimeoutMs: 10_000 });
  for (const [at, task] of ["Build the docs site", "Build the site of the docs"].entries()) {
    console.log(`\nRun ${at + 1}, in a fresh folder: ${task}`);
    await work(seasoned, task, join(scratch, String(at)));
  }
} finally {
  await server?.stop();
  rmSync(scratch, { recursive: true });
}
