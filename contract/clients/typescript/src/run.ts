// A run in progress: it is shown a block, reports its calls, and is verified and stored.

import type { Check, Environment, Learned, Query, Recall } from "./contract.js";
import type { RunDocument, Tool, ToolCall, Turn } from "./contract.js";
import { isRetryable } from "./errors.js";
import { clip, fitToRequest, toJson } from "./values.js";
import { judge, type NamedVerifier, type ObservedCall, pending, verified } from "./verdict.js";

/** How much of a long chat is sent. */
const MAX_EARLIER_TURNS = 8;

/** A failure that the agent was spared. */
export interface Degradation {
  stage: "recall" | "capture" | "verify" | "store";
  error: Error;
}

export interface RunOptions {
  /** Names the run within its project, for a later sign-off. The default is a random UUID. */
  runId?: string;
  /** A short label for the task that is safe to show to other users, such as `stuck refund`. */
  intent?: string;
  /** The agent's tools. From their schemas the server knows which argument values it may keep. */
  tools?: Tool[];
  /** The chat's turns before this one, oldest first. */
  earlier?: Turn[];
  environment?: Environment;
}

export interface Finished {
  runId: string;
  verified: boolean;
  checks: Check[];
  /** Null if the server has not stored the run. */
  learned: Learned | null;
}

/** What a run needs of its client. */
export interface Memory {
  recall(query: Query): Promise<Recall>;
  store(run: RunDocument): Promise<Learned | null>;
  degrade(stage: Degradation["stage"], thrown: unknown): void;
}

/** No method rejects: trouble goes to `onDegradation`. */
export class Run {
  readonly id: string;
  /** The lessons for the task. Give it to the model as a user message, never as a system one. */
  block: string | null = null;
  /** Set it to give the verifier the agent's final answer. */
  answer: string | undefined;

  readonly #memory: Memory;
  readonly #task: string;
  readonly #verifiers: NamedVerifier[];
  readonly #options: RunOptions;
  readonly #startedAt = new Date().toISOString();
  readonly #attempts: ToolCall[][] = [[]];
  readonly #observed: ObservedCall[] = [];
  /** The requests that fill in the endings of `#observed`. */
  readonly #classifying: Promise<unknown>[] = [];
  readonly #delivery = new Set<string>();
  /** The ids of the playbook entries that hints have given. */
  readonly #hinted = new Set<string>();
  /** Once the server has failed this run, the agent does not wait for it again. */
  #serverDown = false;
  #missedACall = false;
  #finished: Promise<Finished> | undefined;

  private constructor(
    memory: Memory,
    task: string,
    verifiers: NamedVerifier[],
    options: RunOptions,
  ) {
    this.id = options.runId ?? crypto.randomUUID();
    this.#memory = memory;
    this.#task = task;
    this.#verifiers = verifiers;
    const earlier = this.#copy(options.earlier?.slice(-MAX_EARLIER_TURNS));
    this.#options = { ...options, earlier, tools: this.#copy(options.tools) };
  }

  static async begin(
    memory: Memory,
    task: string,
    verifiers: NamedVerifier[],
    options: RunOptions,
  ) {
    const run = new Run(memory, task, verifiers, options);
    const earlier = run.#options.earlier?.map(({ message }) => ({ message }));
    const recall = await run.#recall(
      fitToRequest((limit) => ({ task, earlier: earlier?.map((turn) => clip(turn, limit)) })),
    );
    run.block = recall ? run.#deliver(recall) : null;
    return run;
  }

  /** Reports a call that has ended. If it failed in a known way, gives a hint for the model. */
  async report(call: ToolCall): Promise<string | null> {
    if (this.#finished) return null;
    const copy = this.#copy(call);
    const observed: ObservedCall = { ...(copy ?? call), ending: null };
    this.#observed.push(observed);
    if (!copy) {
      this.#missedACall = true;
      return null;
    }
    this.#attempts.at(-1)?.push(copy);
    const hint = this.#classify(copy, observed);
    this.#classifying.push(hint);
    return hint;
  }

  /** Tells the verifier of a call that the model asked for, and that has no result yet. */
  reportPending(call: ToolCall): void {
    this.#observed.push({ ...call, ending: { failed: false, pending: true, edited: false } });
  }

  /** Runs the verifier without ending the run. If it does not pass, a new attempt begins. */
  async check(): Promise<boolean> {
    const passed = verified(await this.#judge());
    if (!passed) this.#attempts.push([]);
    return passed;
  }

  /** Verifies the run and stores it. */
  finish(): Promise<Finished> {
    // With a call missing, any lesson could be wrong.
    if (this.#missedACall) return this.abandon();
    return (this.#finished ??= this.#judge().then((checks) => this.#store(checks)));
  }

  /** Stores the run as unverified, for an agent that failed or was cancelled. */
  abandon(): Promise<Finished> {
    return (this.#finished ??= this.#store(pending(this.#verifiers)));
  }

  /** The caller may change or reuse its own value. Undefined if it is not JSON. */
  #copy<T>(value: T): T | undefined {
    try {
      return toJson(value) as T;
    } catch (thrown) {
      this.#memory.degrade("capture", thrown);
      return undefined;
    }
  }

  async #judge(): Promise<Check[]> {
    await Promise.all(this.#classifying.splice(0));
    const run = {
      runId: this.id,
      task: this.#task,
      answer: this.answer,
      calls: [...this.#observed],
    };
    return judge(this.#verifiers, run, (thrown) => {
      this.#memory.degrade("verify", thrown);
    });
  }

  /** Asks the server how `call` ended, and gives its hint unless the run has had that advice. */
  async #classify(call: ToolCall, observed: ObservedCall): Promise<string | null> {
    const query = fitToRequest((limit) => ({ call: clip(call, limit), briefing: false }));
    const recall = await this.#recall(query);
    if (!recall) return null;
    observed.ending = recall.call ?? null;
    if (recall.block) {
      // A hint that comes from a lesson has no entries, and is known by its text.
      const ids = recall.briefing.length > 0 ? recall.briefing.map((it) => it.id) : [recall.block];
      if (ids.every((id) => this.#hinted.has(id))) return null;
      for (const id of ids) this.#hinted.add(id);
    }
    return this.#deliver(recall);
  }

  async #recall(query: Query): Promise<Recall | undefined> {
    if (this.#serverDown) return undefined;
    try {
      const { environment } = this.#options;
      return await this.#memory.recall({ ...query, environment, run_id: this.id });
    } catch (thrown) {
      this.#serverDown ||= isRetryable(thrown);
      this.#memory.degrade("recall", thrown);
      return undefined;
    }
  }

  /** Keeps the token for the run's document, and gives the block. */
  #deliver({ block, delivery }: Recall): string | null {
    if (delivery) this.#delivery.add(delivery);
    return block ?? null;
  }

  async #store(checks: Check[]): Promise<Finished> {
    const { intent, tools, earlier, environment } = this.#options;
    const document = fitToRequest((limit): RunDocument => {
      const clipAll = (calls: ToolCall[] = []) => calls.map((call) => clip(call, limit));
      return {
        run_id: this.id,
        task: this.#task,
        intent,
        tools,
        earlier: earlier?.map((it) => ({
          message: clip(it.message, limit),
          calls: clipAll(it.calls),
        })),
        started_at: this.#startedAt,
        environment,
        delivery: [...this.#delivery],
        attempts: this.#attempts.map((calls) => ({ calls: clipAll(calls) })),
        checks,
      };
    });
    const storing = this.#memory.store(document);
    const learned = this.#serverDown ? null : await storing;
    return { runId: this.id, verified: verified(checks), checks, learned };
  }
}
