// A run in progress: it is shown a block, reports its calls, and is verified and stored.

import type { Check, Environment, Learned, Query, Recall } from "./contract.js";
import type { RunDocument, ToolCall } from "./contract.js";
import { mayPass } from "./errors.js";
import { capture, complaint, fitted } from "./values.js";
import { judge, type NamedVerifier, pending, verified } from "./verdict.js";

const ADVICE = /^Fix: .*$/gm;

/** A failure that the agent was spared. */
export interface Degradation {
  stage: "recall" | "capture" | "verify" | "store";
  error: Error;
}

export interface RunOptions {
  /** Names the run within its project, for a later sign-off. The default is a random UUID. */
  runId?: string;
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
  readonly #environment: Environment | undefined;
  readonly #startedAt = new Date().toISOString();
  readonly #attempts: { calls: ToolCall[] }[] = [{ calls: [] }];
  readonly #delivery: string[] = [];
  readonly #advised = new Set<string>();
  /** Once the server has failed this run, the agent does not wait for it again. */
  #serverAway = false;
  #missedACall = false;
  #ending: Promise<Finished> | undefined;

  private constructor(memory: Memory, task: string, by: NamedVerifier[], options: RunOptions) {
    this.id = options.runId ?? crypto.randomUUID();
    this.#memory = memory;
    this.#task = task;
    this.#verifiers = by;
    this.#environment = options.environment;
  }

  static async begin(memory: Memory, task: string, by: NamedVerifier[], options: RunOptions) {
    const run = new Run(memory, task, by, options);
    run.block = await run.#recall({ task });
    return run;
  }

  /** Reports a call that has ended. If it failed in a known way, gives a hint for the model. */
  async report(call: ToolCall): Promise<string | null> {
    if (this.#ending) return null;
    let error;
    try {
      const captured = capture(call);
      error = complaint(captured);
      this.#attempts.at(-1)?.calls.push(captured);
    } catch (thrown) {
      this.#missedACall = true;
      this.#memory.degrade("capture", thrown);
    }
    return error ? this.#recall({ error }) : null;
  }

  /** Runs the verifier without ending the run. If it does not pass, a new attempt begins. */
  async check(): Promise<boolean> {
    const passed = verified(await this.#judge());
    if (!passed) this.#attempts.push({ calls: [] });
    return passed;
  }

  /** Verifies the run and stores it. */
  finish(): Promise<Finished> {
    // With a call missing, any lesson could be wrong.
    if (this.#missedACall) return this.abandon();
    return (this.#ending ??= this.#judge().then((checks) => this.#store(checks)));
  }

  /** Stores the run as unverified, for an agent that failed or was cancelled. */
  abandon(): Promise<Finished> {
    return (this.#ending ??= this.#store(pending(this.#verifiers)));
  }

  #judge(): Promise<Check[]> {
    const run = { runId: this.id, task: this.#task, answer: this.answer };
    return judge(this.#verifiers, run, (thrown) => {
      this.#memory.degrade("verify", thrown);
    });
  }

  async #recall(query: Query): Promise<string | null> {
    if (this.#serverAway) return null;
    try {
      const asked = { ...query, environment: this.#environment, run_id: this.id };
      const { block, delivery, lessons } = await this.#memory.recall(asked);
      // An agent that meets an error in spite of the briefing gets its fix once more.
      const advice = query.error || lessons.length > 0 ? (block?.match(ADVICE) ?? []) : [];
      if (advice.length > 0 && advice.every((line) => this.#advised.has(line))) return null;
      for (const line of advice) this.#advised.add(line);
      if (delivery && !this.#delivery.includes(delivery)) this.#delivery.push(delivery);
      return block ?? null;
    } catch (thrown) {
      this.#serverAway ||= mayPass(thrown);
      this.#memory.degrade("recall", thrown);
      return null;
    }
  }

  async #store(checks: Check[]): Promise<Finished> {
    const storing = this.#memory.store({
      run_id: this.id,
      task: this.#task,
      started_at: this.#startedAt,
      environment: this.#environment,
      delivery: this.#delivery,
      attempts: fitted(this.#attempts),
      checks,
    });
    const learned = this.#serverAway ? null : await storing;
    return { runId: this.id, verified: verified(checks), checks, learned };
  }
}
