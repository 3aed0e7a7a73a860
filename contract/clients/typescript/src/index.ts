// Memory for agents that keeps only what your own checks verified. `seasoned/ai` wraps the AI SDK.

export { Seasoned, type Settings } from "./client.js";
export type * from "./contract.js";
export { ProblemError, SeasonedError, UnreachableError } from "./errors.js";
export type { CallOptions } from "./http.js";
export type { Degradation, Finished, Run, RunOptions } from "./run.js";
export type { Evidence, ObservedCall, Verifier } from "./verdict.js";
export * as verify from "./verify.js";
