// Gets live runs to the server, even when it is down for a while.

import type { Learned, RunDocument } from "./contract.js";
import { isRetryable, ProblemError, SeasonedError } from "./errors.js";

const MAX_WAITING = 100;

interface QueuedRun {
  run: RunDocument;
  learn: (run: RunDocument) => Promise<Learned>;
}

export class Outbox {
  readonly #waiting: QueuedRun[] = [];
  readonly #inFlight = new Set<Promise<unknown>>();
  readonly #onError: (thrown: unknown) => void;

  constructor(onError: (thrown: unknown) => void) {
    this.#onError = onError;
  }

  /** Never rejects. A run that may yet be accepted is kept: storing it twice changes nothing. */
  async post(queued: QueuedRun): Promise<Learned | null> {
    try {
      const learned = await this.#tracked(this.#deliver(queued));
      // The server is back. The caller should not wait for the others.
      this.#tracked(this.#retry()).catch(this.#onError);
      return learned;
    } catch (thrown) {
      this.#onError(thrown);
      return null;
    }
  }

  async flush(): Promise<void> {
    await Promise.allSettled(this.#inFlight);
    // Those may each have begun a retry.
    await Promise.allSettled(this.#inFlight);
    await this.#tracked(this.#retry());
  }

  #tracked<T>(work: Promise<T>): Promise<T> {
    this.#inFlight.add(work);
    const forget = () => this.#inFlight.delete(work);
    work.then(forget, forget);
    return work;
  }

  /** The newest first, so that one which is kept again has its old place. */
  async #retry(): Promise<void> {
    const failures: unknown[] = [];
    for (let queued; (queued = this.#waiting.pop());) {
      try {
        await this.#deliver(queued);
      } catch (thrown) {
        failures.push(thrown);
        // A run that is refused must not hold back the others.
        if (isRetryable(thrown)) break;
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  async #deliver({ run, learn }: QueuedRun): Promise<Learned> {
    try {
      return await learn(run);
    } catch (thrown) {
      if (thrown instanceof ProblemError && thrown.pointer === "/delivery" && run.delivery) {
        // A token that the server no longer knows costs the feedback, not the lesson.
        this.#onError(thrown);
        return this.#deliver({ run: { ...run, delivery: null }, learn });
      }
      if (isRetryable(thrown)) this.#keep({ run, learn });
      throw thrown;
    }
  }

  #keep(queued: QueuedRun): void {
    if (this.#waiting.push(queued) <= MAX_WAITING) return;
    this.#waiting.shift();
    this.#onError(new SeasonedError(`a run is lost: ${MAX_WAITING} newer ones are waiting`));
  }
}
