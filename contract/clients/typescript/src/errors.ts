// What a direct call throws. A run throws none of them.

export class SeasonedError extends Error {
  override name = "SeasonedError";
}

/** The server refused the request, such as with 401 for a wrong key or 422 for a bad field. */
export class ProblemError extends SeasonedError {
  override name = "ProblemError";

  constructor(
    readonly status: number,
    readonly detail: string,
    /** The JSON pointer of the field that is wrong. */
    readonly pointer?: string,
    readonly retryAfterSeconds?: number,
  ) {
    super(`${status}: ${detail}`);
  }
}

/** The server could not be reached, or gave no answer in time. */
export class UnreachableError extends SeasonedError {
  override name = "UnreachableError";
}

/** Whether the same request could succeed later. One with bad content or a bad key cannot. */
export function isRetryable(thrown: unknown): boolean {
  if (!(thrown instanceof ProblemError)) return true;
  return thrown.status >= 500 || thrown.status === 408 || thrown.status === 429;
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}
