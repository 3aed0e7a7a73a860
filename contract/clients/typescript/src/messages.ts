// Reads tasks and tool calls from the AI SDK's messages, which hold only what the model is shown.

import type { ModelMessage, ToolResultPart } from "ai";

import type { ToolCall, Turn } from "./contract.js";

/** The words of a user's message. Empty for any other message, or for an image alone. */
export function userText(message: ModelMessage | undefined): string {
  if (message?.role !== "user") return "";
  return (typeof message.content === "string" ? message.content : textOf(message.content)).trim();
}

/** What the user said in each turn of a chat, and the calls that followed. */
export function turnsIn(history: ModelMessage[]): Turn[] {
  const starts = history.flatMap((message, at) => (userText(message) ? [at] : []));
  return starts.map((start, turn) => ({
    message: userText(history[start]),
    calls: callsIn(history.slice(start, starts[turn + 1])),
  }));
}

/** The calls that have a result. One that was denied never ran, and is left out. */
export function callsIn(messages: ModelMessage[]): ToolCall[] {
  const inputs = new Map<string, unknown>();
  const calls: ToolCall[] = [];
  for (const { content } of messages) {
    for (const part of typeof content === "string" ? [] : content) {
      if (part.type === "tool-call") inputs.set(part.toolCallId, part.input);
      if (part.type === "tool-result" && part.output.type !== "execution-denied") {
        const { toolCallId: id, toolName: tool, output } = part;
        calls.push({ id, tool, arguments: inputs.get(id), ...resultOf(output) });
      }
    }
  }
  return calls;
}

/** A blank error would read as a success. */
export function errorText(text: string): string {
  return text.trim() || "the tool failed";
}

function resultOf(output: ToolResultPart["output"]): Pick<ToolCall, "output" | "error"> {
  switch (output.type) {
    case "error-text":
      return { error: errorText(output.value) };
    case "error-json":
      return { error: JSON.stringify(output.value) };
    case "content":
      return { output: textOf(output.value) };
    default:
      return { output: "value" in output ? output.value : undefined };
  }
}

function textOf(parts: { type: string; text?: string }[]): string {
  return parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}
