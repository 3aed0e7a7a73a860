// The wrapper on AI SDK 7. ai6.test.js runs the same tests on SDK 6.

import assert from "node:assert/strict";
import { after, describe, test } from "node:test";

import * as ai from "ai";
import { verify } from "seasoned";
import { withExperience } from "seasoned/ai";
import { z } from "zod";

import { MISSING, RECOVERY, REMEDY, scriptedModel, shellTool } from "../examples/scripted.js";
import { client, document, fakeServer, lessons, passes, remedies, server } from "./setup.js";
import { FENCE, recordingProxy, SIMILAR, statuses, TASK, UNRELATED } from "./setup.js";

const { Output, stepCountIs } = ai;
const isSdk7 = !import.meta.resolve("ai").includes("/ai6/");
const { url } = await server({ after });

function settings(prompt, script, more) {
  const tools = { shell: shellTool() };
  return { model: scriptedModel(script), prompt, tools, stopWhen: stepCountIs(20), ...more };
}

function shapes(given) {
  const role = (it) => (it.content[0].text?.startsWith(FENCE) ? `${it.role} memory` : it.role);
  return requests(given).map((prompt) => prompt.map(role));
}

function requests({ model }) {
  return [...model.doGenerateCalls, ...model.doStreamCalls].map((call) => call.prompt);
}

function assertOnlyAppends(given) {
  const [first, ...rest] = requests(given);
  assert.ok(rest.length > 0);
  rest.reduce((previous, next) => {
    assert.deepEqual(next.slice(0, previous.length), previous);
    return next;
  }, first);
}

const MARIA =
  "This is Maria Gonzalez, 14 Elm Street. Refund order A-88231, the pregnancy test came damaged.";
const LOCKED = "ledger row is locked by another transaction";
const refundCall = (order, strategy) => ({ tool: "refund", input: { order, strategy } });

/** A refund that works only if it waits for the lock. */
function backend() {
  const [refunded, failures] = [[], []];
  const refund = ai.tool({
    inputSchema: z.object({
      order: z.string(),
      strategy: z.enum(["retry-immediately", "wait-for-lock"]),
    }),
    execute({ order, strategy }) {
      if (strategy === "wait-for-lock") return { ok: refunded.push(order) > 0 };
      failures.push(order);
      const text = `refund of ${order} for Maria Gonzalez is blocked: ${LOCKED}`;
      return { isError: true, content: [{ type: "text", text }] };
    },
  });
  return { tools: { refund }, refunded, failures };
}

/** Uses the strategy that its prompt names, and otherwise finds it by trial. */
const refunding = (order) => (prompt) =>
  ["retry-immediately", "wait-for-lock"]
    .slice(JSON.stringify(prompt[0]).includes("strategy=wait-for-lock") ? 1 : 0)
    .map((strategy) => refundCall(order, strategy));

const ways = {
  generateText: (wrapped, given) => wrapped.generateText(given),
  async streamText(wrapped, given) {
    const result = wrapped.streamText({ onError() {}, ...given });
    let failure;
    for await (const part of result.fullStream) {
      if (["error", "abort"].includes(part.type)) failure = part.error ?? new Error("aborted");
    }
    if (failure) throw failure;
    return { text: await result.text, steps: await result.steps };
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
      const { steps } = await call(wrapped, next);

      assertOnlyAppends(next);
      const begun = ["system", "user memory", "user"];
      assert.deepEqual(shapes(next).slice(0, 2), [begun, [...begun, "assistant", "tool"]]);
      assert.ok(!JSON.stringify(steps.map((it) => it.response.messages)).includes(FENCE));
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
      assertOnlyAppends(given);
    });

    test("a hint keeps its place when the caller's prepareStep copies the messages", async () => {
      const seasoned = client(url);
      await seasoned.learn(document());
      const prepareStep = ({ messages }) => ({ messages: structuredClone(messages) });
      const given = settings(UNRELATED, [["pytest", "pytest"], REMEDY, "pytest"], { prepareStep });
      await call(withExperience(seasoned, passes), given);
      assert.deepEqual(shapes(given)[1].slice(2), ["assistant", "tool", "user memory"]);
      assertOnlyAppends(given);
    });

    test("a refund stuck on a lock teaches its strategy, and nothing of its customer", async () => {
      const { tools, refunded, failures } = backend();
      const [seasoned, ended] = [client(url), []];
      const options = { intent: "stuck refund", onFinish: (it) => ended.push(it) };
      const wrapped = withExperience(seasoned, () => refunded.length > ended.length, options);
      await call(wrapped, settings(MARIA, refunding("A-88231"), { tools }));
      const next = settings("Refund order B-17, it came damaged.", refunding("B-17"), { tools });
      await call(wrapped, next);

      assert.deepEqual([refunded, failures], [["A-88231", "B-17"], ["A-88231"]]);
      assert.doesNotMatch(JSON.stringify(requests(next)), /Maria|Gonzalez|Elm|88231|pregnan/i);
      assert.equal((await seasoned.lesson(ended[0].learned.id)).intent, "stuck refund");
      assert.deepEqual(seasoned.degradations, []);

      const stubborn = settings("Where is my money?", [refundCall("C-5", "retry-immediately")], {
        tools,
      });
      await call(withExperience(seasoned, verify.tool("refund"), options), stubborn);
      const hint = requests(stubborn)[1].at(-1);
      assert.match(hint.content[0].text, /strategy=wait-for-lock/);
      assert.doesNotMatch(hint.content[0].text, /Maria|Gonzalez|Elm|88231|pregnan/i);
      assert.equal(ended[2].checks[0].passed, false);
      assertOnlyAppends(stubborn);
    });

    test("a chat's earlier turns and the tools' definitions are posted", async (t) => {
      const proxy = await recordingProxy(t, url);
      const { tools } = backend();
      const wrapped = withExperience(client(proxy.url), verify.tool("refund"));
      const first = settings(MARIA, [refundCall("A-88231", "retry-immediately")], { tools });
      const { steps } = await call(wrapped, first);
      const replies = (isSdk7 ? steps : steps.slice(-1)).flatMap((it) => it.response.messages);
      const chat = [
        { role: "user", content: MARIA },
        ...replies,
        { role: "user", content: "yes please" },
      ];
      proxy.bodies.length = 0;
      await call(wrapped, settings(chat, [refundCall("A-88231", "wait-for-lock")], { tools }));

      const [recall, , run] = proxy.bodies;
      const strategies = ({ calls }) => calls.map((it) => it.arguments.strategy);
      assert.deepEqual([recall.task, recall.earlier], ["yes please", [{ message: MARIA }]]);
      assert.deepEqual(run.earlier.map(strategies), [["retry-immediately"]]);
      assert.deepEqual(run.attempts.map(strategies), [["wait-for-lock"]]);
      assert.deepEqual(run.tools[0].parameters.properties.strategy.enum, [
        "retry-immediately",
        "wait-for-lock",
      ]);
      assert.equal(typeof run.attempts[0].calls[0].duration_ms, "number");
    });

    test("a call that the caller has yet to answer does not pass the tool verifier", async () => {
      const seasoned = client(url);
      const tools = { shell: shellTool() };
      // Only the first call of the tool is executed.
      const onStepFinish = () => delete tools.shell.execute;
      const given = settings(TASK, ["make", "make"], { tools, onStepFinish });
      await call(withExperience(seasoned, verify.tool("shell")), given);
      assert.match(seasoned.degradations[0].error.message, /has not ended/);
      assert.deepEqual(await statuses(seasoned), ["quarantined"]);
    });

    if (isSdk7) {
      test("callbacks under the names of SDK 7 run, and the run is still recorded", async () => {
        const [seasoned, seen] = [client(url), []];
        const given = settings(TASK, RECOVERY, {
          onToolExecutionEnd: () => seen.push("tool"),
          onStepEnd: () => seen.push("step"),
          onEnd: () => seen.push("end"),
          toolApproval: { shell: "approved" },
          stopWhen: stepCountIs(3),
        });
        await call(withExperience(seasoned, verify.tool("shell")), given);
        assert.equal(seen.join(" "), "tool step tool step tool step end");
        assert.deepEqual(await statuses(seasoned), ["validated"]);
        assert.deepEqual(remedies((await lessons(seasoned))[0]), [REMEDY]);
      });

      test("a steering message does not move the block", async () => {
        const [seasoned, steering] = [client(url), ai.experimental_createSteering()];
        await seasoned.learn(document());
        const shell = shellTool(() => void steering.steer("Be quick."));
        const given = settings(SIMILAR, ["ls"], {
          tools: { shell },
          experimental_steering: steering,
        });
        await call(withExperience(seasoned, passes), given);
        assert.deepEqual(shapes(given)[1], ["user memory", "user", "assistant", "tool", "user"]);
      });
    }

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
      const seasoned = client(await fakeServer(t, (_, response) => response.writeHead(503).end()));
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
