import type { ExecResult } from "timeloom/plugin";

export const MAX_RESULT_LENGTH = 30_000;

export function describeEnd({ ended, exitCode }: ExecResult, timeoutMs?: number): string {
  switch (ended) {
    case "exited":
      return `Exit code ${exitCode}.`;
    case "timeout":
      return `Timed out after ${timeoutMs} ms, and was stopped. Set a longer timeout, or use run_in_background.`;
    case "aborted":
      return "Interrupted before it finished.";
    case "killed":
      return "Killed by a signal.";
  }
}
