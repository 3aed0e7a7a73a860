// A model that follows a script, and a shell whose tests fail until a package is installed.

import { jsonSchema, simulateReadableStream, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";

export const MISSING = "ModuleNotFoundError: No module named 'yaml'";
export const REMEDY = "pip install pyyaml";
export const RECOVERY = ["pytest", REMEDY, "pytest"];

const usage = { inputTokens: {}, outputTokens: {} };

/**
 * Makes the calls in `script`, one entry a step, and then answers. An entry is a shell command, a
 * `{ tool, input }`, or a list of those. `script` may be a function of the prompt.
 */
export function scriptedModel(script) {
  let steps = 0;
  function reply({ prompt }) {
    const step = steps++;
    const entry = (typeof script === "function" ? script(prompt) : script)[step];
    if (entry instanceof Error) throw entry;
    const calls = [entry ?? []].flat().map((call, at) => ({
      type: "tool-call",
      toolCallId: `call-${step}-${at}`,
      toolName: call.tool ?? "shell",
      input: JSON.stringify(call.input ?? { command: call }),
    }));
    const content = entry ? calls : [{ type: "text", text: "Done." }];
    return { content, finishReason: { unified: entry ? "tool-calls" : "stop" }, usage };
  }
  const streamed = (part) =>
    part.type === "text"
      ? ["start", "delta", "end"].map((at) => ({ type: `text-${at}`, id: "0", delta: part.text }))
      : [part];
  return new MockLanguageModelV3({
    doGenerate: async (options) => ({ ...reply(options), warnings: [] }),
    async doStream(options) {
      const { content, ...ending } = reply(options);
      const chunks = [...content.flatMap(streamed), { type: "finish", ...ending }];
      return { stream: simulateReadableStream({ chunks }) };
    },
  });
}

export function pretendShell() {
  let installed = false;
  return ({ command }) => {
    installed ||= command === REMEDY;
    return command === "pytest" && !installed
      ? { exitCode: 1, output: MISSING }
      : { exitCode: 0, output: "" };
  };
}

export function shellTool(execute = pretendShell()) {
  const inputSchema = jsonSchema({ type: "object", properties: { command: { type: "string" } } });
  return tool({ inputSchema, execute });
}
