// The client of a `seasoned serve`.

import type { Environment, Learned, Lesson, Query, Recall } from "./contract.js";
import type { RunDocument, Status } from "./contract.js";
import { asError, SeasonedError } from "./errors.js";
import { type CallOptions, Http } from "./http.js";
import { Outbox } from "./outbox.js";
import { type Degradation, type Memory, Run, type RunOptions } from "./run.js";
import { checksOf, type Verifier } from "./verdict.js";

/** The longest `deadline_ms` that the server accepts. */
const MAX_DEADLINE_MS = 60_000;

export interface Settings {
  /** The default is `SEASONED_URL`, or else `http://127.0.0.1:7878`. */
  url?: string;
  /** An API key, which fixes the tenant. The default is `SEASONED_API_KEY`. */
  key?: string;
  /** The project, unless the key fixes it. */
  project?: string;
  /** The user, unless the key fixes it. */
  user?: string;
  /** What holds for every live run and recall. `os` is this machine's by default. */
  environment?: Environment;
  /** How long a run waits for a block or a hint. The default is 500. */
  recallTimeoutMs?: number;
  /** How long any other request may take. The default is 5,000. */
  timeoutMs?: number;
  /** Called for each failure that an agent is spared. The default is a process warning. */
  onDegradation?: (degradation: Degradation) => unknown;
}

/** `begin` and `run` fail open. Every other method rejects with a `SeasonedError`. */
export class Seasoned {
  readonly #settings: Settings & { timeoutMs: number };
  readonly #http: Http;
  #outbox = new Outbox((thrown) => {
    this.#degrade("store", thrown);
  });

  constructor(settings: Settings = {}) {
    const { project, user, timeoutMs = 5000, recallTimeoutMs = 500 } = settings;
    for (const [name, ms] of Object.entries({ timeoutMs, recallTimeoutMs })) {
      if (!Number.isInteger(ms) || ms <= 0 || ms >= 2 ** 31) {
        throw new TypeError(`${name} is a whole number of milliseconds above 0`);
      }
    }
    const url = settings.url ?? (process.env.SEASONED_URL || "http://127.0.0.1:7878");
    const key = (settings.key ?? process.env.SEASONED_API_KEY)?.trim();
    this.#settings = { ...settings, url, key, timeoutMs, recallTimeoutMs };
    this.#http = new Http({ url, key, project, user, timeoutMs });
  }

  /** The same server and settings, for another project or user. One `flush` serves both. */
  actingAs(identity: Pick<Settings, "project" | "user">): Seasoned {
    const other = new Seasoned({ ...this.#settings, ...identity });
    other.#outbox = this.#outbox;
    return other;
  }

  /** Begins a run of `task`, and recalls its block. End it with `finish` or `abandon`. */
  async begin(task: string, verifier: Verifier, options: RunOptions = {}): Promise<Run> {
    const memory: Memory = {
      recall: (query) => this.recall(query, { timeoutMs: this.#settings.recallTimeoutMs }),
      store: (run) => this.#outbox.post({ run, learn: (run) => this.learn(run) }),
      degrade: this.#degrade.bind(this),
    };
    const environment = this.#environment(options.environment);
    return Run.begin(memory, task, checksOf(verifier), { ...options, environment });
  }

  /** Gives `work` a run, and finishes it afterwards. If `work` throws, the run is quarantined. */
  async run<T>(
    task: string,
    verifier: Verifier,
    work: (run: Run) => T | PromiseLike<T>,
    options?: RunOptions,
  ): Promise<T> {
    const run = await this.begin(task, verifier, options);
    try {
      const result = await work(run);
      await run.finish();
      return result;
    } catch (thrown) {
      await run.abandon();
      throw thrown;
    }
  }

  /** Waits until every ended run is stored, or says why one is not. Call it before exiting. */
  flush(): Promise<void> {
    return this.#outbox.flush();
  }

  /** The block for a task, or the hint for an error or a call. It writes nothing. */
  recall(query: string | Query, options?: CallOptions): Promise<Recall> {
    const asked = typeof query === "string" ? { task: query } : query;
    const deadline_ms = Math.min(options?.timeoutMs ?? this.#settings.timeoutMs, MAX_DEADLINE_MS);
    const body = { ...asked, environment: this.#environment(asked.environment), deadline_ms };
    return this.#http.send("POST", "recall", { ...options, body });
  }

  /** Learns from a run document. A check with a result needs the key's `verify` right. */
  learn(run: RunDocument, options?: CallOptions): Promise<Learned> {
    return this.#http.send("POST", "learn", { ...options, body: run });
  }

  /** Gives the result of a stored run's pending check. */
  signOff(runId: string, check: string, passed: boolean, options?: CallOptions): Promise<Learned> {
    const body = { run_id: runId, check, passed };
    return this.#http.send("POST", "sign-off", { ...options, body });
  }

  /** Says that a stored run followed a lesson that it was shown, where its calls do not show it. */
  feedback(
    runId: string,
    lesson: string,
    worked: boolean,
    options?: CallOptions,
  ): Promise<{ feedback: string; lesson: Lesson }> {
    const body = { run_id: runId, lesson, worked };
    return this.#http.send("POST", "feedback", { ...options, body });
  }

  /** Every lesson, newest first, fetched a page at a time. */
  async *lessons(
    options: CallOptions & { status?: Status; pageSize?: number } = {},
  ): AsyncGenerator<Lesson> {
    type Page = { lessons: Lesson[]; next_cursor: string | null };
    let cursor: string | undefined;
    do {
      const query = { status: options.status, limit: options.pageSize, cursor };
      const page = await this.#http.send<Page>("GET", "lessons", { ...options, query });
      yield* page.lessons;
      cursor = page.next_cursor ?? undefined;
    } while (cursor);
  }

  lesson(id: string, options: CallOptions = {}): Promise<Lesson> {
    return this.#http.send("GET", pathOf(id), options);
  }

  /** Makes a draft injectable. */
  approve(id: string, options: CallOptions = {}): Promise<Lesson> {
    return this.#http.send("POST", `${pathOf(id)}/approve`, options);
  }

  /** Withdraws a lesson for good: no later run brings it back. */
  revoke(id: string, reason?: string, options?: CallOptions): Promise<Lesson> {
    return this.#http.send("POST", `${pathOf(id)}/revoke`, { ...options, body: { reason } });
  }

  /** Deletes a lesson, and gives it as it was. It can be learned again. */
  delete(id: string, options: CallOptions = {}): Promise<Lesson> {
    return this.#http.send("DELETE", pathOf(id), options);
  }

  #environment(own: Environment | undefined): Environment {
    return { os: process.platform, ...this.#settings.environment, ...own };
  }

  #degrade(stage: Degradation["stage"], thrown: unknown): void {
    const { onDegradation = warn } = this.#settings;
    void notify("onDegradation", () => onDegradation({ stage, error: asError(thrown) }));
  }
}

/** Calls the caller's own listener, whose failure must not reach the agent either. */
export async function notify(name: string, listener: () => unknown): Promise<void> {
  try {
    await listener();
  } catch (thrown) {
    process.emitWarning(`${name} threw ${asError(thrown).name}`, "Seasoned");
  }
}

/** Prints only the name of an error from the caller's code, whose message may hold a secret. */
function warn({ stage, error }: Degradation): void {
  const cause = error instanceof SeasonedError ? error.message : error.name;
  process.emitWarning(`memory degraded: ${stage}: ${cause}`, "Seasoned");
}

function pathOf(id: string): string {
  return `lessons/${encodeURIComponent(id.toWellFormed())}`;
}
