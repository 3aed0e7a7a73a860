// The contract's JSON, under its own names. A newer server may add fields.

export type Environment = Record<string, string | number | boolean>;
export type Status = "validated" | "quarantined" | "draft" | "retired" | "revoked";

/** A call failed if its `exit_code` is not 0 or it has an `error`. With neither, `output` decides. */
export interface ToolCall {
  tool: string;
  arguments?: unknown;
  exit_code?: number | null;
  output?: unknown;
  /** Only what the model was shown. */
  error?: string | null;
  id?: string;
  /** RFC 3339. Calls that overlap in time are not taken for each other's remedy. */
  started_at?: string;
  duration_ms?: number;
}

/** How the server classified a call. */
export interface CallEnding {
  failed: boolean;
  /** Its result has not come yet, as with a background command. */
  pending: boolean;
  /** It edited a file, so an earlier check no longer holds. */
  edited: boolean;
}

/** A tool's definition, as the model is given it. */
export interface Tool {
  name: string;
  /** The JSON Schema of its arguments. Lessons keep values from an `enum`, a `const` or a boolean. */
  parameters?: unknown;
  /** Whether it changes nothing, as MCP's `readOnlyHint` says. */
  read_only?: boolean;
}

/** An earlier turn of a chat: what the user said, and the calls that followed. */
export interface Turn {
  message: string;
  calls?: ToolCall[];
}

export interface Check {
  name: string;
  /** Null while the check is pending, or if it could not be run. */
  passed: boolean | null;
  /** The command that the check ran. */
  command?: string;
}

/** `run.v1.json`. */
export interface RunDocument {
  task: string;
  /** A short label for the task that is safe to show to other users. */
  intent?: string;
  tools?: Tool[];
  /** The chat's turns before `task`, oldest first. */
  earlier?: Turn[];
  run_id?: string;
  task_id?: string;
  source?: string;
  started_at?: string;
  environment?: Environment;
  /** The tokens of the run's recalls, in order. */
  delivery?: string | string[] | null;
  attempts?: { calls: ToolCall[] }[];
  checks?: Check[];
  required_checks?: string[];
}

/** It has a `task`, an `error` or a `call`. */
export interface Query {
  task?: string;
  /** A failed call's output, or its telling line. */
  error?: string;
  /** A call that has just ended. The reply says how, and has the hint if it failed. */
  call?: ToolCall;
  /** The chat's turns before `task`, oldest first. */
  earlier?: Turn[];
  environment?: Environment;
  limit?: number;
  /** Give every recall of a run the same one, so that a holdout treats them alike. */
  run_id?: string;
  /** False for a context that has had the briefing. */
  briefing?: boolean;
}

export interface Recall {
  /** For the model, as a user message. Null if nothing is relevant. */
  block: string | null;
  /** For the run document, so that the lessons gain or lose confidence. */
  delivery: string | null;
  lessons: Recalled[];
  /** The playbook's lines in the block. */
  briefing: BriefingLine[];
  /** Something matched, but the run is in the holdout. */
  withheld: boolean;
  /** The embedder was slow or failed, so only words were matched. */
  fell_back: boolean;
  /** How the query's `call` ended. */
  call?: CallEnding;
}

export interface BriefingLine {
  id: string;
  kind: "recipe" | "fix" | "taught";
  text: string;
  /** The error lines that it prevents. */
  symptoms: string[];
  /** The runs that bear it out. */
  runs: number;
}

export interface Recalled {
  id: string;
  task: string;
  confidence: number;
  score: number;
  /** The parts of the score. */
  why: Record<string, unknown>;
}

export interface Learned {
  id: string;
  status: Status;
  outcome: "created" | "merged" | "duplicate";
}

export interface Step {
  kind: string;
  tool: string;
  text: string;
}

export interface Fix {
  kind: string;
  action: Step;
  symptom: { class: string; line?: string; key?: string; values?: string[] };
  remedy?: Step[];
  dead_ends?: Step[];
}

/** `record.v1.json`, with its confidence worked out. */
export interface Lesson {
  version: number;
  id: string;
  status: Status;
  scope: { project: string; team?: string; agent?: string; user?: string };
  task: string;
  intent?: string;
  task_id?: string;
  run_id?: string;
  source?: string;
  basis: string;
  original_basis?: string;
  checks: Check[];
  preconditions?: Record<string, string[]>;
  steps: Step[];
  fixes: Fix[];
  /** A model's explanation, which no check verified. */
  model_written?: { model: string; text: string };
  strength: string;
  evidence: { supports: number; contradictions: number; streak: number };
  confidence: number;
  occurrences: number;
  created_at: string;
  updated_at: string;
  verified_at?: string;
}
