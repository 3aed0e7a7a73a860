// The verifiers that come ready made.

import { spawn } from "node:child_process";
import { once } from "node:events";

import { SeasonedError } from "./errors.js";
import type { Evidence, Verifier } from "./verdict.js";

/** How a shell says that a command could not be found or run, or that a signal ended it. */
const NO_VERDICT = [126, 127, 130, 137, 143];

export interface CommandOptions {
  /** The default is the command itself. */
  name?: string;
  cwd?: string;
  env?: Record<string, string>;
  /** When the command's processes are killed. The default is five minutes. */
  timeoutMs?: number;
}

/** Passes if the shell `line` exits with 0. It runs on this machine, not the server's. */
export function command(line: string, options: CommandOptions = {}): Verifier {
  if (!line.trim()) throw new TypeError("the command is empty");
  const { name = line, cwd, env, timeoutMs } = options;
  const grouped = process.platform !== "win32";

  async function check({ signal }: Evidence): Promise<boolean> {
    const child = spawn(line, {
      shell: true,
      cwd,
      env: { ...process.env, ...env },
      stdio: "ignore",
      detached: grouped,
    });
    signal.addEventListener("abort", () => {
      try {
        if (child.pid) process.kill(grouped ? -child.pid : child.pid, "SIGKILL");
      } catch {
        // It ended just then. An error thrown from a listener would end this process.
      }
    });
    const [code] = (await once(child, "exit")) as [number | null];
    if (code === null || NO_VERDICT.includes(code)) {
      throw new SeasonedError(`${name} could not be run, or was killed`);
    }
    return code === 0;
  }
  return { name, check, timeoutMs, command: line };
}

/**
 * Passes if the last call of the tool `name` succeeded. There is no verdict if it was never called,
 * if its result has not come yet, if a file was edited afterwards, or if the server could not say.
 *
 * The model chooses a tool's arguments. Name one that runs a fixed check, not a general shell.
 */
export function tool(name: string): Verifier {
  function check({ calls }: Evidence): boolean {
    const at = calls.findLastIndex((call) => call.tool === name);
    if (at < 0) throw new SeasonedError(`the tool ${name} was never called`);
    const [last, ...later] = calls.slice(at).map((call) => call.ending);
    if (!last || later.includes(null)) {
      throw new SeasonedError(
        `the server did not classify the last call of ${name}, or a later call`,
      );
    }
    if (last.pending) throw new SeasonedError(`the last call of ${name} has not ended`);
    if (later.some((ending) => ending?.edited)) {
      throw new SeasonedError(`a file was edited after ${name} last ran`);
    }
    return !last.failed;
  }
  return { name, check };
}

/** Leaves the check `name` pending, until `Seasoned.signOff` settles it. */
export function signOff(name: string): Verifier {
  return { name, check: () => null };
}
