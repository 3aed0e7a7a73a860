import assert from "node:assert/strict";
import { after, describe, test } from "node:test";

import { Output, stepCountIs } from "ai";
import { withExperience } from "seasoned/ai";

import { MISSING, RECOVERY, REMEDY, scriptedModel, shellTool } from "../examples/scripted.js";
import { client, document, impostor, lessons, passes, remedies, server } from "./scene.js";
import { FENCE, SIMILAR, statuses, TASK, UNRELATED } from "./scene.js";

const { url } = await server({ after });

function settings(prompt, script, more) {
  const tools = { shell: shellTool() };
  return { model: scriptedModel(script), prompt, tools, stopWhen: stepCountIs(20), ...more };
}

function shapes({ model }) {
  const role = (it) => (it.content[0].text?.startsWith(FENCE) ? `${it.role} memory` : it.role);
  return [...model.doGenerateCalls, ...model.doStreamCalls].map((call) => call.prompt.map(role));
}

const ways = {
  generateText: (wrapped, given) => wrapped.generateText(given),
  async streamText(wrapped, given) {
    const result = wrapped.streamText({ onError() {}, ...given });
    let failure;
    for await (const part of result.fullStream) {
      if (["error", "abort"].includes(part.type)) failure = part.error ?? new Error("aborted");
    }
    if (failure) throw failure;
    return { text: await result.text, response: await result.response };
  },
};

for (const [name, call] of Object.entries(ways)) {
  describe(name, () => {
    test("a verified run is shown to the next on every step, and then supported", async () => {
      const [seasoned, ended] = [client(url), []];
      const onFinish = (finished) => ended.push(finished);
      const wrapped = withExperience(seasoned, ({ answer }) => answer === "Done.", { onFinish });
      await call(wrapped, settings(TASK, RECOVERY));
      const next = settings(SIMILAR, [REMEDY, "pytest"], { system: "Be brief." });
      const { response } = await call(wrapped, next);

      const begun = ["system", "user memory", "user"];
      assert.deepEqual(shapes(next).slice(0, 2), [begun, [...begun, "assistant", "tool"]]);
      assert.ok(!JSON.stringify(response.messages).includes(FENCE));
      const lesson = await seasoned.lesson(ended[0].learned.id);
      assert.deepEqual([remedies(lesson), lesson.evidence.supports], [[REMEDY], 2]);
    });

    test("a hint follows the tool that threw, and keeps its place", async () => {
      const seasoned = client(url);
      await seasoned.learn(document());
      const shell = shellTool(() => Promise.reject(new Error(MISSING)));
      const given = settings(UNRELATED, ["pytest", "pytest"], { tools: { shell } });
      await call(withExperience(seasoned, passes), given);
      const turn = ["assistant", "tool"];
      const opening = ["user memory", "user"];
      assert.deepEqual(shapes(given)[2], [...opening, ...turn, "user memory", ...turn]);
    });

    test("the caller's own hooks run, and see no block", async () => {
      const [seasoned, seen] = [client(url), []];
      await seasoned.learn(document());
      const given = settings(SIMILAR, ["ls"], {
        prepareStep({ messages }) {
          seen.push(messages.length);
          return { system: "Be brief.", messages: structuredClone(messages) };
        },
        experimental_onToolCallFinish: () => seen.push("tool"),
        onStepFinish: () => seen.push("step"),
        onFinish: () => seen.push("end"),
      });
      await call(withExperience(seasoned, passes), given);
      assert.deepEqual(seen, [1, "tool", "step", 3, "step", "end"]);
      assert.deepEqual(shapes(given)[1], ["system", "user memory", "user", "assistant", "tool"]);
    });

    test("an error of the model quarantines the run", async () => {
      const seasoned = client(url);
      const given = settings(TASK, ["pytest", new RangeError()]);
      await assert.rejects(call(withExperience(seasoned, passes), given), RangeError);
      assert.deepEqual(await statuses(seasoned), ["quarantined"]);
    });

    test("an abort quarantines the run", async () => {
      const [seasoned, stop] = [client(url), new AbortController()];
      const shell = shellTool(() => stop.abort());
      const given = settings(TASK, RECOVERY, { tools: { shell }, abortSignal: stop.signal });
      await assert.rejects(call(withExperience(seasoned, passes), given), /abort/);
      assert.deepEqual(await statuses(seasoned), ["quarantined"]);
    });

    test("a run that stops for an approval is not verified", async () => {
      const seasoned = client(url);
      const tools = { shell: { ...shellTool(), needsApproval: true } };
      await call(withExperience(seasoned, passes), settings(TASK, RECOVERY, { tools }));
      assert.deepEqual(await statuses(seasoned), ["quarantined"]);
    });

    test("concurrent runs through one wrapper stay apart", async () => {
      const seasoned = client(url);
      const wrapped = withExperience(seasoned, passes);
      const runs = [..."abcdefgh"].map((it) => [`Build part ${it}`, [`make ${it}`, `make ${it}2`]]);
      await Promise.all(runs.map((run) => call(wrapped, settings(...run))));
      const learned = (await lessons(seasoned)).map((it) => [it.task, it.steps.map((s) => s.text)]);
      assert.deepEqual(learned.sort(), runs);
    });

    test("the agent answers while the server fails", async (t) => {
      const seasoned = client(await impostor(t, (_, response) => response.writeHead(503).end()));
      const { text } = await call(withExperience(seasoned, passes), settings(TASK, RECOVERY));
      assert.deepEqual([text, seasoned.degradations[0].error.status], ["Done.", 503]);
    });
  });
}

test("a stream whose connection breaks quarantines the run", async () => {
  const seasoned = client(url);
  const given = settings(TASK, []);
  const stream = new ReadableStream({ pull: (it) => it.error(new RangeError()) });
  given.model.doStream = async () => ({ stream });
  await assert.rejects(ways.streamText(withExperience(seasoned, passes), given), RangeError);
  assert.deepEqual(await statuses(seasoned), ["quarantined"]);
});

test("an answer that is not the structure asked for quarantines the run", async () => {
  const seasoned = client(url);
  const given = settings(TASK, RECOVERY, { output: Output.json() });
  await assert.rejects(withExperience(seasoned, passes).generateText(given), /No object/);
  assert.deepEqual(await statuses(seasoned), ["quarantined"]);
});
