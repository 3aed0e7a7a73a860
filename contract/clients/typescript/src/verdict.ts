// Puts a run to its verifier. One that throws or takes too long gives no verdict.

import type { CallEnding, Check, ToolCall } from "./contract.js";
import { SeasonedError } from "./errors.js";

const TIME_LIMIT_MS = 300_000;

/** A reported call, with its whole result. */
export interface ObservedCall extends ToolCall {
  /** Null if the server could not be asked. */
  ending: CallEnding | null;
}

/** What a verifier may look at. The answer is never sent to the server. */
export interface Evidence {
  runId: string;
  task: string;
  answer: string | undefined;
  /** Every call of the run, in the order in which they were reported. */
  calls: readonly ObservedCall[];
  /** Aborts when the verifier's time is up. */
  signal: AbortSignal;
}

export interface NamedVerifier {
  name: string;
  /** Null leaves the check pending. */
  check: (evidence: Evidence) => boolean | null | PromiseLike<boolean | null>;
  /** The default is five minutes. */
  timeoutMs?: number;
  command?: string;
}

/** Decides whether a run worked. All of a list must pass; it stops at the first that fails. */
export type Verifier =
  ((evidence: Evidence) => boolean | PromiseLike<boolean>) | NamedVerifier | readonly Verifier[];

export function checksOf(verifier: Verifier): NamedVerifier[] {
  if (typeof verifier === "function") return [{ name: verifier.name || "check", check: verifier }];
  if (Array.isArray(verifier) && verifier.length > 0) return verifier.flatMap(checksOf);
  const named = verifier as Partial<NamedVerifier> | null | undefined;
  if (named?.name && typeof named.check === "function") return [named as NamedVerifier];
  throw new TypeError("a verifier is a function, comes from `verify`, or is a list of those");
}

export function pending(verifiers: NamedVerifier[]): Check[] {
  return verifiers.map(({ name }) => ({ name, passed: null }));
}

export function verified(checks: Check[]): boolean {
  return checks.length > 0 && checks.every((check) => check.passed === true);
}

export async function judge(
  verifiers: NamedVerifier[],
  run: Omit<Evidence, "signal">,
  onError: (thrown: unknown) => void,
): Promise<Check[]> {
  const checks: Check[] = [];
  for (const verifier of verifiers) {
    const passed = await runCheck(verifier, run).catch((thrown: unknown) => {
      onError(thrown);
      return null;
    });
    checks.push({ name: verifier.name, passed, command: verifier.command });
    if (passed === false) break;
  }
  return checks;
}

async function runCheck(verifier: NamedVerifier, run: Omit<Evidence, "signal">) {
  const { name, timeoutMs = TIME_LIMIT_MS } = verifier;
  const limit = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<never>((_, reject) => {
    timer = setTimeout(() => {
      reject(new SeasonedError(`${name} took over ${timeoutMs} ms`));
      limit.abort();
    }, timeoutMs);
  });
  try {
    const passed: unknown = await Promise.race([
      late,
      verifier.check({ ...run, signal: limit.signal }),
    ]);
    // Truthiness would take a failed command's exit code for a pass.
    if (typeof passed === "boolean" || passed === null) return passed;
    throw new SeasonedError(`${name} returned a value of type ${typeof passed}, not a boolean`);
  } finally {
    clearTimeout(timer);
  }
}
