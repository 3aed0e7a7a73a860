// The contract's JSON, under its own names. A newer server may add fields.

export type Environment = Record<string, string | number | boolean>;
export type Status = "validated" | "quarantined" | "draft" | "retired" | "revoked";

/** A call failed if its `exit_code` is not 0, or it has an `error`. */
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

/** It has a `task`, an `error`, or both. */
export interface Query {
  task?: string;
  /** A failed call's output, or its telling line. */
  error?: string;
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
  symptom: { class: string; line?: string; values?: string[] };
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
