// Translates the steps of one AI SDK call into a run.

import { asSchema, type ModelMessage, type ToolSet } from "ai";

import { notify, type Seasoned } from "./client.js";
import type { Tool, ToolCall } from "./contract.js";
import { Insertions } from "./insertions.js";
import { callsIn, errorText, turnsIn, userText } from "./messages.js";
import type { Finished, Run, RunOptions } from "./run.js";
import { isRecord } from "./values.js";
import type { Verifier } from "./verdict.js";

export interface ExperienceOptions extends Pick<RunOptions, "environment" | "intent"> {
  /** Adds to the SDK's own definitions, such as `{ name: "quote", read_only: true }`. */
  tools?: Tool[];
  /** Told how each completed run ended, and its id. */
  onFinish?: (finished: Finished) => unknown;
}

// The types below name only what is read here, so that they fit both versions of the SDK.

type Part = { type: string } & Partial<{
  toolCallId: string;
  toolName: string;
  input: unknown;
  output: unknown;
  isAutomatic: boolean;
  toolCall: { toolCallId: string };
}>;

interface Result {
  steps: { text: string; content: Part[] }[];
}

interface StepStart {
  messages: ModelMessage[];
}

interface StepEnd {
  content: Part[];
  response: { messages: ModelMessage[] };
}

interface ToolEnd {
  toolCall: { toolCallId: string };
  /** SDK 7's name. */
  toolExecutionMs?: number;
  /** SDK 6's name. */
  durationMs?: number;
}

/** Each callback's name in SDK 7, which takes precedence there, and then its name in SDK 6. */
const CALLBACKS = {
  prepareStep: ["prepareStep", "experimental_prepareStep"],
  stepEnd: ["onStepEnd", "onStepFinish"],
  toolEnd: ["onToolExecutionEnd", "experimental_onToolCallFinish"],
  end: ["onEnd", "onFinish"],
} as const;

export class Recording {
  readonly #begin: (task: string, options: RunOptions) => Promise<Run>;
  readonly #options: ExperienceOptions;
  readonly #insertions = new Insertions();
  readonly #times = new Map<string | undefined, { endedAt: number; durationMs: number }>();
  /** Set by the first step. It gives no run if that step has no task. */
  #run: Promise<Run | undefined> | undefined;
  #abandoned = false;

  constructor(seasoned: Seasoned, verifier: Verifier, options: ExperienceOptions) {
    this.#begin = (task, options) => seasoned.begin(task, verifier, options);
    this.#options = options;
  }

  /** The callbacks for every call. The caller's own still run, and never see a block. */
  hooks(settings: { tools?: ToolSet }): object {
    return {
      ...wrap<StepStart>(settings, "prepareStep", async (step, own) => {
        this.#run ??= this.#start(step.messages, settings.tools);
        const messages = this.#insertions.removeFrom(step.messages);
        const prepared = (await own({ ...step, messages })) as Partial<StepStart> | undefined;
        await this.#run;
        return { ...prepared, messages: this.#insertions.addTo(prepared?.messages ?? messages) };
      }),
      ...wrap<StepEnd>(settings, "stepEnd", async (step, own) => {
        await this.#report(step);
        await own(step);
      }),
      ...wrap<ToolEnd>(settings, "toolEnd", (event, own) => {
        const durationMs = Math.floor(event.toolExecutionMs ?? event.durationMs ?? 0);
        this.#times.set(event.toolCall.toolCallId, { endedAt: Date.now(), durationMs });
        return own(event);
      }),
    };
  }

  /** The callback that finishes a stream's run. */
  streamEnd(settings: object): object {
    return wrap<Result>(settings, "end", async (result, own) => {
      try {
        await own(result);
      } finally {
        await this.finish(result);
      }
    });
  }

  async finish({ steps }: Result): Promise<void> {
    const run = await this.#run;
    if (!run || this.#abandoned) return;
    const { text, content = [] } = steps.at(-1) ?? {};
    const approvals = content.filter((part) => part.type === "tool-approval-request");
    if (approvals.some((part) => !part.isAutomatic)) return this.abandon();

    // A tool with no `execute` ends the loop, and its call is left for the caller to answer.
    const settled = [...content.filter(isResult), ...approvals.map((part) => part.toolCall)];
    for (const { type, toolCallId, toolName = "", input } of content) {
      if (type === "tool-call" && !settled.some((it) => it?.toolCallId === toolCallId)) {
        run.reportPending({ id: toolCallId, tool: toolName, arguments: input });
      }
    }
    run.answer = text;
    const finished = await run.finish();
    await notify("onFinish", () => this.#options.onFinish?.(finished));
  }

  async abandon(): Promise<void> {
    this.#abandoned = true;
    await (await this.#run)?.abandon();
  }

  async #start(messages: ModelMessage[], toolSet: ToolSet = {}): Promise<Run | undefined> {
    const task = userText(messages.at(-1));
    if (!task) return undefined;
    const { environment, intent, tools: given = [] } = this.#options;
    const earlier = turnsIn(messages.slice(0, -1));
    const tools = [...given, ...(await Promise.all(Object.entries(toolSet).map(definitionOf)))];
    const run = await this.#begin(task, { environment, intent, tools, earlier });
    if (run.block) this.#insertions.addBlock(run.block);
    return run;
  }

  async #report({ content, response }: StepEnd): Promise<void> {
    // In SDK 6 the messages are those of every step so far, and ids may repeat: the last one wins.
    const shown = new Map(callsIn(response.messages).map((call) => [call.id, call]));
    const endedAt = (part: Part) => this.#times.get(part.toolCallId)?.endedAt ?? 0;
    const results = content.filter(isResult).sort((a, b) => endedAt(a) - endedAt(b));
    const calls = results.flatMap(({ toolCallId, input, output }) => {
      const call = shown.get(toolCallId);
      if (!call) return [];
      return { ...withErrorFlag(call, output), arguments: input, ...this.#timeOf(toolCallId) };
    });
    this.#times.clear();
    const run = await this.#run;
    if (!run) return;
    for (const hint of await Promise.all(calls.map((call) => run.report(call)))) {
      if (hint) this.#insertions.addHint(hint);
    }
  }

  #timeOf(id: string | undefined): Pick<ToolCall, "started_at" | "duration_ms"> {
    const time = this.#times.get(id);
    if (!time) return {};
    const started_at = new Date(time.endedAt - time.durationMs).toISOString();
    return { started_at, duration_ms: time.durationMs };
  }
}

/** Settings that put `callback` in place of the caller's own, under both of its names. */
function wrap<Event>(
  settings: object,
  name: keyof typeof CALLBACKS,
  callback: (event: Event, own: (event: Event) => unknown) => unknown,
): object {
  const given = settings as Record<string, ((event: Event) => unknown) | undefined>;
  const own = CALLBACKS[name].map((key) => given[key]).find(Boolean) ?? (() => undefined);
  return Object.fromEntries(
    CALLBACKS[name].map((key) => [key, (event: Event) => callback(event, own)]),
  );
}

function isResult(part: Part): boolean {
  return part.type === "tool-result" || part.type === "tool-error";
}

/** The SDK's MCP client shows the model a result's content, and drops its `isError`. */
function withErrorFlag(call: ToolCall, result: unknown): ToolCall {
  const { output, ...rest } = call;
  if (!isRecord(result) || result.isError !== true || typeof output !== "string") return call;
  return { ...rest, error: errorText(output) };
}

async function definitionOf([name, tool]: [string, ToolSet[string]]): Promise<Tool> {
  const { metadata } = tool as { metadata?: { annotations?: { readOnlyHint?: boolean } } };
  const read_only = metadata?.annotations?.readOnlyHint;
  try {
    return { name, read_only, parameters: await asSchema<unknown>(tool.inputSchema).jsonSchema };
  } catch {
    // The SDK reports a bad schema itself, if the tool is active.
    return { name, read_only };
  }
}
