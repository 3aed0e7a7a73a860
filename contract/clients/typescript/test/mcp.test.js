// Tools from the SDK's own MCP client, over a transport that answers in this process.

import assert from "node:assert/strict";
import { test } from "node:test";

import { createMCPClient } from "@ai-sdk/mcp";
import { stepCountIs } from "ai";
import { verify } from "seasoned";
import { withExperience } from "seasoned/ai";

import { scriptedModel } from "../examples/scripted.js";
import { client, recordingProxy, server } from "./setup.js";

const inputSchema = { type: "object", properties: { order: { type: "string" } } };
const results = {
  initialize: {
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "shop", version: "1" },
  },
  "tools/list": { tools: [{ name: "quote", inputSchema, annotations: { readOnlyHint: true } }] },
  "tools/call": { isError: true, content: [{ type: "text", text: "the ledger row is locked" }] },
};

test("an MCP tool's isError is a failure, and its readOnlyHint is passed on", async (t) => {
  const transport = {
    async start() {},
    async close() {},
    async send({ id, method }) {
      if (id === undefined) return;
      const result = results[method];
      const answer = result ? { result } : { error: { code: -32601, message: "no such method" } };
      queueMicrotask(() => transport.onmessage({ jsonrpc: "2.0", id, ...answer }));
    },
  };
  const tools = await (await createMCPClient({ transport })).tools();
  const { url, bodies } = await recordingProxy(t, (await server(t)).url);
  await withExperience(client(url), verify.tool("quote")).generateText({
    model: scriptedModel([{ tool: "quote", input: { order: "7" } }]),
    prompt: "Quote a refund",
    tools,
    stopWhen: stepCountIs(5),
  });
  const run = bodies.at(-1);
  assert.deepEqual([run.checks[0].passed, run.tools[0].read_only], [false, true]);
});
